// What browsers are running, and so what an edit changes for them.
import { compile } from '../core/compile.js'
import { acceptsHotUpdates } from '../core/native-options.js'

/** @import { Changes, CompileResult } from '../../lib/compile.js' */
/** @import { Job } from '../core/compile.js' */
/** @import { Host, Settings } from '../core/host.js' */
/** @import { Project } from '../core/project.js' */

/**
 * @typedef {object} Tracked
 * @property {string} source The text that the component was last compiled from.
 * @property {boolean} ssr Whether that was for the server.
 * @property {string[]} dependencies
 * @property {boolean} failed Whether its last compile had errors.
 * @property {string} [lookups] What came of looking for its types, where a new file could change that.
 * @property {Running} [running] Present once a browser has asked for it.
 */
/** @typedef {(tracked: Tracked, filename: string) => boolean} IsAffected */

const MOST_VERSIONS = 8

/** @param {CompileResult} result */
function lookupsOf({ dependencies, errors, warnings }) {
  const missing = warnings.filter(({ code }) => code === 'unresolved-prop-type')
  const looksForTypes = errors.length || missing.length || dependencies.some((file) => !file.endsWith('.json'))
  if (looksForTypes) return JSON.stringify([dependencies, [...errors, ...missing].map(({ message }) => message)])
}

/** One component in the browsers. A module that compiles may still fail to load, so only a browser's word counts. */
class Running {
  /** The texts that a browser may be running. An update has to be right for each. */
  #versions = new Set(/** @type {string[]} */ ([]))
  /**
   * How each differs from the latest text. One save asks three times.
   * @type {Map<string, Changes | null>}
   */
  #compared = new Map()
  #hasTemplate = false
  #mustRemount = false
  /** The last text that compiled, and the component's id in it. */
  latest = { source: '', id: '' }
  /** Counts the times that its main module was sent. */
  serial = 0
  /** Whether no browser has run the last one yet. */
  isBehind = false
  /**
   * The file's text at its last save. It is `latest.source`, unless an earlier plugin rewrites it.
   * @type {string | undefined}
   */
  saved
  /**
   * Present while `latest` is a saved text that has not been compiled yet. It is what `latest` was before.
   * @type {string | undefined}
   */
  #beforeAssumed

  get isAssumed() {
    return this.#beforeAssumed !== undefined
  }

