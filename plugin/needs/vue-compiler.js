// Has the project's own compiler make a render function, or a whole script, for Vuelo to link.
import path from 'node:path'
import { vueSupport } from '../../lib/compile.js'
import { assetUrlOptions } from '../core/native-options.js'
import { loadVueCompiler } from '../core/options.js'
import { summary, timed } from '../core/summary.js'
import { refuseImportsInVueVapor } from '../core/support.js'
import { optionForVue } from './options-for-vue.js'

/** @import { CompilerError } from 'vue/compiler-sfc' */
/** @import { ResolvedOptions } from '../../index.js' */
/** @import { TemplateSettings, VueCode, VueCompilerNeed, VueError, VueOutput } from '../../lib/boundary.js' */
/** @import { Answer, Context } from '../core/compile.js' */
/** @typedef {ResolvedOptions['compiler']} Compiler */

const TYPESCRIPT = /** @type {const} */ (['typescript'])

/** @type {Answer<'vueCompiler', VueOutput>} */
export function answer(need, context) {
  const { options } = context.project
  /** @type {Compiler} */
  const compiler = options.compiler ?? loadVueCompiler(options.root)
  explain(need, compiler.version, context)
  if (need.cause.type === 'uncomparedVapor') {
    // Vapor changes the trees that Vue caches, and Vue does not watch the files that it has read types from.
    compiler.parseCache.clear()
    for (const file of need.dependencies) compiler.invalidateTypeCache(file)
  }
  return timed('vue', () => ({
    script: need.makesScript ? compileScript(compiler, need.settings, context) : undefined,
    ...(need.makesRender && compileTemplate(compiler, need.settings, context)),
  }))
}

/**
 * Says why the file goes to Vue's compiler.
 * @param {VueCompilerNeed} need
 * @param {string} version
 * @param {Context} context
 */
function explain({ cause, settings }, version, { host, project, job }) {
  const { options } = project
  if (cause.type === 'uncomparedVapor') {
    refuseImportsInVueVapor(options, `Vapor on Vue ${version} without \`verifiedVue\``)
    summary?.handedOver(job.filename, `it is a Vapor component on Vue ${version}`)
    const message =
      `Vuelo: vue/compiler-sfc compiles the Vapor components, because this project has Vue ${version} and Vuelo ` +
      `follows ${vueSupport(version).followed}. If \`vuelo verify\` finds no difference, set verifiedVue: '${version}'.`
    return project.announceOnce(host, message)
  }
  const option = optionForVue(options)
  const ownReason = cause.type === 'handOver' ? cause.reason : 'transforms get a context of another kind in Vapor'
  const reason = option ? `only it takes the option ${option}` : ownReason
  if (settings.vapor) refuseImportsInVueVapor(options, option ?? `these transforms (${reason})`)
  summary?.handedOver(job.filename, reason)
  const what = option ? 'every template' : `the template of ${path.relative(options.root, job.filename)}`
  project.announceOnce(host, `Vuelo: vue/compiler-sfc compiles ${what}, because ${reason}.`)
}

/**
 * @param {Compiler} compiler
 * @param {TemplateSettings} settings
 * @param {Context} context
 * @returns {VueOutput}
 */
function compileTemplate(compiler, settings, { host, project: { options }, job }) {
  const { html, inline, isTypeScript, file: filename = job.filename } = settings
  const given = options.template?.compilerOptions
  const parseOptions = { filename, sourceMap: false, templateParseOptions: given }
  const template = html === undefined ? compiler.parse(job.source, parseOptions).descriptor.template : undefined
  // Vue gives another template compiler the block's text alone, so its places are not those of the file.
  const skipped = (options.template?.compiler && template?.loc.start.offset) || 0

  /** @type {(error: string | CompilerError) => VueError} */
  const toError = (error) => {
    const { message, code, loc } = typeof error === 'string' ? { message: error } : error
    const [start, end] = [loc?.start, loc?.end].map((place) => skipped + (place?.offset ?? 0))
    return { message, code: typeof code === 'number' ? code : undefined, start, end }
  }
  /** @type {CompilerError[]} */
  const errorsSoFar = []
  try {
    const { code, preamble, map, errors, tips } = compiler.compileTemplate({
      id: settings.id,
      filename,
      source: html ?? template?.content ?? '',
      ast: template?.ast,
      compiler: options.template?.compiler,
      scoped: settings.scoped,
      slotted: settings.slotted,
      ...(settings.vapor && { vapor: true }),
      isProd: options.isProduction,
      ssr: job.ssr,
      ssrCssVars: settings.cssVars,
      transformAssetUrls: assetUrlOptions(options, host.settings, filename),
      compilerOptions: {
        ...given,
        ...(inline && { inline, isTS: isTypeScript }),
        bindingMetadata: settings.bindings && JSON.parse(settings.bindings),
        expressionPlugins: [...(given?.expressionPlugins ?? []), ...(isTypeScript ? TYPESCRIPT : [])],
        sourceMap: host.settings.sourceMap,
        onError(error) {
          errorsSoFar.push(error)
          given?.onError?.(error)
        },
      },
    })
    for (const message of tips) host.warn({ id: filename, message })
    // Vapor's module has its preamble already.
    const render = { code, preamble: inline ? preamble : '', mappings: skipped ? undefined : map?.mappings }
    return { render, errors: errors.map(toError) }
  } catch (thrown) {
    // After some errors, such as `v-slot` on both a component and a template in it, Vue goes on and then fails.
    if (!errorsSoFar.length) throw thrown
    return { errors: errorsSoFar.map(toError) }
  }
}

/**
 * Vapor's helpers change between Vue's releases. On one that has not been compared, only its own compiler is sure to fit.
 * @param {Compiler} compiler
 * @param {TemplateSettings} settings
 * @param {Context} context
 * @returns {VueCode}
 */
function compileScript(compiler, { id, html, inline, slotted }, { host, project: { options }, job }) {
  const [{ filename, source, ssr }, { sourceMap }] = [job, host.settings]
  const compilerOptions = options.template?.compilerOptions
  const { descriptor } = compiler.parse(source, { filename, sourceMap, templateParseOptions: compilerOptions })
  const fromPreprocessor = html === undefined ? {} : { source: html, ast: undefined, inMap: undefined }
  const transformAssetUrls = assetUrlOptions(options, host.settings, filename)
  // The types are those of Vue 3.5, which has no `vapor`.
  const vapor = { vapor: true }
  const { content, map } = compiler.compileScript(descriptor, {
    ...options.script,
    ...vapor,
    id,
    isProd: options.isProduction,
    inlineTemplate: inline,
    genDefaultAs: '_sfc_main',
    sourceMap,
    propsDestructure: options.features?.propsDestructure ?? options.script?.propsDestructure,
    templateOptions: { ssr, slotted, transformAssetUrls, compilerOptions, ...fromPreprocessor },
  })
  // The positions of a preprocessor's HTML are not those of the file.
  return { code: content, mappings: inline && html !== undefined ? undefined : map?.mappings }
}
