/**
 * Whether `value` still holds what `JSON.parse` made `copy` from. It is several times quicker than printing it again.
 * @param {any} value
 * @param {any} copy
 * @returns {boolean}
 */
export function isSameData(value, copy) {
  if (typeof value !== 'object' || typeof copy !== 'object' || !value || !copy) return value === copy
  let count = 0
  for (const name in value) {
    const member = value[name]
    if (member === undefined) continue
    if (member !== copy[name] && !isSameData(member, copy[name])) return false
    count++
  }
  return count === Object.keys(copy).length && Array.isArray(value) === Array.isArray(copy)
}
