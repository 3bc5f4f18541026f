// Differences between the two plugins, as text.
import { counted, paint } from './terminal.js'

/** @import { Verdict } from './comparer/index.js' */

const EXCERPT_LENGTH = 300

/**
 * Long texts are cut to the part where they begin to differ.
 * @param {Pick<Verdict, 'official' | 'vuelo'>} finding
 */
export function bothSides({ official = '', vuelo = '' }) {
  const [left, right] = [official, vuelo].map((text) => text.replace(/\s*\n\s*/g, ' '))
  let shared = 0
  while (shared < left.length && left[shared] === right[shared]) shared++
  const start = left === right ? 0 : Math.max(0, shared - EXCERPT_LENGTH / 3)
  /** @param {string} text */
  const excerpt = (text) => (start ? '…' : '') + text.slice(start, start + EXCERPT_LENGTH)
  return `  official: ${excerpt(left)}\n  vuelo:    ${excerpt(right)}\n`
}

/**
 * @template T
 * @param {T[]} findings
 * @param {(finding: T) => string} keyOf
 */
export function groups(findings, keyOf) {
  /** @type {Map<string, T[]>} */
  const found = new Map()
  for (const finding of findings) {
    const key = keyOf(finding)
    if (!found.has(key)) found.set(key, [])
    found.get(key)?.push(finding)
  }
  return [...found]
}

/**
 * One example for each key, with the commonest first.
 * @template {Pick<Verdict, 'file' | 'mode' | 'official' | 'vuelo'>} T
 * @param {T[]} findings
 * @param {(finding: T) => string} keyOf
 */
export function printByKind(findings, keyOf) {
  const kinds = groups(findings, keyOf).map(([key, all]) => ({ key, all, files: new Set(all.map(({ file }) => file)) }))
  for (const { key, all, files } of kinds.sort((a, b) => b.files.size - a.files.size)) {
    const example = `${counted(files.size, 'file')}, such as ${all[0].file} (${all[0].mode})`
    console.log(`${paint('bold', key)}\n  ${example}\n${bothSides(all[0])}`)
  }
}
