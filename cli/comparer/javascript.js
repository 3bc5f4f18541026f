// Compares two modules as syntax trees.
//
// Names, flags, cache indexes, hoisting and pure annotations count. Formatting, comments, quotes, parentheses, the order
// of imports from Vue and the glue of hot reload do not.
import { compareAligned } from './align.js'

/** @import { Tools } from './tools.js' */

/** @typedef {{ type: string, start: number, end: number, [field: string]: any }} Node */
/**
 * @typedef {object} Difference
 * @property {string} left The text of each side at the innermost place where they differ.
 * @property {string} right
 * @property {string} kind The same words for differences of the same shape in the same sort of place.
 * @property {boolean} [isInProps] Whether it is in the component's run-time declaration of its props.
 * @property {{ start: number, end: number } | string} at The range in the right side, or an import from Vue.
 */

const SPELLING = new Set(['start', 'end', 'loc', 'extra', 'shorthand'])
/** Also as a dev server resolves them. */
const RUNTIME_MODULE = /^vue(?:\/server-renderer)?$|plugin-vue:export-helper$|\/vue\/(?:dist|server-renderer)\//
const HOT_GLUE = /^(?:typeof __VUE_HMR_RUNTIME__|import\.meta\.hot\b|export const _rerender_only\b)/
const PARTS = new Set(['props', 'emits', 'setup', '__returned__'])
export const NOTHING = '(nothing)'
const HELPERS = 'in the imports from Vue'

/** @type {Record<string, (literal: Node) => unknown>} What counts of a literal that has several spellings. */
const LITERALS = {
  BigIntLiteral: ({ value }) => BigInt(value),
  RegExpLiteral: ({ pattern, flags }) => `${pattern}/${[...flags].sort().join('')}`,
  TemplateElement: ({ value }) => value.raw,
}

class Module {
  /** @type {Node[]} */
  statements = []
  /** @type {Node[]} */
  imports = []
  /** @type {string[]} */
  helpers = []
  /** The offsets at which a call that is marked as pure may start. */
  pure = new Set()

