// What the loader keeps from module to module, for one compiler and one set of options.
import fs from 'node:fs'
import path from 'node:path'
import { webpackAliases } from '../core/aliases.js'
import { Project } from '../core/project.js'
import { isProduction, LoaderHost } from './host.js'
import { coreOptions } from './options.js'

/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Context } from './host.js' */
/** @import { Versions } from './hot-versions.js' */

/**
 * The compilers that have the plugin, and the number of each one's current run.
 * @type {WeakMap<object, number>}
 */
export const runs = new WeakMap()

/** @type {WeakMap<object, Map<string, Build>>} */
const builds = new WeakMap()

class Build {
  /** @type {Versions} */
  versions = new Map()
  /**
   * The components of this run whose script is a module of its own, until that is requested.
   * @type {Map<string, { source: string, result: CompileResult }>}
   */
  withScripts = new Map()
  /** @type {number | undefined} */
  #run
  /** @type {Promise<unknown> | undefined} */
  #started
  /** @type {{ tsconfig: string } | undefined} */
  #typescript

  /** @param {Context} context */
  constructor(context) {
    const root = context.rootContext
    this.options = context.getOptions()
    this.project = new Project(coreOptions(this.options, { root, isProduction: isProduction(context) }))
    this.project.options.root = root
    this.aliases = webpackAliases(context._compiler?.options?.resolve?.alias)
    this.isServer = this.options.isServerBuild ?? context.target === 'node'
    this.isHot = !this.isServer && !isProduction(context) && this.options.hotReload !== false
  }

  /**
   * @param {Context} context
   * @param {number | undefined} run Unknown on another thread, where every module may belong to a new one.
   */
  async hostFor(context, run) {
    if (run === undefined || run !== this.#run) {
      // As for ts-loader, the project's tsconfig applies whether or not it names `.vue` files.
      const tsconfig = path.join(context.rootContext, 'tsconfig.json')
      this.#typescript = fs.existsSync(tsconfig) ? { tsconfig } : undefined
      this.#started = this.project.start(new LoaderHost(context))
      this.#run = run
      this.withScripts.clear()
    }
    await this.#started
    return new LoaderHost(context, this.#typescript, this.aliases)
  }
}

/** @param {Context} context */
export async function enter(context) {
  // thread-loader's workers have a stand-in for the compiler, and a new one for each module.
  const compiler = 'thread-loader' in context ? undefined : (context._compiler?.root ?? context._compiler)
  if (compiler && !runs.has(compiler)) {
    throw new Error("Vuelo's loader needs its plugin. Add `new VueLoaderPlugin()` from 'vuelo/webpack' to `plugins`.")
  }
  const known = builds.get(compiler ?? runs) ?? new Map()
  builds.set(compiler ?? runs, known)
  const key = context.loaders[context.loaderIndex].request
  /** @type {Build} */
  const build = known.get(key) ?? new Build(context)
  known.set(key, build)
  return { build, host: await build.hostFor(context, compiler && runs.get(compiler)) }
}
