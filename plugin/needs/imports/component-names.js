// The name by which tags find a component's file.
import path from 'node:path'

/** @import { ComponentsOptions } from '../../../index.js' */

/** @param {string} name */
export const pascalCase = (name) =>
  name.normalize().replace(/-([\p{L}\p{N}_])|^./gu, (first, letter) => (letter ?? first).toUpperCase())

/**
 * Joins the parts, but once only what a part repeats of those before it: `user/UserCard` is `UserCard`.
 * @param {string[]} parts
 */
function withoutRepeats(parts) {
  /** @type {string[]} */
  const kept = []
  for (const part of parts) {
    const repeated = kept.map((_, from) => kept.slice(from).join('')).findLast((end) => part.startsWith(end))
    kept.push(part.slice(repeated?.length))
  }
  return kept.join('')
}

/**
 * `date-picker.vue` and `date-picker/index.vue` are both `DatePicker`.
 * @param {string} file
 * @param {string | undefined} dir The entry of `dirs` that holds it.
 * @param {ComponentsOptions} options
 */
export function componentName(
  file,
  dir,
  { collapseSamePrefixes, directoryAsNamespace, globalNamespaces, prefix = '' },
) {
  const { dir: parent, name } = path.posix.parse(file)
  const folders = (directoryAsNamespace && dir ? parent.slice(dir.length).split('/') : [])
    .filter((folder) => folder && !globalNamespaces?.includes(folder))
    .map((folder) => folder.replace(/[^\p{L}\p{M}\p{N}-]/gu, ''))
  const isIndex = (directoryAsNamespace ? name.toLowerCase() : name) === 'index'
  const own = !isIndex ? [name] : folders.length ? [] : [path.basename(parent)]
  const parts = [...folders, ...own].map(pascalCase)
  return pascalCase(prefix) + (collapseSamePrefixes ? withoutRepeats(parts) : parts.join(''))
}
