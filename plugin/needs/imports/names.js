// The index of names: what each name means, given the options and the disk.
import { realPath } from './files.js'

/** @import { Import } from '../../../lib/boundary.js' */
/** @import { FileSet } from './files.js' */

/** @typedef {'tag' | 'directive' | 'value' | 'type'} Kind */
/**
 * What a name means. `rival` is another file that claims it too, which makes it an error to use.
 * @typedef {Import & { rival?: string, typeFrom?: string, dtsDisabled?: boolean }} Meaning
 */
/** @typedef {Map<string, Meaning>} Names */
/**
 * One option's part of the index. Tags and directives are in PascalCase.
 * @typedef {object} Scan
 * @property {Partial<Record<Kind, Names>>} names
 * @property {FileSet} sources
 * @property {string[]} files Those that the names come from.
 */

/**
 * @param {string} a
 * @param {string} b
 */
export const isSameFile = (a, b) => a === b || realPath(a) === realPath(b)

/**
 * Adds a file's name. The first to claim one keeps it, and notes the second.
 * @param {Names} names
 * @param {string} name
 * @param {Meaning} meaning
 */
export function claim(names, name, meaning) {
  const first = names.get(name)
  if (!first) names.set(name, meaning)
  else if (!isSameFile(first.from, meaning.from)) names.set(name, { rival: meaning.from, ...first })
  // `export function useA` wins over the default export of `useA.js`.
  else if (first.name === 'default') names.set(name, { ...first, name: meaning.name })
}

/**
 * @param {Kind} kind
 * @param {string} name
 * @param {Meaning} meaning
 */
export function describeClash(kind, name, { from, rival }) {
  const files = [from, rival].sort().join(' and ')
  const clash = kind === 'tag' ? `components are named ${name}: ${files}` : `exports are named ${name}: in ${files}`
  return `Two ${clash}. Rename one of them.`
}

/**
 * @param {Kind | string} kind
 * @param {string} name
 */
export const keyOf = (kind, name) => `${kind} ${name}`

/**
 * The keys of the names that mean something else after a scan.
 * @param {Scan | undefined} before
 * @param {Scan | undefined} after
 */
export function differences(before, after) {
  return Object.entries(after?.names ?? {}).flatMap(([kind, now]) => {
    const then = before?.names[/** @type {Kind} */ (kind)] ?? new Map()
    const changed = [...new Set([...then.keys(), ...now.keys()])].filter((name) => {
      const [a, b] = [then.get(name), now.get(name)]
      return a?.from !== b?.from || a?.name !== b?.name || a?.rival !== b?.rival
    })
    return changed.map((name) => keyOf(kind, name))
  })
}
