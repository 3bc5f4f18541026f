// Pairs the items of two lists, so that one which only a single side has does not put all later ones out of step.

/**
 * Only the pairing rests on `keyOf` and `shapeOf`. Whether the lists are equal is for `compare` alone to say.
 * @template T, D
 * @param {[T[], T[]]} lists
 * @param {object} rules
 * @param {(left: T | undefined, right: T | undefined) => D[]} rules.compare
 * @param {(item: T, side: number) => string} rules.keyOf Equal for items that are likely to be each other's counterpart.
 * @param {(item: T) => string} rules.shapeOf
 * @returns {D[]}
 */
export function compareAligned(lists, { compare, keyOf, shapeOf }) {
  const [left, right] = lists
  /** @type {D[]} */
  const found = []
  /** @type {Map<string, number>[] | undefined} For each side, where each key is last. */
  let last
  for (let [i, j] = [0, 0]; i < left.length || j < right.length;) {
    let differences = compare(left[i], right[j])
    let [takesLeft, takesRight] = [true, true]
    if (differences.length && left[i] && right[j] && keyOf(left[i], 0) !== keyOf(right[j], 1)) {
      last ??= lists.map((list, side) => new Map(list.map((item, index) => [item ? keyOf(item, side) : '', index])))
      const leftComesLater = (last[1].get(keyOf(left[i], 0)) ?? -1) > j
      const rightComesLater = (last[0].get(keyOf(right[j], 1)) ?? -1) > i
      const surplus = left.length - i - (right.length - j)
      // Between lists of one length, an item that is there twice on a side has not moved.
      const hasMoved =
        surplus || (leftComesLater ? last[0].get(keyOf(left[i], 0)) === i : last[1].get(keyOf(right[j], 1)) === j)
      if (leftComesLater !== rightComesLater && hasMoved) [takesLeft, takesRight] = [rightComesLater, leftComesLater]
      else if (leftComesLater || shapeOf(left[i]) !== shapeOf(right[j]))
        [takesLeft, takesRight] = [surplus >= 0, surplus <= 0]
      if (takesLeft !== takesRight) differences = takesLeft ? compare(left[i], undefined) : compare(undefined, right[j])
    }
    for (const difference of differences) found.push(difference)
    if (takesLeft) i++
    if (takesRight) j++
  }
  return found
}
