// Vue's nodes, their copies, and simple questions about them.
import { STATE } from './deferred.js'
import { Known, simple, Written } from './expressions.js'
import { withhold } from './lacking.js'
import { nowhere } from './locations.js'
import { RECORD, Role, Type } from './records.js'
import { emptyList, markAsEditable } from './shapes.js'

/** @import { Grammar } from './names.js' */
/** @import { Node, Parsed, Prop } from './records.js' */

/** Set on an element once Vue would have made its code. */
export const HAS_CODE = Symbol('has code')
const CODE_MEMBERS = ['codegenNode', 'ssrCodegenNode']

// Nodes are made by constructors: V8 builds a literal that has a symbol or another literal in it on a slow path.
export class ElementNode {
  /**
   * @param {Parsed} [record]
   * @param {Node[]} [props]
   * @param {Node[]} [children]
   * @param {Node} [loc]
   */
  constructor(record, props = [], children = [], loc) {
    this.type = Type.ELEMENT
    this.tag = record ? record[3] : ''
    this.ns = record ? record[5] : 0
    this.tagType = record ? record[4] : 0
    this.props = props
    this.children = children
    this.loc = loc
    this.isSelfClosing = record?.[8] || undefined
    this[RECORD] = record
    this[HAS_CODE] = false
  }
}

export class AttributeNode {
  /**
   * @param {Prop} [record]
   * @param {Node} [nameLoc]
   * @param {Node} [value]
   * @param {Node} [loc]
   */
  constructor(record, nameLoc, value, loc) {
    this.type = Type.ATTRIBUTE
    this.name = record?.[2]
    this.nameLoc = nameLoc
    this.value = value
    this.loc = loc
    this[RECORD] = record
  }
}

export class DirectiveNode {
  /**
   * @param {Prop} [record]
   * @param {string} [rawName]
   * @param {Node} [exp]
   * @param {Node} [arg]
   * @param {Node[]} [modifiers]
   * @param {Node} [loc]
   */
  constructor(record, rawName, exp, arg, modifiers, loc) {
    this.type = Type.DIRECTIVE
    this.name = record?.[2]
    this.rawName = rawName
    this.exp = exp
    this.arg = arg
    this.modifiers = modifiers
    this.loc = loc
    /** @type {Node | undefined} */
    this.forParseResult = undefined
    this[RECORD] = record
  }
}

/**
 * What `{ ...prop }` gives of Vue's members, in the shape that the other props have.
 * @param {Node} prop
 * @returns {Node}
 */
export function copyOfProp(prop) {
  /** @type {Node} */
  const copy =
    prop.type === Type.ATTRIBUTE
      ? new AttributeNode(prop[RECORD], prop.nameLoc, prop.value, prop.loc)
      : new DirectiveNode(prop[RECORD], prop.rawName, prop.exp, prop.arg, prop.modifiers, prop.loc)
  copy.name = prop.name
  if (prop.forParseResult) copy.forParseResult = prop.forParseResult
  return copy
}

/**
 * An element without children, with copies of the props.
 * @param {Node} element
 */
export function copyOfTag({ tag, ns, tagType, props, loc }) {
  /** @type {Node} */
  const copy = new ElementNode(undefined, emptyList(), emptyList(), loc)
  copy.tag = tag
  copy.ns = ns
  copy.tagType = tagType
  for (let index = 0; index < props.length; index++) copy.props.push(copyOfProp(props[index]))
  return copy
}

export class IfNode {
  /**
   * @param {Node} loc
   * @param {Node[]} branches
   */
  constructor(loc, branches) {
    this.type = Type.IF
    this.loc = loc
    this.branches = branches
  }
}

export class ForNode {
  /**
   * @param {Node} loc
   * @param {Node} parseResult
   * @param {Node[]} children
   */
  constructor(loc, parseResult, children) {
    this.type = Type.FOR
    this.loc = loc
    this.source = parseResult?.source
    this.valueAlias = parseResult?.value
    this.keyAlias = parseResult?.key
    this.objectIndexAlias = parseResult?.index
    this.parseResult = parseResult
    this.children = children
  }
}

export class TextCallNode {
  /**
   * @param {Node} content
   * @param {Node} loc
   */
  constructor(content, loc) {
    this.type = Type.TEXT_CALL
    this.content = content
    this.loc = loc
  }
}

for (const sample of [new ElementNode(), new AttributeNode(), new DirectiveNode(), simple('', false)])
  markAsEditable(sample)

for (const member of CODE_MEMBERS) {
  withhold(ElementNode.prototype, member, (element) => !element[HAS_CODE])
  // Vue's own steps make these, with their code.
  for (const { prototype } of [IfNode, ForNode, TextCallNode]) withhold(prototype, member)
}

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
  return {
    type: Type.ROOT,
    source,
    children,
    helpers: new Set(),
    components: emptyList(),
    directives: emptyList(),
    hoists: emptyList(),
    imports: emptyList(),
    cached: emptyList(),
    temps: 0,
    codegenNode: undefined,
    loc: nowhere(),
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
export const isStaticArgument = (arg, name) => !!arg && !arg[STATE] && arg.isStatic && arg.content === name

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
  node.type === Type.ELEMENT && node.tagType === Role.TEMPLATE && !!findDirective(node, 'slot')

/** @param {Node} node */
export const isLeaf = ({ type }) => type === Type.TEXT || type === Type.COMMENT || type === Type.INTERPOLATION

/** @param {Node} node */
export const isTrivia = ({ type, content }) =>
  type === Type.COMMENT || (type === Type.TEXT && /^[\t\n\f\r ]*$/.test(content))
