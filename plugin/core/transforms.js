// Compiles a component whose template has users' JavaScript to pass through: natively where the view of the tree is
// enough, and with Vue's own compiler for a file that needs more.
import { createRequire } from 'node:module'
import path from 'node:path'
import { foreignRender } from './foreign-render.js'
import { findInProject, require } from './lazy.js'
import { GIVEN_COMPILER } from './options.js'
import { atTemplateStart, templateLanguage } from './preprocess.js'
import { summary, timed } from './summary.js'
import { optionOnlyVueKnows, refuseImportsInForeignVapor } from './support.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Settings } from '../../lib/transforms/index.js' */
/** @import { Host } from './host.js' */
/** @import { Job } from './project.js' */
/** @import { Steps } from './steps.js' */

/** @type {typeof import('../../lib/transforms/index.js') | undefined} */
let view
/** @type {WeakSet<object>} */
const vuesOwn = new WeakSet()

/**
 * Nuxt and Astro always name Vue's own compiler. Any other is there to do something of its own.
 * @param {{ compileTemplate?: unknown } | undefined} compiler
 */
function isCustomCompiler(compiler) {
  if (!compiler || vuesOwn.has(compiler)) return false
  const isVues = Object.entries(require.cache).some(
    ([file, module]) => file.includes('compiler-sfc') && module?.exports.compileTemplate === compiler.compileTemplate,
  )
  if (isVues) vuesOwn.add(compiler)
  return !isVues
}

/**
 * The parser that the project's Vue would have used.
 * @param {string} root
 */
function loadBabel(root) {
  const vue = findInProject('vue/package.json', root)
  if (!vue) throw new Error(`An expression's \`ast\` needs Vue, which is not installed in ${root}`)
  const owners = ['@vue/compiler-dom', '@vue/compiler-core']
  return createRequire(owners.reduce((from, name) => createRequire(from).resolve(name), vue))('@babel/parser')
}

export class Transforms {
  /** What has been logged. @type {Set<string>} */
  #announced = new Set()
  /** @type {ReturnType<Settings['babel']> | undefined} */
  #babel

  /**
   * @param {Host} host
   * @param {ResolvedOptions} options
   * @param {Job} job
   * @param {Steps} steps
   * @returns {Promise<CompileResult>}
   */
  async compile(host, options, job, steps) {
    view ??= await import('../../lib/transforms/index.js')
    const { runTransforms } = view
    let parsed = steps.runNow(job.html, 'tree')
    const html = steps.html(parsed)
    /** @param {CompileResult} result */
    const placed = (result) => (html === job.html ? result : atTemplateStart(result))
    if (html !== job.html) parsed = steps.runNow(html, 'tree')
    const { template } = parsed
    const isElsewhere = !template || (html === undefined && (template.attrs.src || templateLanguage(template)))
    if (isElsewhere) return steps.run(html, job.part)

    const given = /** @type {{ [GIVEN_COMPILER]?: object }} */ (options)[GIVEN_COMPILER]
    const option = optionOnlyVueKnows(options) ?? (isCustomCompiler(given) ? 'compiler' : undefined)
    /** @type {CompileResult | undefined} */
    let analysis
    const analyse = () => (analysis ??= steps.runNow(job.html, 'bindings'))
    let reason = option ? `only it takes the option ${option}` : 'transforms get a context of another kind in Vapor'
    if (!option && !(parsed.vapor && !job.ssr)) {
      if (parsed.errors.length) return placed(await steps.run(html, job.part))
      const settings = this.#settings(options, job, html, steps, parsed, analyse)
      const { edits, handOver } = timed('transforms', () => runTransforms(JSON.parse(parsed.code), settings))
      if (!handOver) return placed(await steps.run(html, job.part, { edits: edits && JSON.stringify(edits) }))
      reason = handOver
    }
    if (analyse().errors.length) return analyse()
    if (parsed.vapor) refuseImportsInForeignVapor(options, option ?? `these transforms (${reason})`)
    summary?.handedOver(job.filename, reason)
    this.#announce(
      host,
      option ? 'every template' : `the template of ${path.relative(options.root, job.filename)}`,
      reason,
    )
    const foreign = { ...job, ...steps.target, html, inline: steps.isInline(parsed) }
    return steps.run(html, job.part, { render: timed('vue', () => foreignRender(host, options, foreign, analyse())) })
  }

  /**
   * @param {ResolvedOptions} options
   * @param {Job} job
   * @param {string | undefined} html
   * @param {Steps} steps
   * @param {CompileResult} parsed
   * @param {() => CompileResult} analyse
   * @returns {Settings}
   */
  #settings(options, job, html, steps, parsed, analyse) {
    return {
      source: html ?? job.source,
      isInComponent: html === undefined,
      filename: job.templateFile ?? job.filename,
      compilerOptions: options.template?.compilerOptions ?? {},
      assetUrls: steps.target.assetUrls,
      ssr: job.ssr,
      inline: job.part !== 'template' && steps.isInline(parsed),
      isProduction: options.isProduction,
      isTypeScript: /^tsx?$/.test(String((parsed.scriptSetup ?? parsed.script)?.attrs.lang)),
      scopeId: parsed.styles.some((style) => style.attrs.scoped) ? `data-v-${parsed.id}` : null,
      slotted: parsed.slotted,
      hasCssVars: parsed.cssVars.length > 0,
      bindings: () => analyse().bindings ?? {},
      babel: () => (this.#babel ??= loadBabel(options.root)),
    }
  }

  /**
   * @param {Host} host
   * @param {string} what
   * @param {string} reason
   */
  #announce(host, what, reason) {
    const line = `Vuelo: vue/compiler-sfc compiles ${what}, because ${reason}.`
    if (!this.#announced.has(line)) host.announce(line)
    this.#announced.add(line)
  }
}
