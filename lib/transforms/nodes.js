// Builds Vue's nodes from the compiler's records, and answers simple questions about them.
import { STATE } from './deferred.js'
import { Known, simple, Written } from './expressions.js'
import { withhold } from './lacking.js'
import { nowhere } from './locations.js'
import { Form, RECORD, Role, Type } from './records.js'

/** @import { Grammar } from './names.js' */
/** @import { Leaf, Node, Parsed, Prop, Value } from './records.js' */
/** @import { Run } from './run.js' */

/** Set on an element once Vue would have made its code. */
export const HAS_CODE = Symbol('has code')
const CODE_MEMBERS = ['codegenNode', 'ssrCodegenNode']

class ElementNode {
  type = Type.ELEMENT
  tag = ''
  ns = 0
  tagType = 0
  /** @type {Node[]} */
  props = []
  /** @type {Node[]} */
  children = []
  /** @type {Node | undefined} */
  loc;
  /** @type {Parsed | undefined} */
  [RECORD];
  [HAS_CODE] = false
}

/** A node that Vue's own steps make, with its code. */
class MadeNode {}

for (const member of CODE_MEMBERS) {
  withhold(ElementNode.prototype, member, (element) => !element[HAS_CODE])
  withhold(MadeNode.prototype, member)
}

/**
 * @param {Node} members
 * @returns {Node}
 */
export const madeNode = (members) => Object.assign(new MadeNode(), members)

/** @param {Node} element */
export function markAsCompiled(element) {
  element[HAS_CODE] = true
  if (!(element instanceof ElementNode)) for (const member of CODE_MEMBERS) withhold(element, member)
}

/**
 * @param {Node[]} children
 * @param {string} source
 * @returns {Node}
 */
export function rootNode(children, source) {
  const lists = { helpers: new Set(), components: [], directives: [], hoists: [], imports: [], cached: [] }
  return { type: Type.ROOT, source, children, ...lists, temps: 0, codegenNode: undefined, loc: nowhere() }
}

/**
 * @param {Run} run
 * @param {Parsed | Leaf} record
 * @returns {Node}
 */
export function buildNode(run, record) {
  const loc = run.text.loc(record[1], record[2])
  if (record[0] !== Type.ELEMENT) {
    const content = record[0] === Type.INTERPOLATION ? written(run, record[3], 'expression') : record[3][1]
    return { type: record[0], content, loc, [RECORD]: record }
  }
  /** @type {Node} */
  const element = new ElementNode()
  element.tag = record[3]
  element.tagType = record[4]
  element.ns = record[5]
  element.props = record[6].map((prop) => (prop[3] ? buildDirective(run, prop) : buildAttribute(run, prop)))
  element.children = record[7].map((child) => buildNode(run, child))
  element.loc = loc
  element[RECORD] = record
  if (record[8]) element.isSelfClosing = true
  return element
}

/**
 * @param {Run} run
 * @param {Value} record
 * @param {Grammar} grammar
 */
const written = (run, record, grammar) => new Written(run, record, grammar).view()

/**
 * @param {Run} run
 * @param {Prop} record
 */
function buildAttribute({ text }, record) {
  const [start, end, name] = record
  const nameEnd = start + name.length
  const value = record[6]
    ? { type: Type.TEXT, content: record[6][1], loc: text.loc(text.valueStart(nameEnd), end) }
    : undefined
  const loc = text.loc(start, end)
  return { type: Type.ATTRIBUTE, name, nameLoc: text.loc(start, nameEnd), value, loc, [RECORD]: record }
}

/**
 * @param {string} name
 * @param {unknown} argument
 * @returns {Grammar}
 */
export const grammarOf = (name, argument) =>
  name === 'slot' ? 'parameters' : name === 'on' && argument ? 'handler' : 'expression'

/**
 * @param {Run} run
 * @param {Prop} record
 */
function buildDirective(run, record) {
  const { text } = run
  const [start, end, name, , argument, modifiers, value, loop] = record
  const nameEnd = text.nameEnd(start, end)
  const rawName = text.source.slice(start, nameEnd)
  /** @type {Node} */
  const directive = {
    type: Type.DIRECTIVE,
    name,
    rawName,
    // The value that `:name` implies comes when the element is entered.
    exp: value && value[2] > nameEnd ? written(run, value, grammarOf(name, argument)) : undefined,
    arg: argument ? buildArgument(run, argument) : undefined,
    modifiers: modifiers.map((modifier) => {
      const at = start + rawName.lastIndexOf(`.${modifier}`) + 1
      return at > start + 1 ? simple(modifier, true, text.loc(at, at + modifier.length)) : simple(modifier, false)
    }),
    loc: text.loc(start, end),
    [RECORD]: record,
  }
  if (!loop) return directive
  const from = text.valueStart(nameEnd)
  const quote = Number(/["']/.test(text.source[from]))
  directive.exp = simple(text.source.slice(from + quote, end - quote), false, text.loc(from + quote, end - quote))
  const [source, item, key, index] = loop.map((part, at) =>
    part ? written(run, part, at ? 'parameters' : 'expression') : undefined,
  )
  directive.forParseResult = { source, value: item, key, index, finalized: false }
  return directive
}

/**
 * @param {Run} run
 * @param {Value} record
 */
function buildArgument(run, record) {
  if (record[0] === Form.TEXT) return simple(record[1], true, run.text.loc(record[2], record[3]))
  return new Written(run, record, 'expression', 1).view()
}

/**
 * A deep copy, such as Vue makes of a component on the server.
 * @param {any} value
 * @returns {any}
 */
export function copyOf(value) {
  if (typeof value !== 'object' || !value) return value
  if (Array.isArray(value)) return value.map(copyOf)
  const state = value[STATE]
  if (state && !(state instanceof Known)) return value
  if (state instanceof Written && state.isUnchanged(value)) {
    return Object.assign(state.afresh(), { scope: state.scope }).view()
  }
  /** @type {Node} */
  const copy = value instanceof ElementNode ? new ElementNode() : {}
  for (const key in value) copy[key] = key === 'ast' ? value.ast : copyOf(value[key])
  if (RECORD in value) copy[RECORD] = value[RECORD]
  return copy
}

/**
 * @param {Node} element
 * @param {string} name
 * @returns {Node | undefined}
 */
export function findDirective(element, name) {
  for (const prop of element.props) if (prop.name === name && prop.type === Type.DIRECTIVE) return prop
}

/**
 * The attribute or binding of that name.
 * @param {Node} element
 * @param {string} name
 * @returns {Node | undefined}
 */
export function findProp(element, name) {
  return element.props.find((/** @type {Node} */ prop) =>
    prop.type === Type.ATTRIBUTE
      ? prop.name === name
      : prop.name === 'bind' && !prop.arg?.[STATE] && prop.arg?.isStatic && prop.arg.content === name,
  )
}

/** @param {Node} node */
export const isSlotTemplate = (node) =>
  node.type === Type.ELEMENT && node.tagType === Role.TEMPLATE && !!findDirective(node, 'slot')

/** @param {Node} node */
export const isLeaf = ({ type }) => type === Type.TEXT || type === Type.COMMENT || type === Type.INTERPOLATION

/** @param {Node} node */
export const isTrivia = ({ type, content }) =>
  type === Type.COMMENT || (type === Type.TEXT && /^[\t\n\f\r ]*$/.test(content))
