// The rows for a list of children, from what the walk recorded of each and from the list as it is now.
import { leafRecord } from './describe.js'
import { lack } from './lacking.js'
import { HAS_CODE, isLeaf } from './nodes.js'
import { Role, sameItems, Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Place } from './describe.js' */
/** @import { Element, Node, Row, Value } from './records.js' */
/** @import { Run } from './run.js' */

/**
 * One visit of a child.
 * @typedef {object} Visit
 * @property {Node | null} node What stood in the list after it, if anything.
 * @property {Row[]} rows A leaf's are made when its parent is left, until when it may be edited.
 * @property {unknown} [parsed] A leaf's record from before the visit.
 * @property {Node[]} [branches]
 * @property {Node[]} [elements] Those that a `v-if` or `v-for` node was made from.
 */

/**
 * Every visit has every member, so that the code that reads them sees one shape.
 * @param {Node | null} node
 * @param {Row[]} rows
 * @param {unknown} [parsed]
 * @returns {Visit}
 */
export const newVisit = (node, rows, parsed) => ({ node, rows, parsed, branches: undefined, elements: undefined })

/**
 * Rows that are compiled and thrown away, since the imports and cache slots that they took stay taken in Vue.
 * @param {Row[]} children
 * @param {[number, number]} at
 * @returns {Element}
 */
export function discarded(children, at) {
  return { at, tag: 'KeepAlive', role: Role.COMPONENT, ns: 0, props: [], children, isRemoved: true }
}

/**
 * The same for an expression that was rewritten, and so may have asked for `unref`.
 * @param {Value} value
 * @param {[number, number]} at
 * @returns {Element}
 */
export const discardedCode = (value, at) => ({
  ...discarded([], at),
  props: [[...at, 'bind', true, null, [], value, null]],
})

/**
 * @param {Run} run
 * @param {Node[]} children
 * @param {Visit[]} visits
 * @param {Place} place
 * @returns {Row[]}
 */
export function rowsOf(run, children, visits, place) {
  /** @type {Row[]} */
  const rows = emptyList()
  let next = 0
  for (let index = 0; index < children.length; index++) {
    const node = children[index]
    let at = next
    while (at < visits.length && visits[at].node !== node) at++
    const visit = at < visits.length ? visits[at] : undefined
    if (visit) while (next++ < at) addDropped(run, rows, visits[next - 1], place)
    if (isLeaf(node)) {
      rows.push(leafRow(run, node, visit, place))
    } else if (visit) {
      if (visit.branches && !sameItems(visit.branches, node.branches)) lack('edits the `branches` of a `v-if`')
      for (let row = 0; row < visit.rows.length; row++) rows.push(visit.rows[row])
    } else {
      lack('adds or moves an element among `children` that have been visited')
    }
  }
  while (next < visits.length) addDropped(run, rows, visits[next++], place)
  return rows
}

/**
 * @param {Run} run
 * @param {Node} node
 * @param {Visit | undefined} visit
 * @param {Place} place
 */
function leafRow(run, node, visit, place) {
  const record = leafRecord(run, node, place)
  run.isEdited ||= record !== visit?.parsed
  run.checkLater(() => leafRecord(run, node, place) === record, 'edits text whose parent it has left')
  return record
}

/**
 * Adds what remains of a visit whose node is no longer among the children.
 * @param {Run} run
 * @param {Row[]} rows
 * @param {Visit} visit
 * @param {Place} place
 */
function addDropped(run, rows, visit, place) {
  if (!visit.node) return void rows.push(...visit.rows)
  run.isEdited = true
  const isCode = visit.node.type === Type.INTERPOLATION
  rows.push(discarded(isCode ? [leafRecord(run, visit.node, place)] : visit.rows, place.at))
}

/**
 * Some of Vue's steps take hold of a node's list of children on the way in, and print that even if a transform gives
 * the node another. This is that list, with a `v-if` or `v-for` node wherever it has an element that became one.
 * @param {Run} run
 * @param {Node[]} held
 * @param {Node[]} children
 * @param {Visit[]} visits
 * @returns {Node[] | undefined} Nothing if it is the same list, or if Vue would fail on an element without code.
 */
export function heldList(run, held, children, visits) {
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
  if (lost) run.report({ message, loc: lost.loc }, false)
  return list
}

/**
 * @param {Run} run
 * @param {Node} parent
 */
export function sealChildren(run, parent) {
  const children = parent.children.slice()
  run.checkLater(() => sameItems(parent.children, children), 'edits the `children` of a node that it has left')
}
