// Has Vue's own compiler make a render function, with the bindings of the natively compiled script.
import { report } from './diagnostics.js'
import { loadVueCompiler } from './options.js'

/** @import { CompilerError } from 'vue/compiler-sfc' */
/** @import { ResolvedOptions } from '../../index.js' */
/** @import { AssetUrlOptions, CompileResult, ForeignRender } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Job } from './project.js' */

/**
 * @param {Host} host
 * @param {ResolvedOptions} options
 * @param {Job & { inline: boolean, sourceMap: boolean, assetUrls: AssetUrlOptions }} job
 * @param {CompileResult} analysis The result for `part: 'bindings'`.
 * @returns {ForeignRender}
 */
export function foreignRender(host, options, job, analysis) {
  const { source, ssr, inline, sourceMap, html } = job
  const filename = job.templateFile ?? job.filename
  /** @type {ResolvedOptions['compiler']} */
  const compiler = options.compiler ?? loadVueCompiler(options.root)
  const given = options.template?.compilerOptions
  const parseOptions = { filename, sourceMap: false, templateParseOptions: given }
  const template = html === undefined ? compiler.parse(source, parseOptions).descriptor.template : undefined
  const isTypeScript = /^tsx?$/.test(String((analysis.scriptSetup ?? analysis.script)?.attrs.lang))

  /** @type {CompilerError[]} */
  const errorsSoFar = []
  const compile = () =>
    compiler.compileTemplate({
      id: analysis.id,
      filename,
      source: html ?? template?.content ?? '',
      ast: template?.ast,
      compiler: options.template?.compiler,
      scoped: analysis.styles.some((style) => style.attrs.scoped),
      slotted: analysis.slotted,
      ...(analysis.vapor && { vapor: true }),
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
        onError(error) {
          errorsSoFar.push(error)
          given?.onError?.(error)
        },
      },
    })

  /** @param {string | CompilerError} error */
  const toDiagnostic = (error) => {
    const { message, code = 'template-transform', loc } = typeof error === 'string' ? { message: error } : error
    const frame = loc ? compiler.generateCodeFrame(html ?? source, loc.start.offset, loc.end.offset) : ''
    return { message, code, line: loc?.start.line ?? 1, column: loc?.start.column ?? 1, frame }
  }
  let result
  try {
    result = compile()
  } catch (thrown) {
    // After some errors, such as `v-slot` on both a component and a template in it, Vue goes on and then fails.
    report(host, filename, { errors: errorsSoFar.map(toDiagnostic), warnings: [] })
    throw thrown
  }
  const { code, preamble, map, errors, tips } = result
  for (const message of tips) host.warn({ id: filename, message })
  report(host, filename, { errors: errors.map(toDiagnostic), warnings: [] })
  // Only a tree that Vue parsed from the whole file, for its default compiler, has positions in that file.
  const mapsToSource = template && !options.template?.compiler
  // Vapor's module has its preamble already.
  return { code, preamble: inline ? preamble : '', mappings: mapsToSource ? map?.mappings : undefined }
}

const TYPESCRIPT = /** @type {const} */ (['typescript'])
