// Chooses the smallest hot update for each saved file.
import { require } from '../core/lazy.js'
import { acceptsHotUpdates } from '../core/native-options.js'
import { Dependents } from './dependents.js'
import { viteSettings } from './host.js'
import { HAS_RUN, pageCode, STYLES, UPDATED, updateFooter } from './hot-client.js'
import { HotState } from './hot-state.js'
import {
  allModules,
  browserGraph,
  browserMain,
  browserModules,
  expireParts,
  isBlock,
  isMain,
  queryOf,
} from './modules.js'
import { isStyle, styleOrder } from './style-order.js'
import { UnusedStyles } from './unused-styles.js'

/** @import { EnvironmentModuleNode, HmrContext, ModuleNode, ViteDevServer } from 'vite' */
/** @import { Output, Requests } from '../rollup/requests.js' */
/** @import { IndexUpdates } from './index-updates.js' */

/**
 * Keeps a block's module out of hot updates until something imports it again. Vite passes over a module that it has not
 * analysed, but still gives it a new URL.
 * @param {{ isSelfAccepting?: boolean }} module
 */
const retire = (module) => void (module.isSelfAccepting = undefined)

export class HotUpdates {
  #requests
  #state
  #server
  #unusedStyles
  #dependents
  /** @type {IndexUpdates | undefined} */
  #index

  /**
   * @param {Requests} requests
   * @param {ViteDevServer} server
   */
  constructor(requests, server) {
    this.#requests = requests
    this.#state = requests.hotState = new HotState(requests.project, (file) => this.#expireBlocks(file))
    this.#server = server
    this.#dependents = new Dependents(requests.project, this.#state, server)
    this.#unusedStyles = new UnusedStyles(
      () => browserGraph(server),
      (file) => requests.isComponent(file),
    )
    // The watcher reports no file that came between the first scan and now.
    server.watcher.once('ready', () => this.#indexUpdates())
    server.ws.on(HAS_RUN, (report) => {
      const running = this.#state.running(report?.file)
      if (running?.isBehind && running.serial === report.serial) running.catchUp()
    })
    server.ws.on(UPDATED, (report, client) => {
      if (!Array.isArray(report?.urls)) return
      const unused = this.#unusedStyles.sweep()
      /** @type {(url: string) => EnvironmentModuleNode | []} */
      const moduleAt = (url) => browserGraph(server).urlToModuleMap.get(url) ?? []
      const updated = /** @type {string[]} */ (report.urls).flatMap(moduleAt).filter((module) => !isStyle(module))
      client.send(STYLES, { serial: report.serial, unused, orders: updated.map(styleOrder) })
    })
  }

  get #settings() {
    return viteSettings(this.#requests.project.options, this.#server.config)
  }