  /** No browser runs a text that was never compiled, and a broken one must not force a remount later. */
  #retract() {
    if (this.#beforeAssumed === undefined) return
    this.#versions.delete(this.latest.source)
    this.#compared.clear()
    this.latest = { ...this.latest, source: this.#beforeAssumed }
    this.#beforeAssumed = undefined
  }

  /**
   * @param {string} source
   * @param {CompileResult} result
   */
  compiled(source, { id, template, errors }) {
    if (errors.length || source !== this.latest.source) this.#retract()
    this.#beforeAssumed = undefined
    if (errors.length) return this.send()
    if (source !== this.latest.source) this.#compared.clear()
    this.latest = { source, id }
    this.#hasTemplate = !!template
    if (this.#versions.size >= MOST_VERSIONS) {
      this.#versions.clear()
      this.send({ remount: true })
    }
    this.#versions.add(source)
  }

  /**
   * How the latest text differs from all that may be running.
   * @param {(before: string, after: string) => Changes | null} compare
   * @returns {Changes}
   */
  changes(compare) {
    const { source } = this.latest
    const older = [...this.#versions].filter((version) => version !== source)
    for (const version of older) if (!this.#compared.has(version)) this.#compared.set(version, compare(version, source))
    const all = older.map((version) => this.#compared.get(version))
    /** @param {'script' | 'template' | 'imports' | 'remount'} flag */
    const any = (flag) => all.some((changes) => changes?.[flag] ?? true)
    const imports = any('imports')
    return {
      script: any('script'),
      template: any('template'),
      imports,
      // A `render` option closes over its module's variables, so that of a new module does not fit old instances.
      remount: this.#mustRemount || any('remount') || (!this.#hasTemplate && (imports || this.isBehind)),
      styles: all.flatMap((changes) => changes?.styles ?? []),
      customBlocks: all.flatMap((changes) => changes?.customBlocks ?? []),
    }
  }

  /**
   * Notes a save. If the last one reached the compiler as it was, and this one changes the main module and no other,
   * the text is taken for compiled: the browser's own request will show what the earlier plugins make of it.
   * @param {string} text
   * @param {((before: string, after: string) => Changes | null) | undefined} compare Absent where no guess is safe.
   */
  save(text, compare) {
    this.#retract()
    const { source, id } = this.latest
    const isVerbatim = this.saved === source && !this.isBehind && this.#versions.size === 1
    const changes = isVerbatim ? compare?.(source, text) : undefined
    this.saved = text
    if (!changes || changes.imports || changes.styles.length || changes.customBlocks.length) return
    if (!changes.template && !changes.remount) return
    this.#beforeAssumed = source
    this.latest = { source: text, id }
    this.#versions.add(text)
    this.#compared = new Map([[source, changes]])
  }

  /** Notes that browsers are due a new main module. */
  send({ remount = false } = {}) {
    this.serial++
    this.isBehind = true
    this.#mustRemount ||= remount
  }

  /** Notes that browsers run the latest text. */
  catchUp() {
    this.#versions = new Set([this.latest.source])
    this.isBehind = this.#mustRemount = false
  }
}

export class HotState {
  /** @type {Map<string, Tracked>} */
  tracked = new Map()
  /**
   * The files that are being compiled for a comparison, and will be again for a browser.
   * @type {Set<string>}
   */
  previewed = new Set()
  #project
  #onWrongAssumption

  /**
   * @param {Project} project
   * @param {(filename: string) => void} [onWrongAssumption] Called where an update was chosen from a saved text, and
   *   another reaches the compiler.
   */
  constructor(project, onWrongAssumption) {
    this.#project = project
    this.#onWrongAssumption = onWrongAssumption
  }

  /** @param {string} filename */
  running(filename) {
    return this.tracked.get(filename)?.running
  }

  /**
   * @param {Host} host
   * @param {Job} job
   * @param {CompileResult} result
   */
  track(host, { filename, source, ssr }, result) {
    const before = this.tracked.get(filename)
    const failed = result.errors.length > 0
    // A failed compile may have stopped short of the file whose repair will mend it.
    const dependencies =
      failed && before ? [...new Set([...before.dependencies, ...result.dependencies])] : result.dependencies
    const isForBrowser = acceptsHotUpdates(this.#project.options, host.settings, ssr)
    const running = before?.running ?? (isForBrowser ? new Running() : undefined)
    this.tracked.set(filename, { source, ssr, dependencies, failed, lookups: lookupsOf(result), running })
    if (!isForBrowser || !running) return
    if (running.isAssumed && source !== running.saved) this.#onWrongAssumption?.(filename)
    running.compiled(source, result)
  }

  /**
   * @param {Settings} settings
   * @param {string} filename
   * @param {Running} running
   */
  changes(settings, filename, running) {
    return running.changes((before, after) => this.#project.changes(settings, filename, before, after))
  }

  /**
   * Marks components for a remount, and gives their files.
   * @param {IsAffected} isAffected
   */
  remount(isAffected) {
    const affected = [...this.tracked].filter(([filename, tracked]) => isAffected(tracked, filename))
    for (const [, { running }] of affected) running?.send({ remount: true })
    return affected.map(([filename]) => filename)
  }

  /**
   * The components whose imports of types now lead elsewhere, as `./t` does once a `t.ts` is put beside `t/index.ts`.
   * @param {Host} host One that reports nothing.
   */
  async withOtherTypes(host) {
    /** @type {Set<string>} */
    const files = new Set()
    for (const [filename, { source, ssr, lookups }] of Array.from(this.tracked)) {
      if (!lookups) continue
      const now = await compile(host, this.#project, { filename, source, ssr }).then(lookupsOf, () => undefined)
      if (now !== lookups) files.add(filename)
    }
    return files
  }
}
