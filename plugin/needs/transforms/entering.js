// What Vue's own steps have done to an element by the time a user's transform is called with it.
import { LAZY } from './lazy.js'
import { propRecord, sameValue } from './describe.js'
import { rewrite, simple, SourceExpression, sourceRecord } from './expressions.js'
import { bindAssetUrls, bindStaticStyle, injected, mayHoldAssetUrls, spreadRootProps, TAGLESS } from './generated.js'
import { handOver } from './hand-over.js'
import { rangeOf } from './locations.js'
import { camelize, Scope } from './names.js'
import { copyOf, findDirective, findProp, grammarOf, HAS_CODE, isSlotTemplate } from './nodes.js'
import { RECORD, TagType, sameItems, Type } from './records.js'
import { HAS_SLOT, HAS_STATIC_STYLE, HAS_STRUCTURE } from './prop-flags.js'

/** @import { EditedElement, Node, ParsedElement, PropRecord, Range } from './records.js' */
/** @import { TransformState } from './state.js' */
/** @import { Walk } from './walk.js' */

/**
 * An element between its entry and its exit.
 * @typedef {object} Entry
 * @property {Node} node
 * @property {Scope} scope That of its props.
 * @property {Range} at
 * @property {EditedElement} edited
 * @property {PropRecord[]} records Its props as the first user's transform met them.
 * @property {Node[]} children The list that it had, which some of Vue's steps keep.
 * @property {boolean} hadChildren
 * @property {number} flags See `prop-flags.js`.
 * @property {Node} [copy] On the server: the component, for the vnode branches of its slots.
 */

/**
 * Gives `:name` its value.
 * @param {TransformState} state
 * @param {Node} element
 */
export function fillShorthands(state, element) {
  for (const prop of element.props) {
    if (prop.exp || prop.name !== 'bind' || prop.type !== Type.DIRECTIVE || !prop.arg?.isStatic) continue
    const name = camelize(prop.arg.content)
    const parsed = prop[RECORD]?.value
    if (parsed?.text !== name) prop.exp = simple(name, false, prop.arg.loc)
    else prop.exp = Object.assign(new SourceExpression(state, parsed, 'expression'), { hasOwnTree: false }).view()
  }
}

/**
 * Rewrites the parts of a `v-for`, and gives the scope inside it.
 * @param {Walk} walk
 * @param {Node} directive
 * @param {Range} at
 */
export function enterLoop({ state, scope }, directive, at) {
  const parts = directive.forParseResult ?? handOver('adds a `v-for` without a `forParseResult`')
  const aliases = ['value', 'key', 'index'].filter((name) => parts[name])
  if (!parts.finalized) {
    parts.source = rewrite(state, parts.source, scope, 'expression', at)
    for (const name of aliases) parts[name] = rewrite(state, parts[name], scope, 'parameters', at)
    parts.finalized = true
  }
  return new Scope(
    aliases.map((name) => sourceRecord(parts[name], at).text),
    scope,
  )
}

/**
 * Whether an element has the tag and props that it was parsed with, but for those in `taken`.
 * @param {EditedElement} edited
 * @param {ParsedElement | undefined} parsed
 * @param {PropRecord[] | undefined} taken
 */
export function isAsParsed(edited, parsed, taken) {
  if (!parsed || edited.tag !== parsed.tag || edited.tagType !== parsed.tagType || edited.ns !== parsed.ns) return false
  if (!taken && sameItems(edited.props, parsed.props)) return true
  const expected = parsed.props.filter((prop) => !taken?.includes(prop))
  const added = edited.props.slice(expected.length)
  return sameItems(edited.props.slice(0, expected.length), expected) && added.every((prop) => injected.has(prop))
}

/**
 * @param {TransformState} state
 * @param {Node} directive
 * @param {Entry} entry
 */
function rewriteDirective(state, directive, { scope, at }) {
  const { name, arg, exp } = directive
  if (name === 'for' || (!arg && injected.has(directive[RECORD]))) return
  const grammar = grammarOf(name, arg)
  if (exp && grammar !== 'handler') directive.exp = rewrite(state, exp, scope, grammar, at)
  if (arg && (arg[LAZY] || !arg.isStatic)) directive.arg = rewrite(state, arg, scope, 'expression', at)
}

