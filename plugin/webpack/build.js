// What the loaders keep from module to module, for one compiler and one set of options.
import fs from 'node:fs'
import path from 'node:path'
import { Project } from '../core/project.js'
import { isProduction, LoaderHost } from './host.js'
import { coreOptions } from './options.js'

/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Context } from './host.js' */
/** @import { Versions } from './hot-versions.js' */
/** @import { LoaderOptions } from './options.js' */
/**
 * @typedef {object} Setup
 * @property {number} run The number of the current one.
 * @property {boolean} namesBlocks Blocks are requested as `App.vue.css!=!…`, and not as `App.vue?…`.
 */

/**
 * The compilers that have the plugin.
 * @type {WeakMap<object, Setup>}
 */
export const setups = new WeakMap()

/** @type {WeakMap<object, Map<unknown, Build>>} */
const builds = new WeakMap()

export class Build {
  /** @type {Versions} */
  versions = new Map()
  /**
   * The components of this run whose script is a module of its own, until that is requested.
   * @type {Map<string, { source: string, result: CompileResult }>}
   */
  withScripts = new Map()
  /**
   * The components of this run that have a template to compile, as earlier loaders left them. The key is the
   * template's folder and query or, for a `src`, the component's file.
   * @type {Map<string, { filename: string, source: string }>}
   */
  withTemplates = new Map()
  /** @type {number | undefined} */
  #run
  /** @type {Promise<unknown> | undefined} */
  #started
  /** @type {{ tsconfig: string } | undefined} */
  #typescript

  /**
   * @param {Context} context
   * @param {LoaderOptions} options
   * @param {Setup | undefined} setup Unknown on another thread.
   */
  constructor(context, options, setup) {
    const root = context.rootContext
    this.setup = setup
    this.options = options
    this.isProduction = isProduction(context)
    this.project = new Project(coreOptions(this.options, { root, isProduction: this.isProduction }))
    this.project.options.root = root
    this.namesBlocks = setup?.namesBlocks ?? !!this.options.experimentalInlineMatchResource
    this.isServer = this.options.isServerBuild ?? context.target === 'node'
    this.isHot = !this.isServer && !this.isProduction && this.options.hotReload !== false
  }

  /** @param {Context} context */
  async hostFor(context) {
    // On another thread, every module may belong to a new run.
    const run = this.setup?.run
    if (run === undefined || run !== this.#run) {
      // As for ts-loader, the project's tsconfig applies whether or not it names `.vue` files.
      const tsconfig = path.join(context.rootContext, 'tsconfig.json')
      this.#typescript = fs.existsSync(tsconfig) ? { tsconfig } : undefined
      this.#started = this.project.start(new LoaderHost(context))
      this.#run = run
      this.withScripts.clear()
      if (this.setup) this.withTemplates.clear()
    }
    await this.#started
    return new LoaderHost(context, this.#typescript, this.options.projectAliases)
  }
}

/**
 * @param {Context} context
 * @param {Context['loaders'][number]} [loader] The one whose options count.
 */
export async function enter(context, loader = context.loaders[context.loaderIndex]) {
  // thread-loader's workers have a stand-in for the compiler, and a new one for each module.
  const compiler = 'thread-loader' in context ? undefined : (context._compiler?.root ?? context._compiler)
  if (compiler && !setups.has(compiler)) {
    throw new Error("Vuelo's loader needs its plugin. Add `new VueLoaderPlugin()` from 'vuelo/webpack' to `plugins`.")
  }
  const known = builds.get(compiler ?? setups) ?? new Map()
  builds.set(compiler ?? setups, known)
  // A worker serves every compiler of the process, and gets a new copy of the options with each module.
  const { mode, rootContext, target } = context
  const options = loader.options && typeof loader.options === 'object' ? loader.options : context.getOptions()
  const key = compiler ? loader.options : JSON.stringify([loader.options, mode, rootContext, target])
  /** @type {Build} */
  const build = known.get(key) ?? new Build(context, options, compiler && setups.get(compiler))
  known.set(key, build)
  return { build, host: await build.hostFor(context) }
}
