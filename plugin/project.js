// One plugin instance's compilers, and the call that compiles a component with today's options.
import { createCompiler, listTags } from '../lib/compile.js'
import { foreignRender } from './foreign-render.js'
import { createFilter } from './lazy.js'
import { assetUrlOptions, compilerOptions, customComponentId, inlinesTemplates } from './native-options.js'
import { atTemplateStart, templateLanguage, toHtml } from './preprocess.js'
import { checkOptions, javaScriptTemplateOption } from './support.js'

/** @import { Patterns, ResolvedOptions } from '../index.js' */
/** @import { Compiler, CompileResult, CompilerOptions, FileOptions } from '../lib/compile.js' */

/** @typedef {import('vite').Rollup.PluginContext} Context */
/**
 * @typedef {object} Job
 * @property {string} filename
 * @property {string} source
 * @property {boolean} ssr
 * @property {'main' | 'template'} [part]
 * @property {string} [html] What stands in for the template block.
 * @property {string} [templateFile] The template's `src` file.
 */
/**
 * One native compile of a job.
 * @callback Run
 * @param {string | undefined} html
 * @param {FileOptions['part']} part
 * @param {FileOptions['render']} [render]
 * @returns {CompileResult | Promise<CompileResult>}
 */

/** For work that prints no code. */
const ANY_TARGET = { ssr: false, sourceMap: false, assetUrls: {} }

export class Project {
  /** @type {Map<string, Compiler>} */
  #compilers = new Map()
  /** @type {CompilerOptions['components']} */
  #components
  /** @type {{ patterns?: Patterns, test?: (file: string) => boolean }} */
  #customElementFiles = {}
  /** @type {{ ask?: unknown, answers: Map<string, boolean> }} */
  #customElementTags = { answers: new Map() }
  #announcedDetour = false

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
    return true
  }

  /** @param {Context} context */
  wantsSourceMap({ environment }) {
    const config = environment?.config
    return config?.command ? config.command !== 'build' || !!config.build.sourcemap : this.options.sourceMap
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
   * @param {string} filename
   * @param {string} source
   */
  split(filename, source) {
    const id = customComponentId(this.options, filename, source)
    return this.#compiler(ANY_TARGET).compile(source, filename, { id, part: 'blocks' })
  }

  /**
   * @param {string} filename
   * @param {string} before
   * @param {string} after
   */
  changes(filename, before, after) {
    return this.#compiler(ANY_TARGET).changes(before, after, { customElement: this.#isCustomElementFile(filename) })
  }

  /**
   * @param {Context} context
   * @param {Job} job
   * @returns {Promise<CompileResult>}
   */
  async compile(context, job) {
    const run = this.#runner(context, job)
    const detour = javaScriptTemplateOption(this.options)
    if (detour) return this.#compileAround(context, job, run, detour)
    const first = await run(job.html, job.part)
    const html = this.#html(context, job, first)
    return html === job.html ? first : atTemplateStart(await run(html, job.part))
  }

  /**
   * Compiles all but the template, which goes to Vue's own compiler.
   * @param {Context} context
   * @param {Job} job
   * @param {Run} run
   * @param {string} detour The option that needs this.
   */
  async #compileAround(context, job, run, detour) {
    const { options } = this
    const first = await run(job.html, 'bindings')
    if (first.errors.length) return first
    const { template } = first
    const html = this.#html(context, job, first)
    const isElsewhere = !template || (html === undefined && (template.attrs.src || templateLanguage(template)))
    if (isElsewhere) return run(html, job.part)
    this.#announceDetour(context, detour)
    const foreign = { ...job, ...this.#target(context, job), html, inline: this.#isInline(first) }
    return run(html, job.part, foreignRender(context, options, foreign, first))
  }

  /** @param {CompileResult} result */
  #isInline({ scriptSetup, template }) {
    return inlinesTemplates(this.options) && !!scriptSetup && !template?.attrs.src
  }

  /**
   * What stands in for the template. One in another language is turned into HTML here if it is to be inlined.
   * @param {Context} context
   * @param {Job} job
   * @param {CompileResult} first
   */
  #html(context, job, first) {
    const { template } = first
    if (!template || !templateLanguage(template) || first.errors.length) return job.html
    if (job.part === 'template' || !this.#isInline(first)) return job.html
    return toHtml(context, this.options, template, { file: job.filename, text: template.content })
  }

  /**
   * @param {Context} context
   * @param {Job} job
   */
  #target(context, { ssr, filename, templateFile = filename }) {
    return { ssr, sourceMap: this.wantsSourceMap(context), assetUrls: assetUrlOptions(this.options, templateFile) }
  }

  /**
   * @param {Context} context
   * @param {Job} job
   * @returns {Run}
   */
  #runner(context, job) {
    const { filename, source } = job
    const target = this.#target(context, job)
    const compiler = this.#compiler(target)
    const id = customComponentId(this.options, filename, source)
    const customElement = this.#isCustomElementFile(filename)
    return (html, part, render) => {
      /** @type {FileOptions} */
      const file = {
        id,
        customElement,
        assetBase: target.assetUrls.base ?? undefined,
        templateSource: html,
        customElements: this.#customElements(source, html),
        part,
        render,
      }
      // A dev server waits for one file, where a build has others to go on with.
      const { devServer } = this.options
      return devServer ? compiler.compile(source, filename, file) : compiler.compileAsync(source, filename, file)
    }
  }

  /**
   * Other plugins edit the options at any time, so a compiler is looked up by what they say now.
   * @param {Parameters<typeof compilerOptions>[1]} target
   */
  #compiler(target) {
    checkOptions(this.options)
    const options = compilerOptions(this.options, target)
    const key = JSON.stringify(options)
    const compiler = this.#compilers.get(key) ?? createCompiler({ ...options, components: this.#components })
    this.#compilers.set(key, compiler)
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

  /**
   * @param {Context} context
   * @param {string} option
   */
  #announceDetour(context, option) {
    if (this.#announcedDetour) return
    this.#announcedDetour = true
    const message =
      `Vuelo: ${option} holds JavaScript that needs Vue's own syntax tree, so vue/compiler-sfc compiles the ` +
      'templates. Scripts, types and styles stay native.'
    // Frameworks hide lines of a lower level.
    if (this.options.viteConfig) this.options.viteConfig.logger.warn(message)
    else context.warn(message)
  }
}