  /**
   * The code with which a main module that is sent as an update reports back.
   * @param {Output} output
   * @param {boolean} ssr
   */
  footer({ part, owner = '' }, ssr) {
    if (part !== 'main' || !acceptsHotUpdates(this.#requests.project.options, this.#settings, ssr)) return ''
    const running = this.#state.running(owner)
    if (!running?.isBehind) return ''
    return updateFooter(owner, running.serial, this.#state.changes(this.#settings, owner, running))
  }

  /**
   * The code that a page runs once. It goes into the helper that every component imports.
   * @param {boolean} ssr
   */
  pageCode(ssr) {
    return acceptsHotUpdates(this.#requests.project.options, this.#settings, ssr)
      ? pageCode(this.#server.config.base)
      : ''
  }

  /**
   * @param {HmrContext} context
   * @returns {Promise<ModuleNode[] | undefined>}
   */
  async update(context) {
    const { file, modules } = context
    this.#announce(file)
    const own = await this.#ownUpdate(context)
    if (own && !own.scriptChanged) return own.modules
    const dependents = this.#dependents.remountReadersOf(file)
    if (own || dependents.length) return [...new Set([...(own?.modules ?? modules), ...dependents])]
  }

  /** @param {string} file */
  #announce(file) {
    if (this.#settings.hot) this.#server.ws.send({ type: 'custom', event: 'file-changed', data: { file } })
  }

  /**
   * Vite does not call `update` for a file that appears or goes, nor for any file where hot updates are off.
   * @param {string} file
   * @param {'create' | 'update' | 'delete'} event
   */
  async fileChanged(file, event) {
    const { hot } = this.#settings
    if (hot) this.#unusedStyles.noteImports()
    if (event !== 'update' || !this.#state.running(file)) this.#requests.registry.forget(file)
    if (event !== 'update') this.#announce(file)
    if (event === 'delete') this.#removed(file)
    await this.#indexUpdates()?.fileChanged(file, event)
    if (event === 'update' && hot) return
    if (event === 'create') await this.#restored(file)
    await this.#dependents.reload(this.#dependents.remountReadersOf(file))
    if (event !== 'update') this.#dependents.lookAtTypesSoon()
  }

  /** @param {string} file */
  #removed(file) {
    if (!this.#state.tracked.delete(file)) return
    const blocks = browserModules(this.#server, file).filter(isBlock)
    for (const block of blocks) retire(block)
    if (this.#settings.hot) this.#server.ws.send({ type: 'prune', paths: blocks.map(({ url }) => url) })
  }

  /**
   * Vite is about to send every module that it knows for the file, whatever blocks the file now has.
   * @param {string} file
   */
  async #restored(file) {
    if (!this.#requests.isComponent(file)) return
    this.#server.moduleGraph.onFileChange(file)
    const main = browserMain(this.#server, file)
    if (!main || !this.#settings.hot) return
    await this.#preview(file, main.url)
    this.#dependents.remount((_, filename) => filename === file)
  }

  #indexUpdates() {
    const { autoImports } = this.#requests.project
    if (!autoImports) return
    /** @type {typeof import('./index-updates.js')} */
    const { IndexUpdates } = require('../vite/index-updates.js')
    return (this.#index ??= new IndexUpdates(autoImports, this.#server, this.#dependents))
  }

  /**
   * An earlier plugin has begun to rewrite a file, perhaps in blocks that the update left out. The main module is being
   * transformed, so it imports them afresh.
   * @param {string} file
   */
  #expireBlocks(file) {
    const modules = allModules(this.#server, file)
    for (const block of modules.filter(isBlock)) {
      this.#server.moduleGraph.invalidateModule(block, new Set(modules.filter(isMain)), Date.now(), true)
    }
  }

  /**
   * Nothing, where the file is not a component that a browser runs.
   * @param {HmrContext} context
   */
  async #ownUpdate({ file, modules, read }) {
    const running = this.#state.running(file)
    const url = browserMain(this.#server, file)?.url
    const mains = modules.filter(isMain)
    if (!running || !url) return void expireParts(this.#server, mains)

    // This waits for an editor that empties the file before it writes.
    const text = await read()
    const { id } = running.latest
    const { project, registry } = this.#requests
    const mayAssume =
      !project.options.features?.componentIdGenerator && !modules.some((module) => queryOf(module).type === 'template')
    running.save(text, mayAssume ? (before, after) => project.changes(this.#settings, file, before, after) : undefined)
    // A preview takes as long as the request that follows it.
    if (running.isAssumed) {
      registry.forgetServer(file)
    } else if (!(await this.#preview(file, url))) {
      running.send()
      return { modules: modules.filter((module) => !isBlock(module)), scriptChanged: true }
    }
    // Vue finds a component's instances by its id, which `componentIdGenerator` may make from the text.
    if (id && id !== running.latest.id) this.#server.ws.send({ type: 'full-reload' })

    const dropped = browserModules(this.#server, file).filter((module) => isBlock(module) && !module.importers.size)
    for (const block of dropped) retire(block)
    /** @param {ModuleNode} module */
    const isDropped = (module) => dropped.some((block) => block.id === module.id)
    const hasTemplateModule = modules.some((module) => queryOf(module).type === 'template' && !isDropped(module))
    const changes = this.#state.changes(this.#settings, file, running)
    const { isBehind } = running
    const sendsMain = isBehind || changes.remount || changes.imports || (changes.template && !hasTemplateModule)
    const affected = modules.filter((module) => {
      if (isMain(module)) return sendsMain
      const { vue, type, index = -1 } = queryOf(module)
      // Such as `?raw` imports, and the stylesheets that Tailwind builds from the file.
      if (!vue || !type || isDropped(module)) return true
      if (type === 'script') return false
      if (type === 'template') return changes.template && !sendsMain
      return isBehind || (type === 'style' ? changes.styles : changes.customBlocks).includes(index)
    })
    const importers = mains.flatMap((main) => [...main.importers])
    if (sendsMain) {
      running.send()
      expireParts(this.#server, mains)
    } else {
      running.catchUp()
      if (changes.template) affected.push(...importers.filter(isStyle))
    }
    // An importer's own update may have failed on this file's error.
    affected.push(...importers.filter((parent) => isMain(parent) && this.#state.running(parent.file ?? '')?.isBehind))
    return { modules: affected, scriptChanged: changes.script || isBehind }
  }

  /**
   * Only the earlier plugins know what they make of the saved text, so it goes through them. That also tells Vite which
   * blocks the component now imports.
   * @param {string} file
   * @param {string} url
   * @returns {Promise<boolean>} False on an error, which the browser's own request will meet too, and show.
   */
  async #preview(file, url) {
    this.#requests.registry.forgetServer(file)
    this.#state.previewed.add(file)
    try {
      return !!(await this.#server.transformRequest(url))
    } catch {
      return false
    } finally {
      this.#state.previewed.delete(file)
    }
  }
}
