// A record is the compiler's form of a node, prop or value, where a `Node` is Vue's. The view builds nodes from
// records, and describes them as records again when the transforms are done.

/** @import * as Boundary from '../../../lib/boundary.js' */

/**
 * A node of Vue's tree. Transforms may put anything into one, so its members are not typed.
 * @typedef {Record<string | symbol, any>} Node
 */
/** @typedef {{ start: number, end: number }} Range */
/** @typedef {Boundary.PropRecord} PropRecord */
/**
 * @typedef {Range & { tag: string, tagType: number, ns: number, isSelfClosing?: boolean, props: PropRecord[],
 *   children: ParsedNode[] }} ParsedElement
 */
/** @typedef {ParsedElement | Boundary.LeafRecord} ParsedNode */
/**
 * An `ElementRecord` that still holds its props and children, rather than their indexes.
 * @typedef {Omit<Boundary.ElementRecord, 'props' | 'children' | 'vnodeBranches'> &
 *   { props: PropRecord[], children: EditedNode[], vnodeBranches?: EditedElement[] }} EditedElement
 */
/** @typedef {EditedElement | Boundary.LeafRecord} EditedNode */

/** Vue's `NodeTypes`. */
export const Type = /** @type {const} */ ({
  ROOT: 0,
  ELEMENT: 1,
  TEXT: 2,
  COMMENT: 3,
  SIMPLE: 4,
  INTERPOLATION: 5,
  ATTRIBUTE: 6,
  DIRECTIVE: 7,
  COMPOUND: 8,
  IF: 9,
  BRANCH: 10,
  FOR: 11,
  TEXT_CALL: 12,
})

/** Vue's `ElementTypes`. */
export const TagType = /** @type {const} */ ({ ELEMENT: 0, COMPONENT: 1, SLOT: 2, TEMPLATE: 3 })

/** On a node or prop: the record that last described it. While nothing changes, the same record is given again. */
export const RECORD = Symbol('record')

/**
 * @param {unknown[]} left
 * @param {unknown[]} right
 */
export function sameItems(left, right) {
  if (left.length !== right.length) return false
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false
  return true
}
