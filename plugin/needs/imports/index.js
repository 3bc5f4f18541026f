// Auto-imports: keeps the index of names current, and knows which modules have asked it for what.
import { Components } from './components.js'
import { realPath, SCRIPT_FILE, statOf } from './files.js'
import { GeneratedFiles } from './generated/index.js'
import { Imports } from './imports.js'
import { keysOf, lookUp } from './look-up.js'
import { describeClash, differences, keyOf } from './names.js'
import { checkAutoImportOptions, given } from './options.js'
import { Scope } from './scope.js'
import { UnknownTags } from './unknown-tags.js'

/** @import { Imports as Found, ImportsNeed, Report } from '../../../lib/boundary.js' */
/** @import { Job } from '../../core/compile.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Project } from '../../core/project.js' */
/** @import { Kind } from './names.js' */
/** @import { Applies } from './scope.js' */

/** @typedef {'create' | 'update' | 'delete'} FileEvent */

/** Names come in bursts while a page loads. */
const QUIET_MILLISECONDS = 200

export class AutoImports {
  /**
   * The files in which a name could not be looked up.
   * @type {Set<string>}
   */
  failed = new Set()
  /** Whether the last scan failed, or is under way. */
  isStale = false
  unknownTags = new UnknownTags()
  /** @type {Promise<boolean> | undefined} */
  started
  /**
   * The names that each file has asked for, whether or not they mean anything yet. Kept on a dev server only.
   * @type {Map<string, Set<string>>}
   */
  #uses = new Map()
  /** @type {Promise<unknown>} */
  #scanning = Promise.resolve()
  /** @type {NodeJS.Timeout | undefined} */
  #timer
  #project
  #host

  /**
   * @param {Project} project
   * @param {Host} host
   */
  constructor(project, host) {
    const { components, imports, root } = project.options
    checkAutoImportOptions(project.options)
    this.#project = project
    this.#host = host
    this.root = root
    this.scope = new Scope(project.options)
    this.components = components ? new Components(given(components), root, () => this.#settleSoon()) : undefined
    this.imports = imports ? new Imports(given(imports), root, () => this.#settleSoon()) : undefined
    this.generated = new GeneratedFiles(this, project.options)
  }

  /**
   * Called before each build, and once for a dev server.
   * @param {Host} host
   * @returns {Promise<boolean>} Whether files that did not change may compile differently from last time.
   */
  start(host) {
    this.#host = host
    return (this.started = this.#scan().then(async (changed) => {
      await this.generated.open(host.settings.serves, () => this.#settleSoon())
      return changed.length > 0
    }))
  }

  /**
   * Writes and reports what the modules so far have shown. A build calls it at its end.
   * @param {Host} host
   */
  async settle(host) {
    clearTimeout(this.#timer)
    this.generated.write()
    if (this.components) await this.unknownTags.report(host, this.components)
  }

  #settleSoon() {
    if (!this.#host.settings.serves) return
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#settleOnServer(), QUIET_MILLISECONDS).unref()
  }

  #settleOnServer() {
    this.settle(this.#host).catch(({ message }) => this.announce(message))
  }

  /**
   * Each scan meets the same problems, and they are worth one line.
   * @param {string} message
   */
  announce = (message) => this.#project.announceOnce(this.#host, message)

  /**
   * Replaces the index whole or, if a step fails, not at all. Scans take turns.
   * @returns {Promise<string[]>} The keys of the names that mean something else now.
   */
  #scan() {
    const scan = this.#scanning.then(async () => {
      const { components, imports } = this
      this.isStale = true
      const files = components?.read()
      const exports = await imports?.read(this.#host, this.announce, this.generated.paths)
      const changed = [...differences(components?.scan, files), ...differences(imports?.scan, exports)]
      if (components) components.scan = files
      if (imports) imports.scan = exports
      this.isStale = false
      if (imports) this.#project.setGlobalTypes(imports.globalTypes)
      this.#watch()
      for (const [kind, names] of Object.entries({ ...files?.names, ...exports?.names })) {
        for (const [name, meaning] of names) {
          if (meaning.rival) this.announce(describeClash(/** @type {Kind} */ (kind), name, meaning))
        }
      }
      return changed
    })
    this.#scanning = scan.catch(() => {})
    return scan
  }

