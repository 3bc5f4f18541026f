// What Vue's own steps have done to an element by the time a user's transform is called with it.
import { STATE } from './deferred.js'
import { propRecord } from './describe.js'
import { rewrite, simple, Written, writtenRecord } from './expressions.js'
import { bindAssetUrls, bindStaticStyle, injected, mayHoldAssetUrls, spreadRootProps, TAGLESS } from './generated.js'
import { lack } from './lacking.js'
import { rangeOf } from './locations.js'
import { camelize, Scope } from './names.js'
import { copyOf, copyOfProp, findDirective, findProp, grammarOf, HAS_CODE, isSlotTemplate } from './nodes.js'
import { Form, RECORD, Role, sameItems, Type } from './records.js'
import { emptyList } from './shapes.js'
import { HAS_SLOT, HAS_STATIC_STYLE, HAS_STRUCTURE } from './traits.js'

/** @import { Element, Node, Parsed, Prop } from './records.js' */
/** @import { Run } from './run.js' */
/** @import { Walk } from './walk.js' */

/**
 * An element between its entry and its exit.
 * @typedef {object} Entry
 * @property {Node} node
 * @property {Scope} scope That of its props.
 * @property {[number, number]} at
 * @property {Element} row
 * @property {Prop[]} records Its props as the first user's transform met them.
 * @property {Node[]} children The list that it had, which some of Vue's steps keep hold of.
 * @property {boolean} hadChildren
 * @property {number} traits Those of its props.
 * @property {Node} [copy] On the server: the component, for the vnode branches of its slots.
 */

/**
 * Gives `:name` its value.
 * @param {Run} run
 * @param {Node} element
 */
export function fillShorthands(run, element) {
  for (const prop of element.props) {
    if (prop.exp || prop.name !== 'bind' || prop.type !== Type.DIRECTIVE || !prop.arg?.isStatic) continue
    const name = camelize(prop.arg.content)
    const parsed = prop[RECORD]?.[6]
    if (parsed?.[1] !== name) prop.exp = simple(name, false, prop.arg.loc)
    else prop.exp = Object.assign(new Written(run, parsed, 'expression'), { hasOwnTree: false }).view()
  }
}

/**
 * Rewrites the parts of a `v-for`, and gives the scope inside it.
 * @param {Walk} walk
 * @param {Node} directive
 * @param {[number, number]} at
 */
export function enterLoop({ run, scope }, directive, at) {
  const parts = directive.forParseResult ?? lack('adds a `v-for` without a `forParseResult`')
  const aliases = ['value', 'key', 'index'].filter((name) => parts[name])
  if (!parts.finalized) {
    parts.source = rewrite(run, parts.source, scope, 'expression', at)
    for (const name of aliases) parts[name] = rewrite(run, parts[name], scope, 'parameters', at)
    parts.finalized = true
  }
  return new Scope(
    aliases.map((name) => writtenRecord(parts[name], at)[1]),
    scope,
  )
}

/**
 * Whether an element has the tag and props that it was parsed with, but for those in `taken`.
 * @param {Element} row
 * @param {Parsed | undefined} parsed
 * @param {Prop[] | undefined} taken
 */
export function isAsParsed(row, parsed, taken) {
  if (parsed?.[0] !== Type.ELEMENT || row.tag !== parsed[3] || row.role !== parsed[4] || row.ns !== parsed[5])
    return false
  return (!taken && sameItems(row.props, parsed[6])) || hasParsedProps(row.props, parsed[6], taken ?? [])
}

/**
 * @param {Prop[]} props
 * @param {Prop[]} parsed
 * @param {Prop[]} taken
 */
function hasParsedProps(props, parsed, taken) {
  let next = 0
  for (let index = 0; index < parsed.length; index++) {
    if (!taken.includes(parsed[index]) && props[next++] !== parsed[index]) return false
  }
  while (next < props.length) if (!injected.has(props[next++])) return false
  return true
}

