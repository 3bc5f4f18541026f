// The files that an option's folders and glob patterns stand for.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { require } from '../../core/lazy.js'
import { withForwardSlashes } from '../../core/request.js'

/**
 * Globs hold for what lies below `folder`, so that its own name may contain any character.
 * @typedef {object} Place
 * @property {number} entry Its index among the option's entries.
 * @property {string} folder
 * @property {string[]} globs
 * @property {boolean} isFolder Whether the entry is that folder, and no pattern.
 * @property {(file: string) => boolean} holds
 */

const picomatch = require('picomatch')
/** @type {typeof import('tinyglobby')} */
const { escapePath, globSync } = require('tinyglobby')

/** Parentheses that are no part of a pattern, as in `(admin)`. Those of `@(a)` and `(a|b)` are. */
const PLAIN_PARENTHESES = /(?<![@!+*?\\])\(([^()|]*)\)/g

export const SCRIPT_FILE = /\.(?:[cm]?[jt]s|[jt]sx)$/
export const DECLARATION_FILE = /\.d\.[cm]?ts$/
export const DEPENDENCY = /[\\/]node_modules[\\/]/

/** @param {string} file */
export const isDependency = (file) => DEPENDENCY.test(file)

/** @param {string} file */
export function statOf(file) {
  try {
    return fs.statSync(file)
  } catch {
    // It is missing, or a file stands where one of its folders should.
  }
}

/**
 * Differs after each write to the file.
 * @param {string} file
 */
export function stampOf(file) {
  const stat = statOf(file)
  return stat && `${stat.ino} ${stat.size} ${stat.ctimeMs}`
}

/**
 * One name for a file, whatever links lead to it.
 * @param {string} file
 */
export function realPath(file) {
  try {
    return withForwardSlashes(fs.realpathSync.native(file))
  } catch {
    return file
  }
}

/**
 * Whether the specifier names an installed package. A dev server that is asked would bundle it, used or not.
 * @param {string} specifier
 * @param {string} importer
 */
export function isInstalled(specifier, importer) {
  const name = /^(?:@[^/]+\/)?\w[^/]*/.exec(specifier)?.[0]
  const places =
    (name &&
      createRequire(importer)
        .resolve.paths(name)
        ?.map((folder) => path.join(folder, name))) ||
    []
  const folder = places.find(fs.existsSync)
  // A workspace's package is a link to the project's own files.
  return !!folder && isDependency(realPath(folder))
}

/**
 * Splits a path before its first part that is a pattern. A part that exists on disk, such as `[id]`, is none.
 * @param {string} whole
 */
function splitAtPattern(whole) {
  const parts = whole.split('/')
  const first = parts.findIndex(
    (part, index) =>
      /[*?[{(]/.test(part.replace(PLAIN_PARENTHESES, '$1')) && !statOf(parts.slice(0, index + 1).join('/')),
  )
  if (first < 0) return { folder: whole, glob: '' }
  const glob = parts.slice(first).join('/').replace(PLAIN_PARENTHESES, '\\($1\\)')
  return { folder: parts.slice(0, first).join('/'), glob }
}

/**
 * @param {string} whole A folder, a file or a pattern.
 * @param {string[]} inside The globs for the files in a folder.
 * @returns {Pick<Place, 'folder' | 'globs' | 'isFolder'>}
 */
function placeOf(whole, inside) {
  const { folder, glob } = splitAtPattern(whole)
  if (!glob && statOf(whole)?.isFile()) {
    return { folder: path.dirname(whole), globs: [escapePath(path.basename(whole))], isFolder: false }
  }
  if (!glob) return { folder, globs: inside, isFolder: true }
  // `use/*.ts` names files, and `features/*/parts` folders. `use/*` is `use`, where a folder counts without its own.
  if (/\.[\w{},*()|@]+$/.test(glob)) return { folder, globs: [glob], isFolder: false }
  const isDeep = inside[0].startsWith('**')
  const folders = isDeep ? `${glob}/` : `${glob}/`.replace(/(^|\/)\*\/$/, '$1')
  return { folder, globs: [glob, ...inside.map((files) => folders + files)], isFolder: false }
}

/** How the disk lies decides what an entry means, so a set serves one scan. */
export class FileSet {
  /** @type {Place[]} */
  places = []
  /** @type {Place[]} */
  #excluded = []
  #accepts

  /**
   * @param {string} root
   * @param {string[]} entries One that starts with `!` takes files away.
   * @param {string[]} inside The globs for the files in a folder.
   * @param {(file: string) => boolean} accepts
   */
  constructor(root, entries, inside, accepts) {
    this.#accepts = accepts
    entries.forEach((text, entry) => {
      const isNegated = text.startsWith('!')
      const whole = withForwardSlashes(path.resolve(root, text.slice(Number(isNegated))))
      const place = placeOf(whole, isNegated ? ['**'] : inside)
      const [start, matches] = [`${place.folder}/`, picomatch(place.globs)]
      /** @param {string} file */
      const holds = (file) => file === whole || (file.startsWith(start) && matches(file.slice(start.length)))
      ;(isNegated ? this.#excluded : this.places).push({ ...place, entry, holds })
    })
  }

  /** @param {string} file */
  #allows(file) {
    return this.#accepts(file) && !this.#excluded.some(({ holds }) => holds(file))
  }

  /** @param {string} file */
  has(file) {
    return this.places.some(({ holds }) => holds(file)) && this.#allows(file)
  }

  /**
   * Each file with the places that hold it, in the order of the entries. Hidden folders and `node_modules` are skipped.
   * @returns {Map<string, Place[]>}
   */
  list() {
    const files = new Map()
    for (const place of this.places) {
      const found = globSync(place.globs, { cwd: place.folder, ignore: '**/node_modules', expandDirectories: false })
      for (const file of found.sort().map((name) => `${place.folder}/${name}`)) {
        if (this.#allows(file)) files.set(file, [...(files.get(file) ?? []), place])
      }
    }
    return files
  }
}
