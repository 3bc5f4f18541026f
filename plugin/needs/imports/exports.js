// Follows a module's exports to the files that declare them.
import fs from 'node:fs'
import path from 'node:path'
import { report } from '../../core/diagnostics.js'
import { withForwardSlashes } from '../../core/request.js'
import { isDependency, isInstalled, realPath, SCRIPT_FILE, stampOf } from './files.js'
import { originOf } from './names.js'
import { packageExports } from './presets.js'
import { scanModule } from './scripts.js'

/** @import { ScannedModule } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Meaning } from './names.js' */

/** @typedef {Meaning & { isValue: boolean, isType: boolean }} Export */
/** @typedef {{ stamp: string | undefined, facts: Pick<ScannedModule, 'exports' | 'stars'> }} Read */

/** It serves one scan. */
export class ExportReader {
  /**
   * The files that the answers so far came from, by their real paths.
   * @type {Map<string, Read>}
   */
  read = new Map()
  /**
   * The paths at which a file would mend a re-export that finds none.
   * @type {Set<string>}
   */
  lacking = new Set()
  /**
   * What `export *` gives from each package. An install restarts the server, so these are kept.
   * @type {Map<string, string[] | undefined>}
   */
  #packages
  #host
  #announce
  #earlier

  /**
   * @param {Host} host
   * @param {(message: string) => void} announce
   * @param {ExportReader} [earlier] What it read stands in for a file that is unchanged, or in the middle of an edit.
   */
  constructor(host, announce, earlier) {
    this.#host = host
    this.#announce = announce
    this.#earlier = earlier?.read
    this.#packages = earlier ? earlier.#packages : new Map()
  }

  /** @param {string} file */
  #facts(file) {
    const real = realPath(file)
    const known = this.read.get(real) ?? this.#readAgain(real, this.#earlier?.get(real))
    this.read.set(real, known)
    return known.facts
  }

  /**
   * @param {string} file
   * @param {Read} [earlier]
   * @returns {Read}
   */
  #readAgain(file, earlier) {
    const stamp = stampOf(file)
    if (earlier && earlier.stamp === stamp) return earlier
    const { exports, stars, errors } = scanModule(stamp ? fs.readFileSync(file, 'utf8') : '', file)
    report(this.#host, file, this.#host.settings.serves ? { errors: [], warnings: errors } : { errors, warnings: [] })
    return { stamp, facts: (errors.length && earlier?.facts) || { exports, stars } }
  }

  /**
   * The project's file that a re-export leads to. Where it finds none, the paths that would mend that join `lacking`.
   * @param {string} specifier
   * @param {string} importer
   * @returns {Promise<{ file?: string, isMissing?: boolean }>} Neither, for a package or a virtual module.
   */
  async #follow(specifier, importer) {
    if (isInstalled(specifier, importer)) return {}
    const declarations = [specifier.replace(/(?:\.([cm]?)js)?$/, '.d.$1ts'), `${specifier}/index.d.ts`]
    const id =
      (await this.#host.resolve(specifier, importer)) ??
      declarations.map((file) => withForwardSlashes(path.resolve(importer, '..', file))).find(fs.existsSync)
    // A dev server's bundle of a package has a query, and may lie outside `node_modules`.
    if (id && (id.includes('?') || !path.isAbsolute(id) || isDependency(id))) return {}
    if (id && fs.existsSync(id)) return { file: id }
    const wanted = id ?? withForwardSlashes(path.resolve(importer, '..', specifier))
    const stem = wanted.replace(/\.[jt]s$/, '')
    for (const place of [wanted, ...['.js', '.ts', '/index.js', '/index.ts'].map((ending) => stem + ending)]) {
      if (!fs.existsSync(place)) this.lacking.add(place)
    }
    return { isMissing: true }
  }

  /**
   * @param {string} file
   * @param {string[]} importers
   * @returns {Promise<Map<string, Export>>}
   */
  async #behind(file, importers) {
    return !SCRIPT_FILE.test(file) || importers.includes(realPath(file)) ? new Map() : this.exportsOf(file, importers)
  }

  /**
   * @param {string} specifier
   * @param {string} file The one with the `export *`.
   * @param {string[]} importers
   * @returns {Promise<Map<string, Export>>}
   */
  async #star(specifier, file, importers) {
    const { file: target, isMissing } = await this.#follow(specifier, file)
    if (target) return this.#behind(target, importers)
    if (!isMissing && !this.#packages.has(specifier)) {
      this.#packages.set(specifier, await packageExports(specifier, file).catch(() => undefined))
    }
    const names = this.#packages.get(specifier)
    if (!names) {
      const cause = isMissing ? 'finds no file' : 'cannot be listed. Export its names one by one'
      this.#announce(`imports.dirs: \`export * from "${specifier}"\` in ${file} ${cause}.`)
    }
    return new Map(
      names?.map((name) => [
        name,
        { from: file, name, origin: { from: specifier, name }, isValue: true, isType: false },
      ]),
    )
  }

  /**
   * @param {string} file
   * @param {string[]} [importers] The real paths of the files that re-export it.
   * @returns {Promise<Map<string, Export>>}
   */
  async exportsOf(file, importers = []) {
    const { exports, stars } = this.#facts(file)
    const chain = () => [realPath(file), ...importers]
    /** @type {Map<string, Export>} */
    const all = new Map()
    for (const { from, isValue } of stars) {
      for (const [name, found] of from ? await this.#star(from, file, chain()) : []) {
        if (name !== 'default') all.set(name, { ...found, isValue: isValue && found.isValue })
      }
    }
    /** @type {Map<string, Export>} */
    const own = new Map()
    for (const { name, from, imported, isValue, isType } of exports) {
      if (name === null) continue
      /** @type {Export} */
      const found = { from: file, name, isValue, isType }
      if (from && imported) {
        const { file: target } = await this.#follow(from, file)
        const behind = target ? (await this.#behind(target, chain())).get(imported) : undefined
        found.origin = behind ? originOf(behind) : { from: target ?? from, name: imported }
        if (behind) Object.assign(found, { isValue: isValue && behind.isValue, isType: behind.isType })
      }
      // `const Color` and `type Color` are two exports with one name.
      const twin = own.get(name)
      own.set(name, { ...found, isValue: found.isValue || !!twin?.isValue, isType: found.isType || !!twin?.isType })
    }
    return new Map([...all, ...own])
  }
}