/**
 * @param {Run} run
 * @param {Node} directive
 * @param {Entry} entry
 */
function rewriteDirective(run, directive, { scope, at }) {
  const { name, arg, exp } = directive
  if (name === 'for' || (!arg && injected.has(directive[RECORD]))) return
  const grammar = grammarOf(name, arg)
  if (exp && grammar !== 'handler') directive.exp = rewrite(run, exp, scope, grammar, at)
  if (arg && (arg[STATE] || !arg.isStatic)) directive.arg = rewrite(run, arg, scope, 'expression', at)
}

/**
 * Rewrites an element's expressions, and describes it.
 * @param {Walk} walk
 * @param {Node} node
 * @param {number} [traits]
 * @returns {Entry}
 */
export function describeEntry({ run, scope, at: outside }, node, traits = 0) {
  const at = rangeOf(node, outside)
  const { children, props } = node
  /** @type {Prop[]} */
  const records = emptyList()
  /** @type {Element} */
  const row = {
    at,
    tag: String(node.tag),
    role: node.tagType,
    ns: node.ns ?? 0,
    props: records,
    children: emptyList(),
    text: undefined,
    left: undefined,
    kept: undefined,
    vnodeBranches: undefined,
  }
  /** @type {Entry} */
  const entry = { node, scope, at, row, records, children, hadChildren: !!children.length, traits, copy: undefined }
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    if (prop.type === Type.DIRECTIVE) rewriteDirective(run, prop, entry)
    records.push(propRecord(run, prop, entry))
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
function compileOutlet({ run }, entry) {
  const { node, records } = entry
  node[HAS_CODE] = true
  node.props.forEach((/** @type {Node} */ prop, /** @type {number} */ index) => {
    const { arg, exp, name } = prop
    if (prop.type === Type.ATTRIBUTE) prop.name = prop.value ? camelize(name) : name
    else if (run.directiveTransform(name)) lack(`is for a directive on a \`<slot>\``)
    else if (name === 'bind' && records[index][4]?.[0] === Form.TEXT) arg.content = camelize(arg.content)
    records[index] = propRecord(run, prop, entry)
    if (!exp) return
    const kept = copyOfProp(prop)
    run.checkLater(
      () => propRecord(run, kept, entry)[6]?.[1] === records[index][6]?.[1],
      'edits an expression on a `<slot>`',
    )
  })
}

/**
 * @param {Walk} walk
 * @param {Node} node
 * @param {number} traits
 * @returns {Entry}
 */
export function enterElement(walk, node, traits) {
  const { run, pushesStrings } = walk
  const role = node.tagType
  if (node[HAS_CODE] && role !== Role.SLOT) lack('has a finished element visited again')
  const loop = traits & HAS_STRUCTURE && isSlotTemplate(node) && findDirective(node, 'for')
  if (loop) walk.scope = enterLoop(walk, loop, walk.at)
  if (pushesStrings) spreadRootProps(walk, node)
  const entry = describeEntry(walk, node, traits)
  if (role === Role.SLOT) compileOutlet(walk, entry)
  if (pushesStrings && role === Role.COMPONENT) {
    const name = lookUpName(node)
    if (name) walk.lookUps.add('components', name)
    if (name || !isBuiltIn(node.tag)) entry.copy = copyOf(node)
  }
  const slot = traits & HAS_SLOT && (role === Role.COMPONENT || role === Role.TEMPLATE) && findDirective(node, 'slot')
  if (slot && slot.exp) {
    walk.scope = new Scope([writtenRecord(slot.exp, entry.at)[1]], walk.scope)
    walk.depths.vSlot++
  }
  if (traits & HAS_STATIC_STYLE && (!pushesStrings || role !== Role.ELEMENT)) bindStaticStyle(run, entry)
  if (mayHoldAssetUrls(run, node.tag)) bindAssetUrls(run, entry)
  return entry
}
