// One plugin instance's compilers, and the call that compiles a component with today's options.
import { availableParallelism } from 'node:os'
import { createCompiler, listTags, vueSupport } from '../../lib/compile.js'
import { andThen } from './eventual.js'
import { createFilter, require } from './lazy.js'
import { assetUrlOptions, compilerOptions, customComponentId, inlinesTemplates } from './native-options.js'
import { atTemplateStart, templateLanguage, toHtml } from './preprocess.js'
import { isSameData } from './same-data.js'
import { summary, timed } from './summary.js'
import { checkOptions, javaScriptTemplateOption } from './support.js'

/** @import { Patterns, ResolvedOptions } from '../../index.js' */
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
/**
 * One native compile of a job.
 * @callback Run
 * @param {string | undefined} html
 * @param {FileOptions['part']} part
 * @param {Pick<FileOptions, 'render' | 'edits' | 'compiledScript'>} [template] What users' transforms, or Vue's own
 *   compiler, have made of the template.
 * @returns {Eventual<CompileResult>}
 */
/**
 * The means to compile one job, in as many runs as it takes.
 * @typedef {object} Steps
 * @property {Run} run
 * @property {(...step: Parameters<Run>) => CompileResult} runNow
 * @property {(first: CompileResult) => string | undefined} html What stands in for the template.
 * @property {(first: CompileResult) => boolean} isInline Whether the template goes into `setup`.
 * @property {Parameters<typeof compilerOptions>[2]} target
 */

/** For work that prints no code. */
const ANY_TARGET = { ssr: false, sourceMap: false, assetUrls: {} }

/**
 * @param {Job} job
 * @param {Steps} steps
 */
