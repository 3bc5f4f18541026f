// What a block's request needs to know about the component that owns the block.
import { report } from './diagnostics.js'
import { andThen } from './eventual.js'
import { parseVueRequest } from './request.js'

/** @import { VueQuery } from '../../index.js' */
/** @import { Block, CompileResult } from '../../lib/compile.js' */
/** @import { Eventual } from './eventual.js' */
/** @import { Host } from './host.js' */
/** @import { Project } from './project.js' */

/**
 * @typedef {Pick<CompileResult, 'id' | 'template' | 'styles' | 'customBlocks'>
 *   & { filename: string, source: string }} Component
 */

/**
 * @param {Block | undefined} block
 * @returns {block is Block}
 */
const hasSource = (block) => typeof block?.attrs.src === 'string'

export class Registry {
  /**
   * Earlier plugins may hand over different text for the server.
   * @type {Record<'client' | 'server', Map<string, Component>>}
   */
  #components = { client: new Map(), server: new Map() }
  /**
   * The component behind each `src` request.
   * @type {Map<string, string>}
   */
  #owners = new Map()
  #project

  /** @param {Project} project */
  constructor(project) {
    this.#project = project
  }

  /**
   * @param {{ filename: string, source: string, ssr: boolean }} job
   * @param {CompileResult} result
   */
  remember({ filename, source, ssr }, { id, template, styles, customBlocks }) {
    const component = { filename, source, id, template, styles, customBlocks }
    this.#components[ssr ? 'server' : 'client'].set(filename, component)
    return component
  }

  /** @param {string} filename */
  forget(filename) {
    this.#components.client.delete(filename)
    this.forgetServer(filename)
  }

  /** @param {string} filename */
  forgetServer(filename) {
    this.#components.server.delete(filename)
  }

  /**
   * Ties each `src` file to the component, and gives the component's code.
   * @param {Host} host
   * @param {string} filename
   * @param {CompileResult} result
   * @returns {Eventual<string>}
   */
  linkSources(host, filename, result) {
    const { code, template, script, styles, customBlocks } = result
    const external = [template, script, ...styles, ...customBlocks].filter(hasSource)
    return external.length ? this.#link(host, filename, result, external) : code
  }

  /**
   * @param {Host} host
   * @param {string} filename
   * @param {CompileResult} result
   * @param {Block[]} external
   */
  async #link(host, filename, { code, id, template, script, styles }, external) {
    const hasScoped = styles.some((style) => style.attrs.scoped)
    for (const block of external) {
      const src = String(block.attrs.src)
      const file = parseVueRequest((await host.resolve(src, filename)) ?? src).filename
      const isScoped = block === template ? hasScoped : block.type === 'style' && block.attrs.scoped
      // A template is compiled with its component's bindings, and a script's export is given its render function.
      const isExclusive = !isScoped && template && (block === template || block === script)
      const isTaken = isExclusive && (this.#owners.get(`${file}?true`) ?? filename) !== filename
      if (isTaken) code = code.replaceAll(`?vue&type=${block.type}&src=true`, `?vue&type=${block.type}&src=${id}`)
      this.#owners.set(`${file}?${isScoped || isTaken ? id : true}`, filename)
    }
    return code
  }

  /**
   * The file of the component that asked for a `src` block.
   * @param {string} filename
   * @param {VueQuery} query
   */
  ownerOf(filename, query) {
    return this.#owners.get(`${filename}?${query.src}`)
  }

  /**
   * A block may be requested before its component, which is then read from disk.
   * @param {Host} host
   * @param {string} filename
   * @param {boolean} ssr
   * @returns {Eventual<Component>}
   */
  component(host, filename, ssr) {
    const { client, server } = this.#components
    const known = (ssr ? server : client).get(filename) ?? (ssr ? client : server).get(filename)
    const compiled = host.sourceOf?.(filename)
    if (known && (compiled ?? known.source) === known.source) return known
    return andThen(compiled ?? host.read(filename), (source) => this.#split(host, { filename, source, ssr }))
  }

  /**
   * @param {Host} host
   * @param {{ filename: string, source: string, ssr: boolean }} job
   */
  #split(host, job) {
    const { filename, source } = job
    const result = this.#project.split(host.settings, filename, source)
    report(host, filename, result)
    return this.remember(job, result)
  }
}