  get #scans() {
    return [this.components?.scan ?? [], this.imports?.scan ?? []].flat()
  }

  /** A build is told of no folder, since one may hold its output. It asks `filesComeOrGone` instead. */
  #watch() {
    const reader = this.imports?.scan?.reader
    const folders = this.#scans.flatMap(({ sources }) => sources.places.map(({ folder }) => folder))
    if (this.#host.settings.serves) for (const folder of folders) this.#host.watch(folder)
    for (const file of reader?.read.keys() ?? []) this.#host.watch(file)
  }

  /** The files that `dirs` has gained or lost since the last scan, and those that a re-export now finds. */
  filesComeOrGone() {
    const listed = this.#scans.flatMap(({ sources, files }) => {
      const [now, before] = [sources.list(), new Set(files)]
      return [...files.filter((file) => !now.has(file)), ...[...now.keys()].filter((file) => !before.has(file))]
    })
    return [...listed, ...[...(this.imports?.scan?.reader.lacking ?? [])].filter((file) => statOf(file)?.isFile())]
  }

  /**
   * Whether the index or a generated file may be out of date after this event. It has to be true of each of
   * `filesComeOrGone`, or a dev server would report that file for ever.
   * @param {string} file
   * @param {FileEvent} event
   */
  concerns(file, event) {
    if (this.generated.paths.includes(file)) return event === 'delete'
    if (this.isStale || this.generated.isUnwritten) return true
    if (event !== 'update' && this.components?.scan?.sources.has(file)) return true
    const exports = this.imports?.scan
    if (exports?.reader.lacking.has(file)) return true
    if (!exports?.sources.places.length || !SCRIPT_FILE.test(file)) return false
    // Any new script may be the one that a re-export leads to.
    return event !== 'update' || exports.sources.has(file) || exports.reader.read.has(realPath(file))
  }

  /**
   * Scans again, on a dev server.
   * @returns {Promise<{ users: string[], hasOtherTypes: boolean }>} The files that have to be compiled again, and whether
   *   the macros of others may now find other types.
   */
  async refresh() {
    const changed = new Set(await this.#scan())
    if (changed.size || this.generated.isUnwritten || this.generated.isMissing) this.#settleOnServer()
    const users = changed.size ? [...this.#uses].filter(([, keys]) => [...keys].some((key) => changed.has(key))) : []
    const hasOtherTypes = [...changed].some((key) => key.startsWith(keyOf('type', '')))
    return { users: users.map(([file]) => file), hasOtherTypes }
  }

  /**
   * The kinds of names that a compile has to ask for, if any.
   * @param {Job} job
   */
  kindsFor({ filename, source }) {
    const { components, imports } = this.scope.of(filename, source, true)
    const directives =
      (components && !!this.components?.directives.resolvers.length) ||
      (imports && !!this.imports?.options.vueDirectives)
    return components || imports ? { tags: components, directives, variables: imports } : undefined
  }

  /**
   * @param {ImportsNeed} need
   * @param {Job} job
   */
  answer(need, { filename, source }) {
    return this.lookUp(filename, this.scope.of(filename, source, true), need)
  }

  /**
   * @param {[tag: string, Report][]} warnings
   * @param {Job} job
   */
  noteUnknownTags(warnings, { filename }) {
    for (const [tag, warning] of warnings) this.unknownTags.note(tag, filename, warning)
    this.#settleSoon()
    return null
  }

  /**
   * @param {string} file
   * @param {Applies} applies
   * @param {Partial<ImportsNeed>} open
   * @param {{ isServed?: boolean }} [purpose] A scan only looks ahead, and makes no module that could go stale.
   * @returns {Promise<Found>}
   */
  async lookUp(file, applies, open, { isServed = this.#host.settings.serves } = {}) {
    await this.#scanning
    // A component's blocks are compiled one by one, so its names add up.
    if (isServed) this.#uses.set(file, new Set([...(this.#uses.get(file) ?? []), ...keysOf(open)]))
    const components = applies.components ? this.components : undefined
    const found = await lookUp(this.#host, file, open, components, applies.imports ? this.imports : undefined)
    if (isServed) this.failed[found.failures.length ? 'add' : 'delete'](file)
    return found
  }
}
