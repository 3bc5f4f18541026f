// One plugin instance's compilers, and the call that compiles a component with today's options.
import { availableParallelism } from 'node:os'
import { createCompiler, vueSupport } from '../../lib/compile.js'
import { CustomElements } from './custom-elements.js'
import { require } from './lazy.js'
import { assetUrlOptions, compilerOptions, customComponentId } from './native-options.js'
import { isSameData } from './same-data.js'
import { Steps } from './steps.js'
import { summary } from './summary.js'
import { checkOptions, javaScriptTemplateOption } from './support.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { CompileResult, CompilerOptions, FileOptions, HostCompiler } from '../../lib/compile.js' */
/** @import { AutoImports } from './auto/index.js' */
/** @import { Eventual } from './eventual.js' */
/** @import { ForeignVapor } from './foreign-vapor.js' */
/** @import { Host, Settings } from './host.js' */
/** @import { Transforms } from './transforms.js' */

/**
 * @typedef {object} Job
 * @property {string} filename
 * @property {string} source
 * @property {boolean} ssr
 * @property {FileOptions['part']} [part]
 * @property {FileOptions['webpack']} [webpack] What webpack's requests are made of.
 * @property {string} [html] What stands in for the template block.
 * @property {FileOptions['autoImport']} [autoImport]
 * @property {string} [templateFile] The template's `src` file.
 */
/** @typedef {Parameters<typeof compilerOptions>[2]} Target */

/** For work that prints no code. */
const ANY_TARGET = { ssr: false, sourceMap: false, assetUrls: {} }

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
  auto
  /**
   * Whether a build compiles off the main thread. A bundler keeps two cores busy by itself, and waiting for a third
   * thread then only piles up its calls, whose objects outlive V8's young generation.
   */
  usesThreads = availableParallelism() > 2
  customElements = new CustomElements()
  /** The others are made from this one, and so share what it has read. */
  #first = createCompiler()
  /** @type {Map<string, HostCompiler>} */
  #compilers = new Map()
  /** @type {{ options: CompilerOptions, compiler: HostCompiler } | undefined} */
  #latest
  /** @type {CompilerOptions['components']} */
  #components
  /** @type {{ version?: string, isVaporUncompared?: boolean }} */
  #support = {}
  /** @type {ForeignVapor | undefined} */
  #vapor
  /** @type {Transforms | undefined} */
  #transforms

  /** @param {ResolvedOptions} options */
  constructor(options) {
    this.options = options
  }

  /**
   * @param {CompilerOptions['components']} components
   * @returns {boolean} Whether they differ from before.
   */
  setComponents(components) {
    if (JSON.stringify(components) === JSON.stringify(this.#components)) return false
    this.#components = components
    this.#compilers.clear()
    this.#latest = undefined
    return true
  }

  /** @param {string} [file] One that was added, edited or removed. Without it, any may have been. */
  invalidate(file) {
    this.#first.invalidate(file)
  }

  /**
   * A component's blocks and id, without compiling it.
   * @param {Settings} settings
   * @param {string} filename
   * @param {string} source
   */
  split(settings, filename, source) {
    const id = customComponentId(this.options, filename, source)
    return this.compilerFor(settings, ANY_TARGET).compile(source, { filename, id, part: 'blocks' })
  }

  /**
   * @param {Settings} settings
   * @param {string} filename
   * @param {string} before
   * @param {string} after
   */
  changes(settings, filename, before, after) {
    const customElement = this.customElements.isFile(this.options, filename)
    return this.compilerFor(settings, ANY_TARGET).changes(before, after, { customElement })
  }

  /**
   * @param {Host} host
   * @param {Job} job
   * @returns {Eventual<CompileResult>}
   */
  compile(host, job) {
    return this.auto ? this.auto.compile(job, (offered) => this.#compile(host, offered)) : this.#compile(host, job)
  }

  /**
   * What a job is compiled with, for callers that compile by themselves.
   * @param {Settings} settings
   * @param {Job} job
   */
  optionsFor(settings, job) {
    const target = this.targetOf(settings, job)
    return {
      ...this.#sharedOptions(settings, target),
      components: this.#components,
      ...this.fileOptionsOf(target, job),
      customElements: this.customElements.tagsIn(this.options, job.source, job.html),
    }
  }

  /**
   * Those that are the same in each run of a job.
   * @param {Target} target
   * @param {Job} job
   */
  fileOptionsOf({ assetUrls }, { filename, source }) {
    const id = customComponentId(this.options, filename, source)
    const customElement = this.customElements.isFile(this.options, filename)
    return { filename, id, customElement, assetBase: assetUrls.base ?? undefined }
  }

  /**
   * @param {Settings} settings
   * @param {Job} job
   * @returns {Target}
   */
  targetOf(settings, { ssr, filename, templateFile = filename }) {
    return { ssr, sourceMap: settings.sourceMap, assetUrls: assetUrlOptions(this.options, settings, templateFile) }
  }

  /**
   * @param {Host} host
   * @param {Job} job
   */
  #compile(host, job) {
    const steps = new Steps(this, host, job)
    summary?.compiled(job.filename, this.options.root, host.settings.serves)
    return this.#mayBeForeignVapor(job) ? this.#compileVapor(host, job, steps) : this.#compileNatively(host, job, steps)
  }

  /**
   * A quick test, which most components on most versions fail.
   * @param {Job} job
   */
  #mayBeForeignVapor({ source }) {
    const version = this.vueVersion
    if (!version || version === this.options.verifiedVue) return false
    if (this.#support.version !== version) {
      const { hasVapor, isVaporCompared } = vueSupport(version)
      this.#support = { version, isVaporUncompared: hasVapor && !isVaporCompared }
    }
    return this.#support.isVaporUncompared && (this.options.features?.vapor || source.includes('vapor'))
  }

  /**
   * @param {Host} host
   * @param {Job} job
   * @param {Steps} steps
   */
  async #compileVapor(host, job, steps) {
    this.#vapor ??= /** @type {ForeignVapor} */ (new (require('./foreign-vapor.js').ForeignVapor)())
    return (await this.#vapor.compile(host, this.options, job, steps)) ?? this.#compileNatively(host, job, steps)
  }

  /**
   * @param {Host} host
   * @param {Job} job
   * @param {Steps} steps
   */
  #compileNatively(host, job, steps) {
    if (!javaScriptTemplateOption(this.options)) return steps.runAll()
    this.#transforms ??= /** @type {Transforms} */ (new (require('./transforms.js').Transforms)())
    return this.#transforms.compile(host, this.options, job, steps)
  }

  /**
   * @param {Settings} settings
   * @param {Target} target
   */
  #sharedOptions(settings, target) {
    checkOptions(this.options, settings)
    const options = compilerOptions(this.options, settings, target)
    options.vue = this.vueVersion
    return options
  }

  /**
   * Other plugins edit the options at any time, so a compiler is looked up by what they say now.
   * @param {Settings} settings
   * @param {Target} target
   */
  compilerFor(settings, target) {
    const options = this.#sharedOptions(settings, target)
    // A dev server compares each block with the one before an edit.
    options.omitsBlocks = !settings.serves
    if (this.#latest && isSameData(options, this.#latest.options)) return this.#latest.compiler
    const key = JSON.stringify(options)
    const compiler = this.#compilers.get(key) ?? this.#first.withOptions({ ...options, components: this.#components })
    this.#compilers.set(key, compiler)
    // The aliases never change, so the list itself is kept, which spares comparing its entries.
    this.#latest = { options: { ...JSON.parse(key), aliases: options.aliases }, compiler }
    return compiler
  }
}
