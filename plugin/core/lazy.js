// Libraries load on first use, which keeps importing the package quick.
import { createRequire } from 'node:module'
import path from 'node:path'
import { withForwardSlashes } from './request.js'

/** @import { Patterns } from '../../index.js' */

export const require = createRequire(import.meta.url)

/**
 * Where the project's copy of a package is, or else the copy that this package can see.
 * @param {string} specifier
 * @param {string} root
 * @returns {string | undefined}
 */
export function findInProject(specifier, root) {
  for (const from of [createRequire(path.join(root, 'package.json')), require]) {
    try {
      return from.resolve(specifier)
    } catch {
      // Not installed there.
    }
  }
}

/**
 * @param {string} specifier
 * @param {string} root
 * @param {string} neededFor
 */
export function requireFromProject(specifier, root, neededFor) {
  const file = findInProject(specifier, root)
  if (file) return require(file)
  throw new Error(`${neededFor} needs "${specifier}", which is not installed in ${root}.`)
}

/**
 * @param {Patterns | undefined} include
 * @param {Patterns} [exclude]
 * @returns {(id: string) => boolean}
 */
export function createFilter(include, exclude) {
  // The defaults are regular expressions, which need no glob library.
  if (include instanceof RegExp && !exclude) {
    return (id) => !id.includes('\0') && withForwardSlashes(id).search(include) >= 0
  }
  return require('@rollup/pluginutils').createFilter(include, exclude)
}
