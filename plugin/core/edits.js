// What browsers are running, and so what an edit changes for them.
import fs from 'node:fs'
import { acceptsHotUpdates } from './native-options.js'

/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Job, Project } from './project.js' */

/**
 * @typedef {object} Tracked
 * @property {string} source The text that the component was last compiled from.
 * @property {string[]} dependencies
 * @property {boolean} failed Whether its last compile had errors.
 * @property {string} [running] The text that browsers are running.
 * @property {boolean} [rewritten] Whether earlier plugins change the text on disk.
 * @property {boolean} [behind] Whether browsers have yet to get a working module for the last save.
 * @property {boolean} [keepsState] Whether that module only needs a new render.
 * @property {boolean} [previewing] Whether the compile under way is for a comparison, not for a browser.
 */
/** @typedef {(tracked: Tracked, filename: string) => boolean} IsAffected */

export class Edits {
  /** @type {Map<string, Tracked>} */
  tracked = new Map()
  #project

  /** @param {Project} project */
  constructor(project) {
    this.#project = project
  }

  /**
   * @param {Host} host
   * @param {Job} job
   * @param {CompileResult} result
   */
  track(host, { filename, source, ssr }, { dependencies, errors }) {
    const failed = errors.length > 0
    const tracked = this.tracked.get(filename) ?? { source, dependencies: [], failed }
    this.tracked.set(filename, tracked)
    // A failed compile may have stopped short of the file whose repair will mend it.
    tracked.dependencies = failed ? [...new Set([...tracked.dependencies, ...dependencies])] : dependencies
    tracked.failed = failed
    if (!ssr || tracked.running === undefined) tracked.source = source
    if (!acceptsHotUpdates(this.#project.options, host.settings, ssr) || tracked.previewing) return
    tracked.behind = failed
    if (failed) return
    tracked.running = source
    tracked.rewritten = fs.existsSync(filename) && fs.readFileSync(filename, 'utf8') !== source
  }

  /**
   * Marks components for a remount, and gives their files.
   * @param {IsAffected} isAffected
   */
  remount(isAffected) {
    return [...this.tracked].flatMap(([filename, tracked]) => {
      if (!isAffected(tracked, filename)) return []
      tracked.keepsState = false
      return [filename]
    })
  }
}
