// Keeps the index of names current on a dev server: one scan for each burst of file events.
import { realPath, stampOf, statOf } from '../needs/imports/files.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { AutoImports, FileEvent } from '../needs/imports/index.js' */
/** @import { Dependents } from './dependents.js' */

/** A burst ends with a pause this long. */
const QUIET_MS = 20
/** Vite's watcher drops a change that comes within 50 ms of the last, and a second removal within 100. */
const SECOND_LOOK_MS = 150
/** It also goes deaf to a folder that is deleted and made again, as by a checkout. */
const LATER_LOOKS_MS = 1000
/** A large project is looked at less often. */
const IDLE_TIME_PER_LOOK = 100

export class IndexUpdates {
  /** @type {{ files: Set<string>, timer: NodeJS.Timeout, ended: Promise<void> } | undefined} */
  #burst
  /** @type {NodeJS.Timeout | undefined} */
  #nextLook
  /**
   * Each file with exports, as it was when Vite last heard of it.
   * @type {Map<string, string | undefined>}
   */
  #stamps = new Map()
  #autoImports
  #watcher
  #logger
  #dependents

  /**
   * @param {AutoImports} autoImports
   * @param {ViteDevServer} server
   * @param {Dependents} dependents
   */
  constructor(autoImports, server, dependents) {
    this.#autoImports = autoImports
    // A restart gives the same server object a new watcher, and a new plugin.
    this.#watcher = server.watcher
    this.#logger = server.config.logger
    this.#dependents = dependents
    this.#noteNewFiles()
    this.#lookIn(LATER_LOOKS_MS)
  }

  /**
   * Vite waits for this, so it sends no module that was compiled against the old index.
   * @param {string} file
   * @param {FileEvent} event
   */
  fileChanged(file, event) {
    if (!this.#autoImports.concerns(file, event)) return
    const { files, timer, ended } = (this.#burst ??= this.#startBurst())
    // A file that is written without pause must not hold the scan back for ever.
    if (!files.has(file)) timer.refresh()
    files.add(file)
    return ended
  }

  #startBurst() {
    clearTimeout(this.#nextLook)
    /** @type {Set<string>} */
    const files = new Set()
    let end = () => {}
    const ended = new Promise((resolve) => (end = () => resolve(undefined))).then(async () => {
      this.#burst = undefined
      // Many editors empty a file before they write it.
      if ([...files].some((file) => statOf(file)?.size === 0)) await new Promise((go) => setTimeout(go, SECOND_LOOK_MS))
      for (const file of files) this.#stamps.delete(realPath(file))
      try {
        this.#dependents.namesChanged(await this.#autoImports.refresh())
      } catch (error) {
        // The last index still serves the page, and nothing would take an overlay away.
        this.#logger.error(`Vuelo could not scan for auto-imports. ${/** @type {Error} */ (error).message}`)
      }
      this.#noteNewFiles()
      // A scan that failed is tried again at the next event.
      if (!this.#autoImports.isStale) this.#lookIn(SECOND_LOOK_MS)
    })
    return { files, timer: setTimeout(end, QUIET_MS), ended }
  }

  #noteNewFiles() {
    for (const [file, { stamp }] of this.#autoImports.imports?.scan?.reader.read ?? []) {
      if (!this.#stamps.has(file)) this.#stamps.set(file, stamp)
    }
  }

  /** @param {number} milliseconds */
  #lookIn(milliseconds) {
    clearTimeout(this.#nextLook)
    this.#nextLook = setTimeout(() => this.#look(), milliseconds).unref()
  }

  /** Makes up for the events that the watcher has dropped. Vite's own modules need them as much as the index does. */
  #look() {
    const watcher = this.#watcher
    if (Object(watcher).closed || this.#burst) return
    const start = performance.now()
    const events = new Map(this.#autoImports.filesComeOrGone().map((file) => [file, statOf(file) ? 'add' : 'unlink']))
    for (const [file, before] of this.#stamps) {
      const now = stampOf(file)
      if (now !== before) events.set(file, now ? 'change' : 'unlink')
      if (now) this.#stamps.set(file, now)
      else this.#stamps.delete(file)
    }
    this.#lookIn(Math.max(LATER_LOOKS_MS, IDLE_TIME_PER_LOOK * (performance.now() - start)))
    for (const [file, event] of events) watcher.emit(event, file)
  }
}
