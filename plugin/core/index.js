// The plugin without a bundler: decides whose request an id is, and answers it through a host.
import { vueSupport } from '../../lib/compile.js'
import { loadBlock, transformTemplate } from './blocks.js'
import { createFilter } from './lazy.js'
import { transformMain } from './main-module.js'
import { initialOptions } from './options.js'
import { Project } from './project.js'
import { Registry } from './registry.js'
import { parseVueRequest } from './request.js'
import { transformStyle } from './styles.js'
import { checkOptions } from './support.js'
import { checkVersion, installedVersion } from './versions.js'

/** @import { Options, Patterns, VueQuery } from '../../index.js' */
/** @import { SourceMap } from '../../lib/compile.js' */
/** @import { Edits } from './edits.js' */
/** @import { Eventual } from './eventual.js' */
/** @import { Host } from './host.js' */

/**
 * @typedef {object} Output
 * @property {'main' | 'template' | 'style'} part
 * @property {string} code
 * @property {SourceMap | null} map
 * @property {string} id The component's id.
 * @property {string} [owner] The component's file.
 * @property {string} [source] The component's text, where its module requests blocks.
 * @property {string} [lang] The language of a main module's script.
 * @property {boolean} [scoped] Whether a style applies to its component alone.
 */

export class Core {
  /**
   * Set by a bundler that sends hot updates.
   * @type {Edits | undefined}
   */
  edits
  /** Whether another Vue plugin compiles some of the build's components. */
  sharesBuild = false
  /** @type {{ path: (file: string) => boolean, id: (id: string) => boolean } | undefined} */
  #filter
  /** @type {string | undefined} */
  #announcedVue

  /** @param {Options} given */
  constructor(given) {
    this.project = new Project(initialOptions(given))
    this.registry = new Registry(this.project)
    /** @type {{ include?: Patterns, exclude?: Patterns }} */
    this.patterns = { include: given.include ?? /\.vue$/, exclude: given.exclude }
  }

  /**
   * @param {'include' | 'exclude'} name
   * @param {Patterns | undefined} value
   */
  setPatterns(name, value) {
    this.patterns[name] = value
    this.#filter = undefined
  }

  /**
   * `include` is about the file. `exclude` may name the file, or a query as in `/\?meta/`.
   * @param {string} filename
   * @param {string} [id]
   */
  isComponent(filename, id = filename) {
    const { include, exclude } = this.patterns
    this.#filter ??= { path: createFilter(include, exclude), id: createFilter(/^/, exclude) }
    return this.#filter.path(filename) && (id === filename || this.#filter.id(id))
  }

  /**
   * @param {string} filename
   * @param {VueQuery} query
   */
  #isOwnBlock(filename, query) {
    if (!query.vue || !this.sharesBuild) return !!query.vue
    return query.src ? !!this.registry.ownerOf(filename, query) : this.isComponent(filename)
  }

  /** @param {Host} host */
  #announceUncomparedVue(host) {
    const found = this.project.vueVersion
    if (!found || found === this.#announcedVue) return
    this.#announcedVue = found
    const { isCompared, followed } = vueSupport(found)
    if (isCompared || found === this.project.options.verifiedVue) return
    host.announce(
      `Vuelo has not been compared with Vue ${found}, and compiles ordinary components as Vue ${followed} does. ` +
        'Run "npx vuelo verify src" to see what differs.',
    )
  }

  /**
   * Called before each build, and once for a dev server.
   * @param {Host} host
   * @returns {Promise<boolean>} Whether modules that did not change may compile differently from last time.
   */
  async start(host) {
    checkOptions(this.project.options, host.settings)
    this.project.vueVersion = installedVersion('vue', this.project.options.root)
    checkVersion('vue', this.project.vueVersion)
    this.#announceUncomparedVue(host)
    // No watcher reports on the time between two builds, nor on files that do not exist yet.
    this.project.invalidate()
    if (!this.project.options.components && !this.project.options.imports) return false
    const { AutoImports } = await import('./auto/index.js')
    this.project.auto ??= new AutoImports(this.project, host)
    return this.project.auto.start(host)
  }

  /** @param {string} file One that was added, edited or removed. */
  invalidate(file) {
    this.project.invalidate(file)
  }

  /**
   * The text behind a block's request.
   * @param {Host} host
   * @param {string} id
   * @param {boolean} ssr
   */
  load(host, id, ssr) {
    const { filename, query } = parseVueRequest(id)
    return this.#isOwnBlock(filename, query) ? loadBlock(host, this, { filename, query, ssr }) : undefined
  }

  /**
   * Nothing, where the module is not this plugin's to change.
   * @param {Host} host
   * @param {string} id
   * @param {string} code
   * @param {boolean} ssr
   * @returns {Eventual<Output | undefined>}
   */
  transform(host, id, code, ssr) {
    const { filename, query } = parseVueRequest(id)
    if (query.raw || query.url) return
    if (!query.vue) {
      return this.isComponent(filename, id) ? transformMain(host, this, { filename, source: code, ssr }) : undefined
    }
    if (!this.#isOwnBlock(filename, query)) return
    if (query.type === 'template') return transformTemplate(host, this, { filename, query, ssr }, code)
    if (query.type === 'style') return transformStyle(host, this, { filename, query, ssr }, code)
  }
}
