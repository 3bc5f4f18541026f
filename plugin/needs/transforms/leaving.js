// What Vue does with an element once the users' transforms are done with it, and the record of how they left it.
import { LAZY } from './lazy.js'
import { areUntouched, propRecords } from './describe.js'
import { isBuiltIn } from './entering.js'
import { simple, valueRecord, SourceExpression } from './expressions.js'
import { handOver } from './hand-over.js'
import { Scope } from './names.js'
import { findDirective, findProp, generatedNode, isTrivia, markAsCompiled } from './nodes.js'
import { TagType, sameItems, Type } from './records.js'
import { COMPILED_DIRECTIVES, VUE_DIRECTIVES } from './prop-flags.js'

/** @import { CompiledDirective } from '../../../lib/boundary.js' */
/** @import { Entry } from './entering.js' */
/** @import { Node, PropRecord } from './records.js' */
/** @import { TransformState } from './state.js' */
/** @import { Walk } from './walk.js' */

/** @param {Node} node */
const isText = ({ type }) => type === Type.TEXT || type === Type.INTERPOLATION

/**
 * Joins neighbouring text in place, as later transforms would find it.
 * @param {TransformState} state
 * @param {Node[]} children
 * @param {boolean} mayStayBare Whether text that is the only child needs no vnode.
 */
export function mergeText(state, children, mayStayBare) {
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
        node = { type: Type.COMPOUND, loc, children: parts.slice() }
        const joined = node
        state.checkLater(() => sameItems(joined.children, parts), 'edits text that has been merged')
      }
      if (!mayStayBare || end - start < count) {
        const content = node
        const call = (node = generatedNode(Type.TEXT_CALL, loc))
        call.content = content
        state.checkLater(() => call.content === content, 'edits text that has been merged')
      }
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
export function keepsTextBare({ state }, { tag, tagType, props }) {
  if (tagType !== TagType.ELEMENT || tag === 'template') return false
  for (let index = 0; index < props.length; index++) {
    const { type, name } = props[index]
    if (type === Type.DIRECTIVE && !COMPILED_DIRECTIVES.has(name) && !state.directiveTransforms.get(name)) return false
  }
  return true
}

/** @param {Node} element A `<Transition>`. */
export function leaveTransition(element) {
  element.children = element.children.filter((/** @type {Node} */ child) => !isTrivia(child))
  const [child] = element.children
  if (child?.type !== Type.ELEMENT || !findDirective(child, 'show')) return
  const { loc } = element
  element.props.push({ type: Type.ATTRIBUTE, name: 'persisted', nameLoc: loc, value: undefined, loc })
}

/**
 * @param {Walk} walk
 * @param {Node} element
 */
function hasPropsCompiled({ pushesStrings }, element) {
  if (element.tagType > TagType.COMPONENT) return false
  if (!pushesStrings || element.tagType === TagType.ELEMENT || !isBuiltIn(element.tag)) return true
  return /group$/i.test(element.tag) && !!findProp(element, 'tag')
}

/**
 * Runs the `directiveTransforms`, and notes the directives that are looked up.
 * @param {Walk} walk
 * @param {Entry} entry
 * @param {Node} element
 * @returns {Map<Node, Omit<CompiledDirective, 'directive'>> | undefined}
 */
export function compileDirectives(walk, entry, element) {
  const { state } = walk
  let compiled
  for (const prop of element.props) {
    if (prop.type !== Type.DIRECTIVE) continue
    const { name } = prop
    const transform = state.directiveTransforms.get(name)
    const isVues = VUE_DIRECTIVES.has(name)
    if ((isVues && !transform) || !hasPropsCompiled(walk, element)) continue
    if (!transform) {
      walk.lookUps.add('directives', name)
      continue
    }
    state.activeTransform = `directiveTransforms.${name}`
    if (isVues) handOver(`replaces Vue's own \`v-${name}\``)
    const before = [element.tag, ...element.props]
    const { props, needRuntime } = transform(prop, element, walk.context)
    if (!sameItems(before, [element.tag, ...element.props])) handOver('edits the `tag` or `props` of its element')
    if (typeof needRuntime === 'symbol') handOver('returns a helper as `needRuntime`')
    if (needRuntime) walk.lookUps.add('directives', name)
    const properties = props.map((/** @type {Node} */ { key, value }) => ({
      key: valueRecord(state, typeof key === 'string' ? simple(key, true) : key, entry),
      value: valueRecord(state, typeof value === 'string' ? simple(value, false) : value, entry),
    }))
    ;(compiled ??= new Map()).set(prop, { properties, needsRuntime: !!needRuntime })
  }
  return compiled
}

/**
 * Completes `entry.edited` with the element's tag and props as they are now.
 * @param {Walk} walk
 * @param {Entry} entry
 * @param {Node} element
 * @param {ReturnType<typeof compileDirectives>} compiled
 */
export function describeExit({ state }, entry, element, compiled) {
  const { edited, records } = entry
  const { tag, tagType, ns = 0 } = element
  const isOutlet = tagType === TagType.SLOT && edited.tagType === TagType.SLOT
  const now = isOutlet ? records : propRecords(state, element, entry)
  if (tag !== edited.tag && tagType === TagType.ELEMENT && /^(?:script|style)$/.test(tag))
    handOver(`makes a \`<${tag}>\``)
  state.isEdited ||=
    !!compiled || tag !== edited.tag || tagType !== edited.tagType || ns !== edited.ns || !sameItems(now, records)
  const props = now.map((record, index) => {
    const made = compiled?.get(element.props[index])
    if (made) return { directive: record, ...made }
    const known = records[index] === record ? index : records.indexOf(record)
    return known < 0 ? record : known
  })
  edited.left = { tag: String(tag), tagType, props }
  edited.ns = ns
}

/**
 * Vue rewrites the names in a handler only when it compiles the element.
 * @param {Walk} walk
 * @param {Entry} entry
 * @param {Node} element
 */
export function rewriteHandlers({ pushesStrings }, entry, { props, tagType }) {
  if (pushesStrings && tagType === TagType.ELEMENT) return
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    const lazy = prop.name === 'on' && prop.arg && prop.exp?.[LAZY]
    if (!(lazy instanceof SourceExpression) || !lazy.isUnchanged(prop.exp)) continue
    const handler = lazy.members ? lazy.copy() : lazy
    handler.scope = new Scope(['$event'], entry.scope)
    if (handler !== lazy) prop.exp = handler.view()
  }
}

/**
 * Hands the file over if the element changes from here on. Vue has made its code, which some edits would still affect.
 * @param {TransformState} state
 * @param {Entry} entry
 * @param {Node} element
 * @param {PropRecord[]} records Those of its props as they are now.
 */
export function watchElement(state, entry, element, records) {
  markAsCompiled(element)
  const { type, tag, tagType, ns } = element
  const isIntact = () =>
    element.type === type &&
    element.ns === ns &&
    element.tag === tag &&
    element.tagType === tagType &&
    (areUntouched(element.props, records, entry) || sameItems(propRecords(state, element, entry), records))
  state.checkLater(isIntact, 'edits the `tag` or `props` of an element that it has left')
}
