// Updates the files that were not saved, but compile differently now: their types or their auto-imports have changed.
import { quietHost, showError, viteSettings } from './host.js'
import { allModules, browserMain, expireParts, isMain } from './modules.js'

/** @import { ModuleNode, ViteDevServer } from 'vite' */
/** @import { Project } from '../core/project.js' */
/** @import { HotState, IsAffected } from './hot-state.js' */

/** A checkout adds many files at once, and they share one look at the components' types. */
const BURST_MS = 30

export class Dependents {
  #project
  #state
  #server
  /** @type {NodeJS.Timeout | undefined} */
  #typesTimer

  /**
   * @param {Project} project
   * @param {HotState} state
   * @param {ViteDevServer} server
   */
  constructor(project, state, server) {
    this.#project = project
    this.#state = state
    this.#server = server
  }

  get #settings() {
    return viteSettings(this.#project.options, this.#server.config)
  }

  /**
   * Marks components for a remount, and gives the modules that hold their code.
   * @param {IsAffected} isAffected
   */
  remount(isAffected) {
    const mains = this.#state.remount(isAffected).flatMap((file) => allModules(this.#server, file).filter(isMain))
    expireParts(this.#server, mains)
    return mains
  }

  /**
   * As `remount`, for the components that read types from a file.
   * @param {string} file
   */
  remountReadersOf(file) {
    return this.remount(({ dependencies }, filename) => filename !== file && dependencies.includes(file))
  }

  /** @param {ModuleNode[]} modules */
  async reload(modules) {
    const files = [...new Set(modules.map(({ file }) => file ?? ''))]
    const failed = files.filter(
      (file) => this.#state.tracked.get(file)?.failed || this.#project.autoImports?.failed.has(file),
    )
    // Vite has no update for a module that has never compiled.
    const neverRan = failed
      .map((file) => browserMain(this.#server, file))
      .some((main) => main && main.isSelfAccepting === undefined)
    for (const module of new Set(modules)) {
      this.#server.moduleGraph.invalidateModule(module)
      await this.#server.reloadModule(module)
    }
    if (neverRan && this.#settings.hot) this.#server.ws.send({ type: 'full-reload' })
  }

  lookAtTypesSoon() {
    clearTimeout(this.#typesTimer)
    const look = () => this.#lookAtTypes().catch((error) => showError(this.#server, error))
    this.#typesTimer = setTimeout(look, BURST_MS).unref()
  }

  async #lookAtTypes() {
    const files = await this.#state.withOtherTypes(quietHost(this.#settings))
    await this.reload(this.remount((_, filename) => files.has(filename)))
  }

  /**
   * Drops the modules of files whose auto-imports have changed, on the server's side too, and sends their updates.
   * @param {{ users: string[], hasOtherTypes: boolean }} changes
   */
  namesChanged({ users: files, hasOtherTypes }) {
    if (hasOtherTypes) this.lookAtTypesSoon()
    if (!files.length) return
    const { environments, moduleGraph } = this.#server
    const affected = new Set(files)
    const scripts = files.filter((file) => !this.#state.tracked.has(file))
    const modules = [
      ...this.remount((_, filename) => affected.has(filename)),
      ...scripts.flatMap((script) => allModules(this.#server, script)),
    ]
    const graphs = environments ? Object.values(environments).map((it) => it.moduleGraph) : [moduleGraph]
    for (const graph of graphs) files.forEach((file) => graph.onFileChange(file))
    // After Vite's own update, which gives the saved file the new URL that these have to import.
    setTimeout(() => this.reload(modules).catch((error) => showError(this.#server, error)))
  }
}
