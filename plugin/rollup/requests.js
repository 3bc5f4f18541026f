// The request protocol that Rollup, Rolldown and Vite share: decides whose request an id is, and answers it.
import { createFilter } from '../core/lazy.js'
import { Project } from '../core/project.js'
import { parseVueRequest } from '../core/request.js'
import { loadBlock, transformTemplate } from './blocks.js'
import { transformMain } from './main-module.js'
import { Registry } from './registry.js'
import { transformStyle } from './styles.js'

/** @import { Options, Patterns, VueQuery } from '../../index.js' */
/** @import { SourceMap } from '../../lib/compile.js' */
/** @import { Host } from '../core/host.js' */
/** @import { HotState } from '../vite/hot-state.js' */
/** @import { Corrections } from './meta.js' */

/**
 * @typedef {object} Output
 * @property {'main' | 'template' | 'style'} part
 * @property {string} code
 * @property {SourceMap | null} map
 * @property {Corrections} [corrections]
 * @property {string} [owner] The component's file.
 * @property {string} [source] The component's text, where its module requests blocks.
 * @property {string} [lang] The language of a main module's script.
 * @property {boolean} [scoped] Whether a style applies to its component alone.
 */

export class Requests {
  /**
   * Set by a bundler that sends hot updates.
   * @type {HotState | undefined}
   */
  hotState
  /**
   * Sees a component's text as the earlier plugins have left it.
   * @type {((filename: string, source: string) => void) | undefined}
   */
  onComponent
  /** Whether another Vue plugin compiles some of the build's components. */
  sharesBuild = false
  /** @type {{ path: (file: string) => boolean, id: (id: string) => boolean } | undefined} */
  #filter

  /** @param {Options} given */
  constructor(given) {
    this.project = new Project(given)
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
   * @returns {Output | undefined | Promise<Output | undefined>}
   */
  transform(host, id, code, ssr) {
    const { filename, query } = parseVueRequest(id)
    if (query.raw || query.url) return
    if (!query.vue) {
      if (!this.isComponent(filename, id)) return
      this.onComponent?.(filename, code)
      return transformMain(host, this, { filename, source: code, ssr })
    }
    if (!this.#isOwnBlock(filename, query)) return
    if (query.type === 'template') return transformTemplate(host, this, { filename, query, ssr }, code)
    if (query.type === 'style') return transformStyle(host, this, { filename, query, ssr }, code)
  }
}
