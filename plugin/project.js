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
    const { options } = this
    const { filename, source, ssr, part = 'main' } = job
    const sourceMap = this.wantsSourceMap(context)
    const assetUrls = assetUrlOptions(options, job.templateFile ?? filename)
    const compiler = this.#compiler({ ssr, sourceMap, assetUrls })
    /** @type {FileOptions} */
    const file = {
      id: customComponentId(options, filename, source),
      customElement: this.#isCustomElementFile(filename),
      assetBase: assetUrls.base ?? undefined,
    }
    /** @type {(html: string | undefined, more: FileOptions) => CompileResult | Promise<CompileResult>} */
    const run = (html, more) => {
      const all = { ...file, templateSource: html, customElements: this.#customElements(source, html), ...more }
      // A dev server waits for one file, where a build has others to go on with.
      return options.devServer ? compiler.compile(source, filename, all) : compiler.compileAsync(source, filename, all)
    }

    const detour = javaScriptTemplateOption(options)
    let { html } = job
    const first = await run(html, { part: detour ? 'bindings' : part })
    const { template } = first
    if (!template || first.errors.length) return detour && !first.errors.length ? run(html, { part }) : first

    const inline = inlinesTemplates(options) && !!first.scriptSetup && !template.attrs.src
    if (inline && part === 'main' && templateLanguage(template)) {
      html = toHtml(context, options, template, { file: filename, text: template.content })
    }
    if (!detour) return html === job.html ? first : atTemplateStart(await run(html, { part }))

    const isElsewhere = html === undefined && (template.attrs.src || templateLanguage(template))
    if (isElsewhere) return run(html, { part })
    this.#announceDetour(context, detour)
    const render = foreignRender(context, options, { ...job, html, inline, sourceMap, assetUrls }, first)
    return run(html, { part, render })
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
