// The index of names: what each name means, given the options and the disk.
import path from 'node:path'
import { realPath } from './files.js'

/** @import { Import } from '../../../lib/boundary.js' */
/** @import { FileSet } from './files.js' */

/** @typedef {'tag' | 'directive' | 'value' | 'type'} Kind */
/**
 * @typedef {object} Claim
 * @property {Import} [origin] Where a re-export leads.
 * @property {boolean} [isFallback] It gives way to another claim, as a default export's name does to a named export.
 * @property {string} [rival] Another file that claims the name too, which makes it an error to use.
 */
/**
 * What a name means.
 * @typedef {Import & Claim & { typeFrom?: string, dtsDisabled?: boolean }} Meaning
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
 * @param {string} a A path, or a package's name.
 * @param {string} b
 */
export const isSameFile = (a, b) => a === b || (path.isAbsolute(a) && realPath(a) === realPath(b))

/** @param {Meaning} meaning */
export const originOf = ({ origin, from, name }) => origin ?? { from, name }

/**
 * Adds a file's name. The first to claim one keeps it, and notes the second.
 * @param {Names} names
 * @param {string} name
 * @param {Meaning} meaning
 */
export function claim(names, name, meaning) {
  const first = names.get(name)
  if (!first) return void names.set(name, meaning)
  const [a, b] = [originOf(first), originOf(meaning)]
  if (a.name === b.name && isSameFile(a.from, b.from)) {
    // The file that declares it loads less than one that re-exports it.
    if (first.origin && !meaning.origin)
      names.set(name, { ...first, from: meaning.from, name: meaning.name, origin: undefined })
  } else if (!first.isFallback === !meaning.isFallback)
    names.set(name, { ...first, rival: first.rival ?? meaning.from })
  else if (first.isFallback) names.set(name, meaning)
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
