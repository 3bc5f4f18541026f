// What Vue does with an element once the users' transforms are done with it, and the row that says how they left it.
import { STATE } from './deferred.js'
import { areUntouched, propRecords } from './describe.js'
import { isBuiltIn } from './entering.js'
import { simple, valueRecord, Written } from './expressions.js'
import { lack } from './lacking.js'
import { Scope } from './names.js'
import { AttributeNode, findDirective, findProp, isTrivia, markAsCompiled, TextCallNode } from './nodes.js'
import { Role, sameItems, Type, withoutIndex } from './records.js'
import { COMPILED_DIRECTIVES, VUE_DIRECTIVES } from './traits.js'

/** @import { Entry } from './entering.js' */
/** @import { Compiled, Node, Prop } from './records.js' */
/** @import { Run } from './run.js' */
/** @import { Walk } from './walk.js' */

/** @param {Node} node */
const isText = ({ type }) => type === Type.TEXT || type === Type.INTERPOLATION

/**
 * Joins neighbouring text in place, as later transforms would find it.
 * @param {Node[]} children
 * @param {boolean} mayStayBare
 */
export function mergeText(children, mayStayBare) {
  const count = children.length
  let kept = 0
  for (let start = 0, end = 1; start < count; start = end++) {
    let node = children[start]
    if (isText(node)) {
      const { loc } = node
      while (end < count && isText(children[end])) end++
      if (end > start + 1) {
        /** @type {(Node | string)[]} */
        const parts = [node]
        for (let index = start + 1; index < end; index++) parts.push(' + ', children[index])
        node = { type: Type.COMPOUND, loc, children: parts }
      }
      if (!mayStayBare || end - start < count) node = new TextCallNode(node, loc)
    }
    children[kept++] = node
  }
  if (kept < count) children.length = kept
}

/**
 * Whether text that is the element's only child needs no vnode.
 * @param {Walk} walk
 * @param {Node} element
 */
export function keepsTextBare({ run }, { tag, tagType, props }) {
  if (tagType !== Role.ELEMENT || tag === 'template') return false
  for (let index = 0; index < props.length; index++) {
    const { type, name } = props[index]
    if (type === Type.DIRECTIVE && !COMPILED_DIRECTIVES.has(name) && !run.directiveTransform(name)) return false
  }
  return true
}

/** @param {Node} element A `<Transition>`. */
export function leaveTransition(element) {
  element.children = element.children.filter((/** @type {Node} */ child) => !isTrivia(child))
  const [child] = element.children
  if (child?.type !== Type.ELEMENT || !findDirective(child, 'show')) return
  const persisted = new AttributeNode(undefined, element.loc, undefined, element.loc)
  persisted.name = 'persisted'
  element.props.push(persisted)
}

/**
 * @param {Walk} walk
 * @param {Node} element
 */
function hasPropsCompiled({ pushesStrings }, element) {
  if (element.tagType > Role.COMPONENT) return false
  if (!pushesStrings || element.tagType === Role.ELEMENT || !isBuiltIn(element.tag)) return true
  return /group$/i.test(element.tag) && !!findProp(element, 'tag')
}

/**
 * Runs the `directiveTransforms`, and notes the directives that are looked up.
 * @param {Walk} walk
 * @param {Entry} entry
 * @param {Node} element
 * @returns {Map<Node, Omit<Compiled, 'directive'>> | undefined}
 */
export function compileDirectives(walk, entry, element) {
  const { run } = walk
  let compiled
  for (const prop of element.props) {
    if (prop.type !== Type.DIRECTIVE) continue
    const { name } = prop
    const transform = run.directiveTransform(name)
    const isVues = VUE_DIRECTIVES.has(name)
    if ((isVues && !transform) || !hasPropsCompiled(walk, element)) continue
    if (!transform) {
      walk.lookUps.add('directives', name)
      continue
    }
    run.culprit = `directiveTransforms.${name}`
    if (isVues) lack(`replaces Vue's own \`v-${name}\``)
    const before = [element.tag, ...element.props]
    const { props, needRuntime } = transform(prop, element, walk.context)
    if (!sameItems(before, [element.tag, ...element.props])) lack('edits the `tag` or `props` of its element')
    if (typeof needRuntime === 'symbol') lack('returns a helper as `needRuntime`')
    if (needRuntime) walk.lookUps.add('directives', name)
    const properties = props.map((/** @type {Node} */ { key, value }) => [
      valueRecord(run, typeof key === 'string' ? simple(key, true) : key, entry),
      valueRecord(run, typeof value === 'string' ? simple(value, false) : value, entry),
    ])
    ;(compiled ??= new Map()).set(prop, { properties, needsRuntime: !!needRuntime })
  }
  return compiled
}

/**
 * Completes the row with the element's tag and props as they are now.
 * @param {Walk} walk
 * @param {Entry} entry
 * @param {Node} element
 * @param {ReturnType<typeof compileDirectives>} compiled
 */
export function describeExit({ run }, entry, element, compiled) {
  const { row, records } = entry
  const { tag, tagType: role } = element
  const isOutlet = role === Role.SLOT && row.role === Role.SLOT
  const now = isOutlet ? records : propRecords(run, element, entry)
  if (tag !== row.tag && role === Role.ELEMENT && /^(?:script|style)$/.test(tag)) lack(`makes a \`<${tag}>\``)
  run.isEdited ||= !!compiled || tag !== row.tag || role !== row.role || !sameItems(now, records)
  const props = now.map((record, index) => {
    const made = compiled?.get(element.props[index])
    if (made) return { directive: withoutIndex(record), ...made }
    const known = records[index] === record ? index : records.indexOf(record)
    return known < 0 ? withoutIndex(record) : known
  })
  row.left = { tag: String(tag), role, props }
}

/**
 * Vue rewrites the names in a handler only when it compiles the element.
 * @param {Walk} walk
 * @param {Entry} entry
 * @param {Node} element
 */
export function rewriteHandlers({ pushesStrings }, entry, { props, tagType }) {
  if (pushesStrings && tagType === Role.ELEMENT) return
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    const state = prop.name === 'on' && prop.arg && prop.exp?.[STATE]
    if (!(state instanceof Written) || !state.isUnchanged(prop.exp)) continue
    const handler = state.filled ? state.afresh() : state
    handler.scope = new Scope(['$event'], entry.scope)
    if (handler !== state) prop.exp = handler.view()
  }
}

/**
 * From here on Vue has the element's code, and edits reach that only in part.
 * @param {Run} run
 * @param {Entry} entry
 * @param {Node} element
 * @param {Prop[]} records Those of its props as they are now.
 */
export function seal(run, entry, element, records) {
  markAsCompiled(element)
  const { tag, tagType } = element
  const isIntact = () =>
    element.tag === tag &&
    element.tagType === tagType &&
    (areUntouched(element.props, records, entry) || sameItems(propRecords(run, element, entry), records))
  run.checkLater(isIntact, 'edits the `tag` or `props` of an element that it has left')
}
