// The files that an option's folders and glob patterns stand for.
import fs from 'node:fs'
import path from 'node:path'
import { require } from '../../core/lazy.js'
import { withForwardSlashes } from '../../core/request.js'

/**
 * Globs hold for what lies below `folder`, so that its own name may contain any character.
 * @typedef {{ folder: string, globs: string[], isPattern: boolean }} Place
 */

const picomatch = require('picomatch')
/** @type {typeof import('tinyglobby')} */
const { escapePath, globSync } = require('tinyglobby')

/**
 * @param {string} root
 * @param {string} entry A folder, a file or a pattern.
 * @param {string} inside The glob for the files in a folder.
 * @returns {Place}
 */
function placeOf(root, entry, inside) {
  const whole = withForwardSlashes(path.resolve(root, entry))
  const found = fs.statSync(whole, { throwIfNoEntry: false })
  if (found?.isFile())
    return { folder: path.dirname(whole), globs: [escapePath(path.basename(whole))], isPattern: true }
  const { base, glob } = found ? { base: entry, glob: '' } : picomatch.scan(withForwardSlashes(entry))
  const folder = withForwardSlashes(path.resolve(root, base))
  if (!glob) return { folder, globs: [inside], isPattern: false }
  // `use/*.ts` and `use/*` name files. `features/*/parts` names folders.
  const namesFiles = /\.[\w{},*()|@]+$/.test(glob) || (glob.endsWith('*') && inside === '*')
  return { folder, globs: namesFiles ? [glob] : [`${glob}/${inside}`, glob], isPattern: true }
}

/**
 * @param {Place} place
 * @returns {(file: string) => boolean}
 */
function matcherOf({ folder, globs }) {
  const matches = picomatch(globs)
  return (file) => file.startsWith(`${folder}/`) && matches(file.slice(folder.length + 1))
}

export class FileSet {
  #included
  #excluded
  #extensions

  /**
   * @param {string} root
   * @param {string[]} entries One that starts with `!` takes files away.
   * @param {{ deep: boolean, extensions?: string[] }} kind
   */
  constructor(root, entries, { deep, extensions }) {
    const inside = deep ? '**/*' : '*'
    const negated = entries.filter((entry) => entry.startsWith('!'))
    this.places = entries.filter((entry) => !negated.includes(entry)).map((entry) => placeOf(root, entry, inside))
    this.#included = this.places.map(matcherOf)
    this.#excluded = negated.map((entry) => matcherOf(placeOf(root, entry.slice(1), '**')))
    this.#extensions = extensions?.map((extension) => `.${extension.replace(/^\./, '')}`)
  }

  /** @param {string} file */
  has(file) {
    return (
      (this.#extensions?.some((extension) => file.endsWith(extension)) ?? true) &&
      this.#included.some((matches) => matches(file)) &&
      !this.#excluded.some((matches) => matches(file))
    )
  }

  /** Hidden folders and `node_modules` are skipped. */
  list() {
    const files = this.places.flatMap(({ folder, globs }) =>
      globSync(globs, { cwd: folder, ignore: '**/node_modules', expandDirectories: false }).map(
        (file) => `${folder}/${file}`,
      ),
    )
    return [...new Set(files)].filter((file) => this.has(file)).sort()
  }
}