function compileWithoutTransforms(job, steps) {
  return andThen(steps.run(job.html, job.part), (first) => {
    const html = steps.html(first)
    return html === job.html ? first : andThen(steps.run(html, job.part), atTemplateStart)
  })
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
  auto
  /**
   * Whether a build compiles off the main thread. A bundler keeps two cores busy by itself, and waiting for a third
   * thread then only piles up its calls, whose objects outlive V8's young generation.
   */
  usesThreads = availableParallelism() > 2
  /** The others are made from this one, and so share what it has read. */
  #first = createCompiler()
  /** @type {Map<string, HostCompiler>} */
  #compilers = new Map()
  /** @type {{ options: CompilerOptions, compiler: HostCompiler } | undefined} */
  #latest
  /** @type {CompilerOptions['components']} */
  #components
  /** @type {{ patterns?: Patterns, test?: (file: string) => boolean }} */
  #customElementFiles = {}
  /** @type {{ ask?: unknown, answers: Map<string, boolean> }} */
  #customElementTags = { answers: new Map() }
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

  /** @param {string} filename */
  #isCustomElementFile(filename) {
    const patterns = this.options.features?.customElement ?? this.options.customElement ?? false
    if (typeof patterns === 'boolean') return patterns
    if (this.#customElementFiles.patterns !== patterns) {
      this.#customElementFiles = { patterns, test: createFilter(patterns) }
    }
    return !!this.#customElementFiles.test?.(filename)
  }

  /**
   * A component's blocks and id, without compiling it.
   * @param {Settings} settings
   * @param {string} filename
   * @param {string} source
   */
  split(settings, filename, source) {
    const id = customComponentId(this.options, filename, source)
    return this.#compiler(settings, ANY_TARGET).compile(source, { filename, id, part: 'blocks' })
  }

  /**
   * @param {Settings} settings
   * @param {string} filename
   * @param {string} before
   * @param {string} after
   */
  changes(settings, filename, before, after) {
    const customElement = this.#isCustomElementFile(filename)
    return this.#compiler(settings, ANY_TARGET).changes(before, after, { customElement })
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
    const target = this.#target(settings, job)
    return {
      ...this.#sharedOptions(settings, target),
      components: this.#components,
      ...this.#fileOptions(target, job),
      customElements: this.#customElements(job.source, job.html),
    }
  }

  /**
   * @param {Settings} settings
   * @param {Job} job
   */
  #target(settings, { ssr, filename, templateFile = filename }) {
    return { ssr, sourceMap: settings.sourceMap, assetUrls: assetUrlOptions(this.options, settings, templateFile) }
  }

  /**
   * @param {Host} host
   * @param {Job} job
   */
  #compile(host, job) {
    const { settings } = host
    const target = this.#target(settings, job)
    const { run, runNow } = this.#runners(settings, target, job)
    summary?.compiled(job.filename, this.options.root, settings.serves)
    /** @type {Steps} */
    const steps = {
      run,
      runNow,
      target,
      html: (first) => this.#html(host, job, first),
      isInline: (first) => this.#isInline(settings, first),
    }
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
    if (!javaScriptTemplateOption(this.options)) return compileWithoutTransforms(job, steps)
    this.#transforms ??= /** @type {Transforms} */ (new (require('./transforms.js').Transforms)())
    return this.#transforms.compile(host, this.options, job, steps)
  }

  /**
   * @param {Settings} settings
   * @param {CompileResult} result
   */
  #isInline(settings, { scriptSetup, template }) {
    return inlinesTemplates(this.options, settings) && !!scriptSetup && !template?.attrs.src
  }

  /**
   * What stands in for the template. One in another language is turned into HTML here if it is to be inlined.
   * @param {Host} host
   * @param {Job} job
   * @param {CompileResult} first
   */
  #html(host, job, first) {
    const { template } = first
    if (!template || !templateLanguage(template) || first.errors.length) return job.html
    if (job.html !== undefined || !this.#isInline(host.settings, first)) return job.html
    return toHtml(host, this.options, template, { file: job.filename, text: template.content })
  }

  /**
   * @param {Settings} settings
   * @param {Steps['target']} target
   * @param {Job} job
   * @returns {Pick<Steps, 'run' | 'runNow'>}
   */
  #runners(settings, target, job) {
    const { source, autoImport, webpack } = job
    const compiler = this.#compiler(settings, target)
    const { filename, id, customElement, assetBase } = this.#fileOptions(target, job)
    /** @type {(...step: Parameters<Run>) => FileOptions} */
    const file = (html, part, template) => ({
      filename,
      id,
      // A file that has only a name needs no JSON.
      customElement: customElement || undefined,
      assetBase,
      templateSource: html,
      customElements: this.#customElements(source, html),
      part,
      render: template?.render,
      compiledScript: template?.compiledScript,
      edits: template?.edits,
      autoImport,
      webpack,
    })
    /** @type {Steps['runNow']} */
    const runNow = (html, part, template) => timed('native', () => compiler.compile(source, file(html, part, template)))
    // A dev server waits for one file, where a build has others to go on with. Only this thread's work can be timed.
    if (settings.serves || summary || !this.usesThreads) return { runNow, run: runNow }
    return { runNow, run: (...step) => compiler.compileAsync(source, file(...step)) }
  }

  /**
   * @param {Steps['target']} target
   * @param {Job} job
   */
  #fileOptions({ assetUrls }, { filename, source }) {
    const id = customComponentId(this.options, filename, source)
    return { filename, id, customElement: this.#isCustomElementFile(filename), assetBase: assetUrls.base ?? undefined }
  }

  /**
   * @param {Settings} settings
   * @param {Steps['target']} target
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
   * @param {Steps['target']} target
   */
  #compiler(settings, target) {
    const options = this.#sharedOptions(settings, target)
    if (this.#latest && isSameData(options, this.#latest.options)) return this.#latest.compiler
    const key = JSON.stringify(options)
    const compiler = this.#compilers.get(key) ?? this.#first.withOptions({ ...options, components: this.#components })
    this.#compilers.set(key, compiler)
    this.#latest = { options: JSON.parse(key), compiler }
    return compiler
  }

  /**
   * @param {string} source
   * @param {string | undefined} html
   */
  #customElements(source, html) {
    const ask = this.options.template?.compilerOptions?.isCustomElement
    if (!ask) return
    if (this.#customElementTags.ask !== ask) this.#customElementTags = { ask, answers: new Map() }
    const { answers } = this.#customElementTags
    return (html === undefined ? listTags(source, 'sfc') : listTags(html, 'html')).filter((tag) => {
      if (!answers.has(tag)) answers.set(tag, !!ask(tag))
      return answers.get(tag)
    })
  }
}
