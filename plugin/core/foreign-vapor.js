// Vapor's helpers change between Vue's releases. On one that has not been compared, only its own compiler is sure to fit.
import { vueSupport } from '../../lib/compile.js'
import { foreignRender } from './foreign-render.js'
import { loadVueCompiler } from './options.js'
import { templateLanguage } from './preprocess.js'
import { summary, timed } from './summary.js'
import { refuseImportsInForeignVapor } from './support.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Job } from './project.js' */
/** @import { Steps } from './steps.js' */

export class ForeignVapor {
  #isAnnounced = false

  /**
   * Compiles the styles and links the module, and leaves the rest to Vue. Nothing, unless it is a sound Vapor component.
   * @param {Host} host
   * @param {ResolvedOptions} options
   * @param {Job} job
   * @param {Steps} steps
   */
  async compile(host, options, job, steps) {
    const analysis = await steps.run(job.html, 'bindings')
    if (!analysis.vapor || analysis.errors.length) return
    /** @type {ResolvedOptions['compiler']} */
    const compiler = options.compiler ?? loadVueCompiler(options.root)
    refuseImportsInForeignVapor(options, `Vapor on Vue ${compiler.version} without \`verifiedVue\``)
    this.#announce(host, compiler.version)
    summary?.handedOver(job.filename, `it is a Vapor component on Vue ${compiler.version}`)
    // Vapor changes the trees that Vue caches, and Vue does not watch the files that it has read types from.
    compiler.parseCache.clear()
    for (const file of analysis.dependencies) compiler.invalidateTypeCache(file)

    const { template, scriptSetup } = analysis
    const html = steps.html(analysis)
    const task = { ...job, ...steps.target, html, inline: job.part !== 'template' && steps.isInline(analysis) }
    const isAtHand = template && (html !== undefined || !(template.attrs.src || templateLanguage(template)))
    const parts = timed('vue', () => ({
      compiledScript:
        scriptSetup && job.part !== 'template' ? foreignScript(compiler, options, task, analysis) : undefined,
      render: isAtHand && !task.inline ? foreignRender(host, options, task, analysis) : undefined,
    }))
    return steps.run(html, job.part, parts)
  }

  /**
   * @param {Host} host
   * @param {string} version
   */
  #announce(host, version) {
    if (this.#isAnnounced) return
    this.#isAnnounced = true
    host.announce(
      `Vuelo: vue/compiler-sfc compiles the Vapor components, because this project has Vue ${version} and Vuelo ` +
        `follows ${vueSupport(version).followed}. If \`vuelo verify\` finds no difference, set verifiedVue: '${version}'.`,
    )
  }
}

/**
 * @param {ResolvedOptions['compiler']} compiler
 * @param {ResolvedOptions} options
 * @param {Parameters<typeof foreignRender>[2]} task
 * @param {CompileResult} analysis
 */
function foreignScript(compiler, options, { filename, source, html, ssr, inline, sourceMap, assetUrls }, analysis) {
  const compilerOptions = options.template?.compilerOptions
  const { descriptor } = compiler.parse(source, { filename, sourceMap, templateParseOptions: compilerOptions })
  const fromPreprocessor = html === undefined ? {} : { source: html, ast: undefined, inMap: undefined }
  // The types are those of Vue 3.5, which has no `vapor`.
  const vapor = { vapor: true }
  const { content, map } = compiler.compileScript(descriptor, {
    ...options.script,
    ...vapor,
    id: analysis.id,
    isProd: options.isProduction,
    inlineTemplate: inline,
    genDefaultAs: '_sfc_main',
    sourceMap,
    propsDestructure: options.features?.propsDestructure ?? options.script?.propsDestructure,
    templateOptions: {
      ssr,
      slotted: analysis.slotted,
      transformAssetUrls: assetUrls,
      compilerOptions,
      ...fromPreprocessor,
    },
  })
  // The positions of a preprocessor's HTML are not those of the file.
  return { code: content, mappings: inline && html !== undefined ? undefined : map?.mappings }
}
