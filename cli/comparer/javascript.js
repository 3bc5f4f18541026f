// Compares two modules as syntax trees.
//
// Names, flags, cache indexes, hoisting and pure annotations count. Formatting, comments, quotes, parentheses, the order
// of imports from Vue and the glue of hot reload do not.

/** @import { Tools } from './tools.js' */

/** @typedef {{ type: string, start: number, end: number, [field: string]: any }} Node */
/** @typedef {[string, string] | undefined} Difference The text of each side at the first place where they differ. */

const SPELLING = new Set(['start', 'end', 'loc', 'extra', 'shorthand'])
const RUNTIME_MODULES = new Set(['vue', 'vue/server-renderer', '\0plugin-vue:export-helper'])
const HOT_GLUE = /^(?:typeof __VUE_HMR_RUNTIME__|import\.meta\.hot\b|export const _rerender_only\b)/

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
      else if (!RUNTIME_MODULES.has(node.source.value)) this.imports.push(node)
      else this.helpers.push(...node.specifiers.map((/** @type {Node} */ item) => describeImport(item, node.source)))
    }
  }

  /** @param {Node | undefined | null} node */
  text(node) {
    if (!node) return '(nothing)'
    return (this.isPure(node) ? '/*@__PURE__*/ ' : '') + this.code.slice(node.start, node.end)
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
 * @returns {Difference}
 * @throws {SyntaxError} Where a side does not parse.
 */
export function compareJs(tools, leftCode, rightCode) {
  const [left, right] = [new Module(tools, leftCode), new Module(tools, rightCode)]

  /** @type {(a: Node[], b: Node[]) => Difference} */
  function compareLists(a, b) {
    const [ours, theirs] = [a, b].map((list) => list.filter((node) => node?.type !== 'EmptyStatement'))
    for (let index = 0; index < Math.max(ours.length, theirs.length); index++) {
      const found = compareNodes(ours[index], theirs[index])
      if (found) return found
    }
  }

  /** @type {(a: Node | undefined | null, b: Node | undefined | null) => Difference} */
  function compareNodes(a, b) {
    if (a === b) return
    /** @type {() => Difference} */
    const here = () => [left.text(a), right.text(b)]
    if (!a || !b || a.type !== b.type || left.isPure(a) !== right.isPure(b)) return here()
    if (a.type === 'LogicalExpression' && a.operator === b.operator) return compareLists(operands(a), operands(b))
    if (a.type === 'RegExpLiteral') return spellRegExp(a) === spellRegExp(b) ? undefined : here()
    if (a.type === 'BigIntLiteral') return BigInt(a.value) === BigInt(b.value) ? undefined : here()
    if (a.type === 'TemplateElement') return a.value.raw === b.value.raw ? undefined : here()
    for (const field of Object.keys({ ...a, ...b })) {
      if (SPELLING.has(field)) continue
      const [x, y] = [fieldOf(a, field), fieldOf(b, field)]
      const isNested = typeof x === 'object' && typeof y === 'object' && x && y
      const found = isNested ? (Array.isArray(x) ? compareLists(x, y) : compareNodes(x, y)) : x !== y && here()
      if (found) return found
    }
  }

  /** @type {(from: Module, other: Module) => string | undefined} */
  const onlyIn = (from, other) => from.helpers.find((helper) => !other.helpers.includes(helper))
  const [onlyLeft, onlyRight] = [onlyIn(left, right), onlyIn(right, left)]
  return (
    compareLists(left.statements, right.statements) ??
    compareLists(left.imports, right.imports) ??
    (onlyLeft || onlyRight ? [onlyLeft ?? '(nothing)', onlyRight ?? '(nothing)'] : undefined)
  )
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

/** @param {Node} literal */
const spellRegExp = ({ pattern, flags }) => `${pattern}/${[...flags].sort().join('')}`

/**
 * `a || (b || c)` means the same as `a || b || c`, and printers turn one into the other.
 * @param {Node} node
 * @returns {Node[]}
 */
function operands(node, operator = node.operator) {
  if (node.type !== 'LogicalExpression' || node.operator !== operator) return [node]
  return [...operands(node.left, operator), ...operands(node.right, operator)]
}
