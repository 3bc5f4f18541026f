// JavaScript transforms work on Vue's own tree, so with them the template, and nothing else, goes to Vue's compiler.
import { report } from './diagnostics.js'
import { loadVueCompiler } from './options.js'

/** @import { CompilerError } from 'vue/compiler-sfc' */
/** @import { ResolvedOptions } from '../index.js' */
/** @import { AssetUrlOptions, CompileResult, ForeignRender } from '../lib/compile.js' */
/** @import { Context, Job } from './project.js' */

/**
 * @param {Context} context
 * @param {ResolvedOptions} options
 * @param {Job & { inline: boolean, sourceMap: boolean, assetUrls: AssetUrlOptions }} job
 * @param {CompileResult} analysis The result for `part: 'bindings'`.
 * @returns {ForeignRender}
 */
export function foreignRender(context, options, job, analysis) {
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
  for (const message of tips) context.warn({ id: filename, message })
  report(context, filename, { errors: errors.map(toDiagnostic), warnings: [] })
  // Only a tree that Vue parsed from the whole file, for its default compiler, has positions in that file.
  const mapsToSource = template && !options.template?.compiler
  return { code, preamble, mappings: mapsToSource ? map?.mappings : undefined }
}

const TYPESCRIPT = /** @type {const} */ (['typescript'])