  /**
   * @param {Pick<Tools, 'parseJs'>} tools
   * @param {string} code
   */
  constructor({ parseJs }, code) {
    this.code = code
    const { program, comments } = parseJs(code)
    for (const { value, end = 0 } of comments ?? []) {
      if (!/[@#]__PURE__/.test(value)) continue
      let at = end
      do this.pure.add(at)
      while (/[\s(]/.test(code[at++] ?? ''))
    }
    for (const node of /** @type {Node[]} */ (program.body)) {
      const isEmptyExport = node.specifiers?.length === 0 && !node.declaration && !node.source
      if (isEmptyExport || HOT_GLUE.test(this.text(node))) continue
      if (node.type !== 'ImportDeclaration') this.statements.push(node)
      else if (!RUNTIME_MODULE.test(node.source.value)) this.imports.push(node)
      else this.helpers.push(...node.specifiers.map((/** @type {Node} */ item) => describeImport(item, node.source)))
    }
  }

  /** @param {Node | undefined | null} node */
  text(node) {
    if (!node) return NOTHING
    return (this.isPure(node) ? '/*@__PURE__*/ ' : '') + this.code.slice(node.start, node.end)
  }

  /**
   * What a node declares, or else its text without most of its spelling.
   * @param {Node} node
   */
  key(node) {
    const name =
      (node.declaration ?? node).declarations?.[0].id ?? (node.declaration ?? node).id ?? node.key ?? node.source
    return this.text(name ?? node).replace(/\/\*.*?\*\/|[\s'"(),;]/g, '')
  }

  /** @param {Node} node */
  isPure(node) {
    return node.type === 'CallExpression' && this.pure.has(node.start)
  }
}

/**
 * @param {Node} specifier
 * @param {Node} source
 */
function describeImport({ type, imported, local }, source) {
  const name = imported?.name ?? imported?.value ?? (type === 'ImportDefaultSpecifier' ? 'default' : '*')
  return `import { ${name} as ${local.name} } from ${JSON.stringify(source.value)}`
}

/**
 * @param {Pick<Tools, 'parseJs'>} tools
 * @param {string} leftCode
 * @param {string} rightCode
 * @returns {Difference[]}
 * @throws {SyntaxError} Where a side does not parse.
 */
export function differencesInJs(tools, leftCode, rightCode) {
  const [left, right] = [new Module(tools, leftCode), new Module(tools, rightCode)]
  /** @type {Node[]} The right side's nodes around the one that is being compared. */
  const ancestors = []

  /** @type {(a: Node | undefined | null, b: Node | undefined | null) => Difference[]} */
  function report(a, b) {
    const { start, end } = b ?? ancestors.at(-1) ?? { start: 0, end: rightCode.length }
    const kind = `${placeIn(ancestors)}: ${shapeOf(a)} → ${shapeOf(b)}`
    const isInProps = ancestors.map(({ key }) => key?.name).find((name) => PARTS.has(name)) === 'props'
    return [{ left: left.text(a), right: right.text(b), kind, isInProps, at: { start, end } }]
  }

  /** @type {(a: Node[], b: Node[]) => Difference[]} */
  function compareLists(a, b) {
    const [x, y] = [a, b].map((list) => list.filter((node) => node?.type !== 'EmptyStatement'))
    return compareAligned([x, y], {
      compare: compareNodes,
      keyOf: (node, side) => (side ? right : left).key(node),
      shapeOf,
    })
  }

  /** @type {(a: Node | undefined | null, b: Node | undefined | null) => Difference[]} */
  function compareNodes(a, b) {
    if (a === b) return []
    if (!a || !b || a.type !== b.type || left.isPure(a) !== right.isPure(b)) return report(a, b)
    if (a.type in LITERALS) return LITERALS[a.type](a) === LITERALS[a.type](b) ? [] : report(a, b)
    if (a.type === 'LogicalExpression' && a.operator === b.operator) return compareLists(operands(a), operands(b))
    if (a.type === 'TemplateLiteral') return compareLists(pieces(a), pieces(b))
    const fields = Object.keys({ ...a, ...b }).filter((field) => !SPELLING.has(field))
    const pairs = fields.map((field) => [fieldOf(a, field), fieldOf(b, field)]).filter(([x, y]) => x !== y)
    if (!pairs.every(([x, y]) => x && y && typeof x === 'object' && typeof y === 'object')) return report(a, b)
    ancestors.push(b)
    const inside = pairs.flatMap(([x, y]) => (Array.isArray(x) ? compareLists : compareNodes)(x, y))
    ancestors.pop()
    return inside
  }

  const found = [...compareLists(left.statements, right.statements), ...compareLists(left.imports, right.imports)]
  /** @type {(from: Module, other: Module) => string[]} */
  const onlyIn = (from, other) => from.helpers.filter((helper) => !other.helpers.includes(helper))
  const extra = onlyIn(right, left)
  for (const at of onlyIn(left, right)) found.push({ left: at, right: extra[0] ?? NOTHING, kind: HELPERS, at })
  for (const at of extra) found.push({ left: NOTHING, right: at, kind: HELPERS, at })
  return found
}

/**
 * Whether two differences from one right side concern the same part of it.
 * @param {Difference} first
 * @param {Difference} second
 */
export function overlap({ at: a }, { at: b }) {
  return typeof a === 'string' || typeof b === 'string' ? a === b : a.start <= b.end && b.start <= a.end
}

/**
 * Vue's helpers are imported under their names with a `_` in front.
 * @param {Node | undefined | null} node
 */
const helperOf = (node) => node?.type === 'CallExpression' && /^_(\w+)$/.exec(node.callee.name ?? '')?.[1]

/** @param {Node[]} ancestors */
function placeIn(ancestors) {
  for (const node of ancestors.toReversed()) {
    const name = node.key?.name ?? node.id?.name
    if (PARTS.has(name)) return `in ${name}`
    if (helperOf(node)) return `in ${helperOf(node)}()`
  }
  return 'in the module'
}

/** @param {Node | undefined | null} node */
function shapeOf(node) {
  if (!node) return 'nothing'
  return helperOf(node) ? `${helperOf(node)}()` : node.type.replace(/\B[A-Z]/g, ' $&').toLowerCase()
}

/**
 * A key is the same with or without quotes.
 * @param {Node} node
 * @param {string} field
 */
function fieldOf(node, field) {
  const value = node[field] ?? null
  const isPlainKey = field === 'key' && !node.computed && value.type !== 'PrivateName'
  return isPlainKey ? String(value.name ?? value.value) : value
}

/**
 * @param {Node} literal
 * @returns {Node[]} Its texts and expressions, in the order in which they are written.
 */
const pieces = ({ quasis, expressions }) => [...quasis, ...expressions].sort((a, b) => a.start - b.start)

/**
 * `a || (b || c)` means the same as `a || b || c`, and printers turn one into the other.
 * @param {Node} node
 * @returns {Node[]}
 */
function operands(node, operator = node.operator) {
  if (node.type !== 'LogicalExpression' || node.operator !== operator) return [node]
  return [...operands(node.left, operator), ...operands(node.right, operator)]
}
