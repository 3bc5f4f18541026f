// Describes a list of children for the compiler, from the visit of each and from the list as it is now.
import { leafRecord } from './describe.js'
import { handOver } from './hand-over.js'
import { HAS_CODE, isLeaf } from './nodes.js'
import { TagType, sameItems, Type } from './records.js'

/** @import { ValueRecord } from '../../../lib/boundary.js' */
/** @import { Place } from './describe.js' */
/** @import { EditedElement, EditedNode, Node, Range } from './records.js' */
/** @import { TransformState } from './state.js' */

/**
 * One visit of a child.
 * @typedef {object} Visit
 * @property {Node | null} node What stood in the list after it, if anything.
 * @property {EditedNode[]} editedNodes Empty for a leaf, which may still be edited until its parent is left.
 * @property {unknown} [parsed] A leaf's record from before the visit.
 * @property {Node[]} [branches]
 * @property {Node[]} [elements] Those that a `v-if` or `v-for` node was made from.
 */

/**
 * Nodes that are compiled and not printed: in Vue, a removed node keeps the imports and cache slots that it took.
 * The wrapper is a `<KeepAlive>`, whose children are compiled as a plain list.
 * @param {EditedNode[]} children
 * @param {Range} at
 * @returns {EditedElement}
 */
export function discarded(children, { start, end }) {
  return { start, end, tag: 'KeepAlive', tagType: TagType.COMPONENT, props: [], children, isRemoved: true }
}

/**
 * The same for an expression that was rewritten, and so may have asked for `unref`.
 * @param {ValueRecord} value
 * @param {Range} at
 * @returns {EditedElement}
 */
export const discardedCode = (value, at) => ({
  ...discarded([], at),
  props: [{ start: at.start, end: at.end, name: 'bind', isDirective: true, value }],
})

/**
 * @param {TransformState} state
 * @param {Node[]} children
 * @param {Visit[]} visits
 * @param {Place} place
 * @returns {EditedNode[]}
 */
export function editedChildren(state, children, visits, place) {
  /** @type {EditedNode[]} */
  const editedNodes = []
  let next = 0
  for (let index = 0; index < children.length; index++) {
    const node = children[index]
    let at = next
    while (at < visits.length && visits[at].node !== node) at++
    const visit = at < visits.length ? visits[at] : undefined
    if (visit) while (next++ < at) addDropped(state, editedNodes, visits[next - 1], place)
    if (isLeaf(node)) {
      editedNodes.push(editedLeaf(state, node, visit, place))
    } else if (visit) {
      if (visit.branches && !sameItems(visit.branches, node.branches)) handOver('edits the `branches` of a `v-if`')
      editedNodes.push(...visit.editedNodes)
    } else {
      handOver('adds or moves an element among `children` that have been visited')
    }
  }
  while (next < visits.length) addDropped(state, editedNodes, visits[next++], place)
  return editedNodes
}

/**
 * @param {TransformState} state
 * @param {Node} node
 * @param {Visit | undefined} visit
 * @param {Place} place
 */
function editedLeaf(state, node, visit, place) {
  const record = leafRecord(state, node, place)
  state.isEdited ||= record !== visit?.parsed
  state.checkLater(() => leafRecord(state, node, place) === record, 'edits text whose parent it has left')
  return record
}

/**
 * Adds what remains of a visit whose node is no longer among the children.
 * @param {TransformState} state
 * @param {EditedNode[]} editedNodes
 * @param {Visit} visit
 * @param {Place} place
 */
function addDropped(state, editedNodes, visit, place) {
  if (!visit.node) return void editedNodes.push(...visit.editedNodes)
  state.isEdited = true
  const isCode = visit.node.type === Type.INTERPOLATION
  editedNodes.push(discarded(isCode ? [leafRecord(state, visit.node, place)] : visit.editedNodes, place.at))
}

/**
 * Some of Vue's steps keep the list of children that a node has on entry, and print that even if a transform gives
 * the node another. This is that list, with a `v-if` or `v-for` node wherever it has an element that became one.
 * @param {TransformState} state
 * @param {Node[]} held
 * @param {Node[]} children
 * @param {Visit[]} visits
 * @returns {Node[] | undefined} Nothing if it is the same list, or if Vue would fail on an element without code.
 */
export function childrenOnEntry(state, held, children, visits) {
  if (held === children) return
  /** @type {Node[]} */
  const list = []
  let lost
  for (const node of held) {
    const visit = isLeaf(node)
      ? { node }
      : visits.find((other) => other.node === node || other.elements?.includes(node))
    if (!visit?.node || (visit.node !== node && !node[HAS_CODE])) return
    if (visit.node !== node) lost ??= node
    // What stands between two branches has gone into the later one.
    const known = list.indexOf(visit.node)
    if (known < 0) list.push(visit.node)
    else list.length = known + 1
  }
  const message =
    "A transform has given this element's parent a new list of `children`. Vue prints the old list, in which the " +
    'element has lost its `v-if` or `v-for`. Edit the list in place.'
  if (lost) state.report({ message, loc: lost.loc }, false)
  return list
}

/**
 * Hands the file over if the list changes from here on.
 * @param {TransformState} state
 * @param {Node} parent
 */
export function watchChildren(state, parent) {
  const children = parent.children.slice()
  state.checkLater(() => sameItems(parent.children, children), 'edits the `children` of a node that it has left')
}
