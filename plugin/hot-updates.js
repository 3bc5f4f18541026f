// Chooses the smallest hot update for each saved file.
import fs from 'node:fs'
import { acceptsHotUpdates } from './native-options.js'
import { parseVueRequest } from './request.js'

/** @import { HmrContext, ModuleNode, ViteDevServer } from 'vite' */
/** @import { CompileResult } from '../lib/compile.js' */
/** @import { State } from './blocks.js' */
/** @import { Job } from './project.js' */

/**
 * @typedef {object} Tracked
 * @property {string} source The text that the component was last compiled from.
 * @property {string[]} dependencies
 * @property {boolean} failed Whether its last compile had errors.
 * @property {string} [running] The text that browsers are running.
 * @property {boolean} [rewritten] Whether earlier plugins change the text on disk.
 * @property {boolean} [behind] Whether browsers have yet to get a working module for the last save.
 * @property {boolean} [keepsState] Whether that module only needs a new render.
 * @property {boolean} [previewing] Whether the compile under way is for `#rewrittenSource`, not for a browser.
 */

/** @param {ModuleNode} module */
const queryOf = (module) => parseVueRequest(module.url).query

/** @param {ModuleNode} module */
const isMain = (module) => {
  const { vue, raw, url } = queryOf(module)
  return module.type === 'js' && !vue && !raw && !url
}

export class HotUpdates {
  /** @type {Map<string, Tracked>} */
  #tracked = new Map()
  #state
  #server

  /**
   * @param {State} state
   * @param {ViteDevServer} server
   */
  constructor(state, server) {
    this.#state = state
    this.#server = server
  }

  /**
   * @param {Job} job
   * @param {CompileResult} result
   */
  track({ filename, source, ssr }, { dependencies, errors }) {
    const failed = errors.length > 0
    const tracked = this.#tracked.get(filename) ?? { source, dependencies: [], failed }
    this.#tracked.set(filename, tracked)
    for (const file of dependencies) {
      const isWatched = file.startsWith(`${this.#server.config.root}/`) || file.includes('/node_modules/')
      if (!isWatched && !tracked.dependencies.includes(file)) this.#server.watcher.add(file)
    }
    // A failed compile may have stopped short of the file whose repair will mend it.
    tracked.dependencies = failed ? [...new Set([...tracked.dependencies, ...dependencies])] : dependencies
    tracked.failed = failed
    if (!ssr || tracked.running === undefined) tracked.source = source
    if (!acceptsHotUpdates(this.#state.project.options, ssr) || tracked.previewing) return
    tracked.behind = failed
    if (failed) return
    tracked.running = source
    tracked.rewritten = fs.existsSync(filename) && fs.readFileSync(filename, 'utf8') !== source
  }

  /**
   * A module also runs again when something that it imports changes, and then it must remount.
   * @param {Job} job
   */
  footer({ filename, ssr }) {
    if (ssr || !this.#tracked.get(filename)?.keepsState) return ''
    return `\nexport const _rerender_only = __VUE_HMR_RUNTIME__.CHANGED_FILE === ${JSON.stringify(filename)}\n`
  }

  /**
   * @param {HmrContext} context
   * @returns {Promise<ModuleNode[] | undefined>}
   */
  async update(context) {
    const { file, modules } = context
    this.#server.ws.send({ type: 'custom', event: 'file-changed', data: { file } })
    const own = await this.#ownUpdate(context)
    if (own && !own.scriptChanged) return own.modules
    const dependents = this.#remount((tracked, filename) => filename !== file && tracked.dependencies.includes(file))
    if (own || dependents.length) return [...new Set([...(own?.modules ?? modules), ...dependents])]
  }

  /**
   * Vite starts no hot update for a file that appears or goes, though a type may come or go with it.
   * @param {string} file
   * @param {'create' | 'delete'} event
   */
  async fileAddedOrRemoved(file, event) {
    if (event === 'delete') this.#tracked.delete(file)
    await this.reload(({ dependencies, failed }) => dependencies.includes(file) || (failed && event === 'create'))
  }

  /** @param {(tracked: Tracked) => boolean} isAffected */
  async reload(isAffected) {
    const modules = this.#remount(isAffected)
    await Promise.all(modules.map((module) => this.#server.reloadModule(module)))
  }

  /**
   * Marks components for a remount, and gives the modules that hold their code.
   * @param {(tracked: Tracked, filename: string) => boolean} isAffected
   */
  #remount(isAffected) {
    return [...this.#tracked].flatMap(([filename, tracked]) => {
      if (!isAffected(tracked, filename)) return []
      tracked.keepsState = false
      const modules = [...(this.#server.moduleGraph.getModulesByFile(filename) ?? [])]
      for (const main of modules.filter(isMain)) this.#expireTemplate(main)
      return modules.filter((module) => isMain(module) || queryOf(module).type === 'script')
    })
  }

  /**
   * A remounted component imports its template afresh. An update would first run the new one on the old instances.
   * @param {ModuleNode} main
   */
  #expireTemplate(main) {
    const template = [...main.importedModules].find((module) => queryOf(module).type === 'template')
    if (template) this.#server.moduleGraph.invalidateModule(template, undefined, Date.now(), true)
  }

  /**
   * Nothing, where the file is not a component that a browser runs.
   * @param {HmrContext} context
   */
  async #ownUpdate({ file, modules, read }) {
    const { project, registry } = this.#state
    const tracked = this.#tracked.get(file)
    const main = modules.find(isMain)
    if (tracked?.running === undefined || !main) return void registry.forget(file)

    const saved = await read()
    const source = tracked.rewritten ? await this.#rewrittenSource(main, tracked) : saved
    const changes = source === undefined ? undefined : project.changes(file, tracked.running, source)
    tracked.keepsState = !!changes && !changes.remount
    if (source === undefined || !changes) {
      tracked.behind = true
      return { modules, scriptChanged: true }
    }
    registry.forget(file, source)

    const hasTemplateModule = modules.some((module) => queryOf(module).type === 'template')
    const mainChanged = changes.remount || changes.imports || (changes.template && !hasTemplateModule)
    if (changes.remount || changes.imports) this.#expireTemplate(main)
    const affected = modules.filter((module) => {
      if (isMain(module)) return mainChanged || tracked.behind
      const { vue, type, index = -1 } = queryOf(module)
      // Such as `?raw` imports, and the stylesheets that Tailwind builds from the file.
      if (!vue || !type) return true
      if (type === 'script') return changes.script
      if (type === 'template') return !changes.remount && (changes.template || tracked.behind)
      return tracked.behind || (type === 'style' ? changes.styles : changes.customBlocks).includes(index)
    })
    if (affected.includes(main)) tracked.behind = true
    else tracked.running = source
    if (changes.template && !affected.includes(main)) {
      affected.push(
        ...[...main.importers].filter((importer) => importer.type === 'css' || /\.css\b/.test(importer.url)),
      )
    }
    return { modules: affected, scriptChanged: changes.script }
  }

  /**
   * Only the earlier plugins know what they make of the saved text, so it goes through them.
   * @param {ModuleNode} main
   * @param {Tracked} tracked
   */
  async #rewrittenSource(main, tracked) {
    tracked.previewing = true
    try {
      await this.#server.transformRequest(main.url)
      return tracked.source
    } catch {
      // The browser's own request will meet the same error, and show it.
      return undefined
    } finally {
      tracked.previewing = false
    }
  }
}
