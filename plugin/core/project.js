// One plugin instance's options, its Vue, and the compilers for them.
import { availableParallelism } from 'node:os'
import { createCompiler, vueSupport } from '../../lib/compile.js'
import { require } from './lazy.js'
import { compilerOptions, fileOptions } from './native-options.js'
import { initialOptions } from './options.js'
import { summary } from './summary.js'
import { checkOptions, javaScriptTemplateOption } from './support.js'
import { checkVersion, installedVersion } from './versions.js'

/** @import { Options } from '../../index.js' */
/** @import { GlobalTypes } from '../../lib/boundary.js' */
/** @import { CompilerOptions, PluginCompiler } from '../../lib/compile.js' */
/** @import { AutoImports } from '../needs/imports/index.js' */
/** @import { Job } from './compile.js' */
/** @import { Host, Settings } from './host.js' */

/** A build has a few: for the client and the server, and for splitting a file. */
const MOST_COMPILERS = 8

/**
 * Whether two pieces of plain data are equal. It is quicker than comparing their JSON, as most parts are one object.
 * @param {any} left
 * @param {any} right
 * @returns {boolean}
 */
function isSame(left, right) {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right) return left === right
  for (const key in left) if (left[key] !== right[key] && !isSame(left[key], right[key])) return false
  return Object.keys(left).length === Object.keys(right).length
}

export class Project {
  /**
   * The project's Vue, if it has one.
   * @type {string | undefined}
   */
  vueVersion
  /**
   * Present once a build has started with `components` or `imports`.
   * @type {AutoImports | undefined}
   */
  autoImports
  /** A bundler keeps two cores busy by itself, and waiting for a third thread then only piles up its calls. */
  usesThreads = availableParallelism() > 2
  /** `vuelo verify` sets it, to compare the rest of the output with Vue's. */
  skipsCorrections = false
  /** The others are made from this one, and so share what it has read. */
  #first = createCompiler()
  /** @type {{ options: CompilerOptions, compiler: PluginCompiler }[]} */
  #compilers = []
  /** @type {GlobalTypes | undefined} */
  #globalTypes
  /** @type {Set<string>} */
  #announced = new Set()

  /** @param {Options} given */
  constructor(given) {
    this.options = initialOptions(given)
  }

  /**
   * Called before each build, and once for a dev server.
   * @param {Host} host
   * @returns {Promise<boolean>} Whether modules that did not change may compile differently from last time.
   */
  async start(host) {
    checkOptions(this.options, host.settings)
    const version = (this.vueVersion = installedVersion('vue', this.options.root))
    checkVersion('vue', version)
    const support = version && version !== this.options.verifiedVue ? vueSupport(version) : undefined
    if (support && !support.isCompared) {
      this.announceOnce(
        host,
        `Vuelo has not been compared with Vue ${version}, and compiles ordinary components as Vue ${support.followed} ` +
          'does. Run "npx vuelo verify src" to see what differs.',
      )
    }
    // No watcher reports on the time between two builds, nor on files that do not exist yet.
    this.invalidate()
    if (!this.options.components && !this.options.imports) return false
    /** @type {typeof import('../needs/imports/index.js')} */
    const { AutoImports } = require('../needs/imports/index.js')
    if (this.autoImports?.root !== this.options.root) this.autoImports = new AutoImports(this, host)
    return this.autoImports.start(host)
  }

  /**
   * @param {Host} host
   * @param {string} message
   */
  announceOnce(host, message) {
    if (!this.#announced.has(message)) host.announce(message)
    this.#announced.add(message)
  }

  /**
   * Gives the compiler global declarations that no tsconfig may lead to. The macros use them for a name that is not
   * found otherwise, in every component.
   * @param {GlobalTypes | undefined} declarations The text of a `.d.ts` file, and the absolute path that its imports
   *   and references start from. Nothing need be at that path.
   */
  setGlobalTypes(declarations) {
    if (isSame(declarations, this.#globalTypes)) return
    this.#globalTypes = declarations
    this.#compilers = []
  }

  /** @param {string} [file] One that was added, edited or removed. Without it, any may have been. */
  invalidate(file) {
    this.#first.invalidate(file)
  }

  /**
   * @param {Settings} settings
   * @param {Job} job
   */
  open(settings, job) {
    const { options } = this
    const needs = {
      customElements: !!options.template?.compilerOptions?.isCustomElement,
      transforms: !!javaScriptTemplateOption(options),
      imports: this.autoImports?.kindsFor(job),
      uncomparedVapor: this.vueVersion !== options.verifiedVue,
    }
    const [compiler, file] = [this.#compilerFor(settings, job.ssr, needs), fileOptions(options, settings, job)]
    // A dev server waits for one file, where a build has others to go on with. Only this thread's work can be timed.
    const waits = !job.looksAhead && (settings.serves || needs.imports)
    const staysHere = waits || summary || needs.customElements || needs.transforms
    return this.usesThreads && !staysHere ? compiler.openAsync(job.source, file) : compiler.open(job.source, file)
  }

  /**
   * A component's blocks and id, without compiling it.
   * @param {Settings} settings
   * @param {Job} job
   */
  split(settings, job) {
    return this.#compilerFor(settings, false).split(job.source, fileOptions(this.options, settings, job))
  }

  /**
   * @param {Settings} settings
   * @param {string} filename
   * @param {string} before
   * @param {string} after
   */
  changes(settings, filename, before, after) {
    const { customElement } = fileOptions(this.options, settings, { filename, source: after, ssr: false })
    return this.#compilerFor(settings, false).changes(before, after, { customElement })
  }

  /**
   * What a job is compiled with, for callers that compile by themselves.
   * @param {Settings} settings
   * @param {Job} job
   */
  optionsFor(settings, job) {
    const shared = this.#sharedOptions(settings, job.ssr)
    return { ...shared, globalTypes: this.#globalTypes, ...fileOptions(this.options, settings, job) }
  }

  /**
   * @param {Settings} settings
   * @param {boolean} ssr
   * @param {CompilerOptions['needs']} [needs]
   */
  #sharedOptions(settings, ssr, needs) {
    checkOptions(this.options, settings)
    const options = compilerOptions(this.options, settings, ssr)
    options.vue = this.vueVersion
    options.skipsCorrections = this.skipsCorrections
    options.needs = needs
    return options
  }

  /**
   * Other plugins edit the options at any time, so a compiler is looked up by what they say now.
   * @param {Settings} settings
   * @param {boolean} ssr
   * @param {CompilerOptions['needs']} [needs]
   */
  #compilerFor(settings, ssr, needs) {
    const options = this.#sharedOptions(settings, ssr, needs)
    for (const known of this.#compilers) if (isSame(options, known.options)) return known.compiler
    const compiler = this.#first.withOptions({
      ...options,
      globalTypes: this.#globalTypes,
    })
    this.#compilers = [{ options, compiler }, ...this.#compilers.slice(0, MOST_COMPILERS - 1)]
    return compiler
  }
}
