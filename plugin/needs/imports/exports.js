// Follows a module's exports to the files that declare them.
import fs from 'node:fs'
import path from 'node:path'
import { scanModule } from './scripts.js'
import { report } from '../../core/diagnostics.js'
import { parseVueRequest } from '../../core/request.js'

/** @import { ScannedModule } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */

/** @typedef {{ from: string, name: string, isValue: boolean, isType: boolean }} Export */

/** @param {string} file */
export const isDependency = (file) => /[\\/]node_modules[\\/]/.test(file)

export class ExportReader {
  /**
   * The files that the answers so far came from.
   * @type {Map<string, ScannedModule>}
   */
  read = new Map()
  #host
  #earlier

  /**
   * @param {Host} host
   * @param {ExportReader} [earlier] What it read stands in for a file that is in the middle of an edit.
   */
  constructor(host, earlier) {
    this.#host = host
    this.#earlier = earlier?.read
  }

  /** @param {string} file */
  #facts(file) {
    let facts = this.read.get(file)
    if (facts) return facts
    facts = scanModule(fs.readFileSync(file, 'utf8'), file)
    const { errors } = facts
    report(this.#host, file, this.#host.settings.serves ? { errors: [], warnings: errors } : { errors, warnings: [] })
    if (errors.length) facts = this.#earlier?.get(file) ?? facts
    this.read.set(file, facts)
    return facts
  }

  /**
   * The exports behind a re-export, where it leads to one of the project's scripts.
   * @param {string} specifier
   * @param {string[]} importers
   */
  async #behind(specifier, importers) {
    const id = await this.#host.resolve(specifier, importers[0])
    const file = id && parseVueRequest(id).filename
    // A dev server's bundle of a package has a query, and may lie outside `node_modules`.
    const isOwn = file && file === id && path.isAbsolute(file) && !isDependency(file) && /\.m?[jt]sx?$/.test(file)
    if (!isOwn || !fs.existsSync(file)) return
    return importers.includes(file) ? new Map() : this.exportsOf(file, importers)
  }

  /**
   * @param {string} file
   * @param {string[]} [importers] The files that re-export it, the nearest first.
   * @returns {Promise<Map<string, Export>>}
   */
  async exportsOf(file, importers = []) {
    const { exports, stars } = this.#facts(file)
    const chain = [file, ...importers]
    /** @type {Map<string, Export>} */
    const all = new Map()
    for (const { from, isValue } of stars) {
      const behind = from && (await this.#behind(from, chain))
      if (!behind) {
        const message = `imports.dirs: \`export * from "${from}"\` in ${file} is not followed. Export its names one by one.`
        this.#host.warn({ id: file, message })
      }
      for (const [name, found] of behind || []) {
        if (name !== 'default') all.set(name, { ...found, isValue: isValue && found.isValue })
      }
    }
    for (const { name, from, imported, isValue, isType } of exports) {
      if (name === null) continue
      const origin = from && imported ? (await this.#behind(from, chain))?.get(imported) : undefined
      all.set(name, origin ? { ...origin, isValue: isValue && origin.isValue } : { from: file, name, isValue, isType })
    }
    return all
  }
}
