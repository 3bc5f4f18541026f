// Chooses the smallest hot update for each saved file.
import { Edits } from '../core/edits.js'
import { acceptsHotUpdates } from '../core/native-options.js'
import { parseVueRequest } from '../core/request.js'
import { viteSettings } from './host.js'

/** @import { HmrContext, ModuleNode, ViteDevServer } from 'vite' */
/** @import { IsAffected, Tracked } from '../core/edits.js' */
/** @import { Core, Output } from '../core/index.js' */

/** @param {ModuleNode} module */
const queryOf = (module) => parseVueRequest(module.url).query

/** @param {ModuleNode} module */
const isMain = (module) => {
  const { vue, raw, url } = queryOf(module)
  return module.type === 'js' && !vue && !raw && !url
}

export class HotUpdates {
  #core
  #edits
  #server
  /**
   * For a saved file, the modules that it gives other auto-imports.
   * @type {Map<string, ModuleNode[]>}
   */
  #waiting = new Map()

  /**
   * @param {Core} core
   * @param {ViteDevServer} server
   */
  constructor(core, server) {
    this.#core = core
    this.#edits = core.edits = new Edits(core.project)
    this.#server = server
  }

  get #settings() {
    return viteSettings(this.#core.project.options, this.#server.config)
  }

  /**
   * The code with which a module takes its updates.
   * @param {Output} output
   * @param {boolean} ssr
   */
  footer({ part, id, owner = '' }, ssr) {
    if (part === 'style' || !acceptsHotUpdates(this.#core.project.options, this.#settings, ssr)) return ''
    if (part === 'template') {
      const rerender = `__VUE_HMR_RUNTIME__.rerender(${JSON.stringify(id)}, updated.render)`
      return `\nimport.meta.hot.accept((updated) => updated && ${rerender})\n`
    }
    if (!this.#edits.tracked.get(owner)?.keepsState) return ''
    // A module also runs again when something that it imports changes, and then it must remount.
    return `\nexport const _rerender_only = __VUE_HMR_RUNTIME__.CHANGED_FILE === ${JSON.stringify(owner)}\n`
  }

  /**
   * @param {HmrContext} context
   * @returns {Promise<ModuleNode[] | undefined>}
   */
  async update(context) {
    const { file, modules } = context
    this.#server.ws.send({ type: 'custom', event: 'file-changed', data: { file } })
    const importers = this.#waiting.get(file) ?? []
    this.#waiting.delete(file)
    const own = await this.#ownUpdate(context)
    if (own && !own.scriptChanged) return own.modules
    const dependents = this.#remount((tracked, filename) => filename !== file && tracked.dependencies.includes(file))
    dependents.push(...importers)
    if (own || dependents.length) return [...new Set([...(own?.modules ?? modules), ...dependents])]
  }

  /**
   * Vite starts no hot update for a file that appears or goes, though a type or an auto-import may come or go with it.
   * @param {string} file
   * @param {'create' | 'update' | 'delete'} event
   */
  async fileChanged(file, event) {
    if (event === 'delete') this.#edits.tracked.delete(file)
    const importers = await this.#autoImporters(file, event)
    // They must not run before Vite has the saved file's new module, so they join its update.
    if (event === 'update') return void (importers.length && this.#waiting.set(file, importers))
    const dependents = this.#remount(
      ({ dependencies, failed }) => dependencies.includes(file) || (failed && event === 'create'),
    )
    await Promise.all([...new Set([...dependents, ...importers])].map((module) => this.#server.reloadModule(module)))
  }

  /**
   * The modules whose auto-imports change with a file. They are invalidated, on the server's side too.
   * @param {string} file
   * @param {'create' | 'update' | 'delete'} event
   */
  async #autoImporters(file, event) {
    const { config, moduleGraph, ws } = this.#server
    const affected = await this.#core.project.auto?.fileChanged(file, event).catch(({ message }) => {
      config.logger.error(message)
      ws.send({ type: 'error', err: { message, stack: '', plugin: 'vue' } })
    })
    if (!affected) return []
    const scripts = affected.files.filter((user) => !this.#edits.tracked.has(user))
    const modules = [
      ...this.#remount(affected.includes),
      ...scripts.flatMap((script) => [...(moduleGraph.getModulesByFile(script) ?? [])]),
    ]
    for (const module of modules) moduleGraph.invalidateModule(module)
    return modules
  }

  /**
   * Marks components for a remount, and gives the modules that hold their code.
   * @param {IsAffected} isAffected
   */
  #remount(isAffected) {
    return this.#edits.remount(isAffected).flatMap((filename) => {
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
    const { project, registry } = this.#core
    const tracked = this.#edits.tracked.get(file)
    const main = modules.find(isMain)
    if (tracked?.running === undefined || !main) return void registry.forget(file)

    const saved = await read()
    const source = tracked.rewritten ? await this.#rewrittenSource(main, tracked) : saved
    const changes = source === undefined ? undefined : project.changes(this.#settings, file, tracked.running, source)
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
