// JavaScript transforms work on Vue's own tree, so with them the template, and nothing else, goes to Vue's compiler.
import { report } from './diagnostics.js'
import { loadVueCompiler } from './options.js'
import { templateLanguage } from './preprocess.js'
import { javaScriptTemplateOption } from './support.js'

/** @import { CompilerError } from 'vue/compiler-sfc' */
/** @import { ResolvedOptions } from '../../index.js' */
/** @import { AssetUrlOptions, CompileResult, ForeignRender } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Job, Steps } from './project.js' */

export class ForeignTemplates {
  #isAnnounced = false

  /** @param {ResolvedOptions} options */
  isNeeded(options) {
    return !!javaScriptTemplateOption(options)
  }

  /**
   * Compiles all but the template, which goes to Vue's own compiler.
   * @param {Host} host
   * @param {ResolvedOptions} options
   * @param {Job} job
   * @param {Steps} steps
   * @returns {Promise<CompileResult>}
   */
  async compile(host, options, job, steps) {
    const first = await steps.run(job.html, 'bindings')
    if (first.errors.length) return first
    const { template } = first
    const html = steps.html(first)
    const isElsewhere = !template || (html === undefined && (template.attrs.src || templateLanguage(template)))
    if (isElsewhere) return steps.run(html, job.part)
    this.#announce(host, options)
    const foreign = { ...job, ...steps.target, html, inline: steps.isInline(first) }
    return steps.run(html, job.part, foreignRender(host, options, foreign, first))
  }

  /**
   * @param {Host} host
   * @param {ResolvedOptions} options
   */
  #announce(host, options) {
    if (this.#isAnnounced) return
    this.#isAnnounced = true
    host.announce(
      `Vuelo: ${javaScriptTemplateOption(options)} holds JavaScript that needs Vue's own syntax tree, so ` +
        'vue/compiler-sfc compiles the templates. Scripts, types and styles stay native.',
    )
  }
}

/**
 * @param {Host} host
 * @param {ResolvedOptions} options
 * @param {Job & { inline: boolean, sourceMap: boolean, assetUrls: AssetUrlOptions }} job
 * @param {CompileResult} analysis The result for `part: 'bindings'`.
 * @returns {ForeignRender}
 */
function foreignRender(host, options, job, analysis) {
  const { source, ssr, inline, sourceMap, html } = job
  const filename = job.templateFile ?? job.filename
  /** @type {ResolvedOptions['compiler']} */
  const compiler = options.compiler ?? loadVueCompiler(options.root)
  const given = options.template?.compilerOptions
  const parseOptions = { filename, sourceMap: false, templateParseOptions: given }
  const template = html === undefined ? compiler.parse(source, parseOptions).descriptor.template : undefined
  const isTypeScript = /^tsx?$/.test(String((analysis.scriptSetup ?? analysis.script)?.attrs.lang))

  const { code, preamble, map, errors, tips } = compiler.compileTemplate({
    id: analysis.id,
    filename,
    source: html ?? template?.content ?? '',
    ast: template?.ast,
    compiler: options.template?.compiler,
    scoped: analysis.styles.some((style) => style.attrs.scoped),
    slotted: analysis.slotted,
    isProd: options.isProduction,
    ssr,
    ssrCssVars: analysis.cssVars,
    transformAssetUrls: job.assetUrls,
    compilerOptions: {
      ...given,
      ...(inline && { inline, isTS: isTypeScript }),
      bindingMetadata: /** @type {import('vue/compiler-sfc').BindingMetadata} */ (analysis.bindings),
      expressionPlugins: [...(given?.expressionPlugins ?? []), ...(isTypeScript ? TYPESCRIPT : [])],
      sourceMap,
    },
  })

  /** @param {string | CompilerError} error */
  const toDiagnostic = (error) => {
    const { message, code = 'template-transform', loc } = typeof error === 'string' ? { message: error } : error
    const frame = loc ? compiler.generateCodeFrame(html ?? source, loc.start.offset, loc.end.offset) : ''
    return { message, code, line: loc?.start.line ?? 1, column: loc?.start.column ?? 1, frame }
  }
  for (const message of tips) host.warn({ id: filename, message })
  report(host, filename, { errors: errors.map(toDiagnostic), warnings: [] })
  // Only a tree that Vue parsed from the whole file, for its default compiler, has positions in that file.
  const mapsToSource = template && !options.template?.compiler
  return { code, preamble, mappings: mapsToSource ? map?.mappings : undefined }
}

const TYPESCRIPT = /** @type {const} */ (['typescript'])