/**
 * Rewrites an element's expressions, and describes it.
 * @param {Walk} walk
 * @param {Node} node
 * @param {number} [flags]
 * @returns {Entry}
 */
export function describeEntry({ state, scope, at: outside }, node, flags = 0) {
  const at = rangeOf(node, outside)
  const { children, props } = node
  /** @type {PropRecord[]} */
  const records = []
  /** @type {EditedElement} */
  const edited = {
    start: at.start,
    end: at.end,
    tag: String(node.tag),
    tagType: node.tagType,
    ns: node.ns ?? 0,
    props: records,
    children: [],
    left: undefined,
    keptProps: undefined,
    text: undefined,
  }
  /** @type {Entry} */
  const entry = { node, scope, at, edited, records, children, hadChildren: !!children.length, flags }
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    if (prop.type === Type.DIRECTIVE) rewriteDirective(state, prop, entry)
    records.push(propRecord(state, prop, entry))
  }
  entry.records = records.slice()
  return entry
}

/**
 * The name under which a component is looked up at run time, if it is.
 * @param {Node} component
 * @returns {string | undefined}
 */
export function lookUpName(component) {
  const is = findProp(component, 'is')
  if (is && /^[Cc]omponent$/.test(component.tag) && (is.value || is.exp)) return
  const tag = is?.value?.content.startsWith('vue:') ? is.value.content.slice(4) : component.tag
  return isBuiltIn(tag) ? undefined : tag
}

/** @param {string} tag */
export const isBuiltIn = (tag) => TAGLESS.has(tag) || tag === 'TransitionGroup' || tag === 'transition-group'

/**
 * A `<slot>` is compiled on the way in, so later edits of its props count for nothing.
 * @param {Walk} walk
 * @param {Entry} entry
 */
function compileOutlet({ state }, entry) {
  const { node, records } = entry
  node[HAS_CODE] = true
  node.props.forEach((/** @type {Node} */ prop, /** @type {number} */ index) => {
    const { arg, exp, name } = prop
    if (prop.type === Type.ATTRIBUTE) prop.name = prop.value ? camelize(name) : name
    else if (state.directiveTransforms.get(name)) handOver(`is for a directive on a \`<slot>\``)
    else if (name === 'bind' && typeof records[index].argument === 'string') arg.content = camelize(arg.content)
    records[index] = propRecord(state, prop, entry)
    if (!exp) return
    const kept = { ...prop }
    state.checkLater(
      () => sameValue(propRecord(state, kept, entry).value, records[index].value),
      'edits an expression on a `<slot>`',
    )
  })
}

/**
 * @param {Walk} walk
 * @param {Node} node
 * @param {number} flags
 * @returns {Entry}
 */
export function enterElement(walk, node, flags) {
  const { state, pushesStrings } = walk
  const { tagType } = node
  if (node[HAS_CODE] && tagType !== TagType.SLOT) handOver('has a finished element visited again')
  const loop = flags & HAS_STRUCTURE && isSlotTemplate(node) && findDirective(node, 'for')
  if (loop) walk.scope = enterLoop(walk, loop, walk.at)
  if (pushesStrings) spreadRootProps(walk, node)
  const entry = describeEntry(walk, node, flags)
  if (tagType === TagType.SLOT) compileOutlet(walk, entry)
  if (pushesStrings && tagType === TagType.COMPONENT) {
    const name = lookUpName(node)
    if (name) walk.lookUps.add('components', name)
    if (name || !isBuiltIn(node.tag)) entry.copy = copyOf(node)
  }
  const slot =
    flags & HAS_SLOT && (tagType === TagType.COMPONENT || tagType === TagType.TEMPLATE) && findDirective(node, 'slot')
  if (slot && slot.exp) {
    walk.scope = new Scope([sourceRecord(slot.exp, entry.at).text], walk.scope)
    walk.depths.vSlot++
  }
  if (flags & HAS_STATIC_STYLE && (!pushesStrings || tagType !== TagType.ELEMENT)) bindStaticStyle(state, entry)
  if (mayHoldAssetUrls(state, node.tag)) bindAssetUrls(state, entry)
  return entry
}
