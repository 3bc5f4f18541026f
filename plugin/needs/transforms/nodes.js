// Vue's nodes, their copies, and simple questions about them.
import { LAZY } from './lazy.js'
import { LazyExpression, SourceExpression } from './expressions.js'
import { handOverOnAccess } from './hand-over.js'
import { stubLocation } from './locations.js'
import { RECORD, TagType, Type } from './records.js'

/** @import { Grammar } from '../../../lib/boundary.js' */
/** @import { Node, ParsedElement } from './records.js' */

/** Set on an element once Vue would have made its code. */
export const HAS_CODE = Symbol('has code')
const CODE_MEMBERS = ['codegenNode', 'ssrCodegenNode']

export class ElementNode {
  /**
   * @param {ParsedElement} [record]
   * @param {Node[]} [props]
   * @param {Node[]} [children]
   * @param {Node} [loc]
   */
  constructor(record, props, children, loc) {
    this.type = Type.ELEMENT
    this.tag = record?.tag
    this.ns = record?.ns ?? 0
    this.tagType = record?.tagType
    this.props = props
    this.children = children
    this.loc = loc
    this.isSelfClosing = record?.isSelfClosing
    this[RECORD] = record
    this[HAS_CODE] = false
  }
}

/** An `IF`, `FOR` or `TEXT_CALL` node. Vue makes these together with their code. */
class GeneratedNode {}

/** @type {(type: number, loc: Node) => Node} */
export function generatedNode(type, loc) {
  /** @type {Node} */
  const node = new GeneratedNode()
  node.type = type
  node.loc = loc
  return node
}

for (const member of CODE_MEMBERS) {
  handOverOnAccess(ElementNode.prototype, member, (element) => !element[HAS_CODE])
  handOverOnAccess(GeneratedNode.prototype, member)
}

/** @param {Node} element */
export function markAsCompiled(element) {
  element[HAS_CODE] = true
  if (!(element instanceof ElementNode)) for (const member of CODE_MEMBERS) handOverOnAccess(element, member)
}

/**
 * @param {Node[]} children
 * @param {string} source
 * @returns {Node}
 */
export function rootNode(children, source) {
  return {
    type: Type.ROOT,
    source,
    children,
    helpers: new Set(),
    components: [],
    directives: [],
    hoists: [],
    imports: [],
    cached: [],
    temps: 0,
    codegenNode: undefined,
    loc: stubLocation(),
  }
}

/**
 * @param {string} name
 * @param {unknown} argument
 * @returns {Grammar}
 */
export const grammarOf = (name, argument) =>
  name === 'slot' ? 'parameters' : name === 'on' && argument ? 'handler' : 'expression'

/**
 * A deep copy, such as Vue makes of a component on the server.
 * @param {any} value
 * @returns {any}
 */
export function copyOf(value) {
  if (typeof value !== 'object' || !value) return value
  if (Array.isArray(value)) return value.map(copyOf)
  const lazy = value[LAZY]
  if (lazy && !(lazy instanceof LazyExpression)) return value
  if (lazy instanceof SourceExpression && lazy.isUnchanged(value)) {
    return Object.assign(lazy.copy(), { scope: lazy.scope }).view()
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
  const { props } = element
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    if (prop.name === name && prop.type === Type.DIRECTIVE) return prop
  }
}

/**
 * @param {Node | undefined} arg
 * @param {string} name
 * @returns {boolean}
 */
export const isStaticArgument = (arg, name) => !!arg && !arg[LAZY] && arg.isStatic && arg.content === name

/**
 * The attribute or binding of that name.
 * @param {Node} element
 * @param {string} name
 * @returns {Node | undefined}
 */
export function findProp(element, name) {
  const { props } = element
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    if (prop.type === Type.ATTRIBUTE ? prop.name === name : prop.name === 'bind' && isStaticArgument(prop.arg, name))
      return prop
  }
}

/** @param {Node} node */
export const isSlotTemplate = (node) =>
  node.type === Type.ELEMENT && node.tagType === TagType.TEMPLATE && !!findDirective(node, 'slot')

/** @param {Node} node */
export const isLeaf = ({ type }) => type === Type.TEXT || type === Type.COMMENT || type === Type.INTERPOLATION

/** @param {Node} node */
export const isTrivia = ({ type, content }) =>
  type === Type.COMMENT || (type === Type.TEXT && /^[\t\n\f\r ]*$/.test(content))
