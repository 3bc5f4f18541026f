// What a block's request needs to know about the component that owns the block.
import { report } from '../core/diagnostics.js'
import { parseVueRequest } from '../core/request.js'
import { correctionsOf } from './meta.js'

/** @import { VueQuery } from '../../index.js' */
/** @import { SourcesNeed } from '../../lib/boundary.js' */
/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Job } from '../core/compile.js' */
/** @import { Host, Module } from '../core/host.js' */
/** @import { Project } from '../core/project.js' */
/** @import { Corrections } from './meta.js' */

/**
 * @typedef {Pick<CompileResult, 'id' | 'template' | 'styles' | 'customBlocks'>
 *   & { filename: string, source: string, script?: { module: Module, corrections: Corrections, ssr: boolean } }}
 *   Component
 *   `script` was compiled with the main module, and waits for its request.
 */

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
  /**
   * The files that are some block's `src`.
   * @type {Set<string>}
   */
  sources = new Set()
  #project

  /** @param {Project} project */
  constructor(project) {
    this.#project = project
  }

  /**
   * @param {Job} job
   * @param {CompileResult} result
   */
  remember({ filename, source, ssr }, result) {
    const { id, template, styles, customBlocks, scriptModule: module } = result
    const script = module && { module, corrections: correctionsOf(result), ssr }
    const component = { filename, source, id, template, styles, customBlocks, script }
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
   * Ties each `src` file to the component.
   * @param {Host} host
   * @param {string} filename
   * @param {SourcesNeed} need
   * @returns {Promise<string[]>} The types of the blocks whose module another component has taken.
   */
  async linkSources(host, filename, { id, sources }) {
    const taken = []
    for (const { type, src, isScoped, isExclusive } of sources) {
      const file = parseVueRequest((await host.resolve(src, filename)) ?? src).filename
      const isTaken = isExclusive && (this.#owners.get(`${file}?true`) ?? filename) !== filename
      this.sources.add(file)
      if (isTaken) taken.push(type)
      this.#owners.set(`${file}?${isScoped || isTaken ? id : true}`, filename)
    }
    return taken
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
   * @returns {Promise<Component>}
   */
  async component(host, filename, ssr) {
    const { client, server } = this.#components
    const known = (ssr ? server : client).get(filename) ?? (ssr ? client : server).get(filename)
    const compiled = host.sourceOf?.(filename)
    if (known && (compiled ?? known.source) === known.source) return known
    const job = { filename, source: compiled ?? (await host.read(filename)), ssr }
    const result = this.#project.split(host.settings, job)
    report(host, filename, result)
    return this.remember(job, result)
  }
}
