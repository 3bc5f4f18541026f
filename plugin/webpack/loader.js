// The loader for `.vue` files. It gives a component's module, or cuts out one block for the project's own rules.
import { blockModule, dedent } from '../core/block-text.js'
import { compile } from '../core/compile.js'
import { report } from '../core/diagnostics.js'
import { enter } from './build.js'
import { hotVersions } from './hot-versions.js'
import { afterClearing, checksTypes } from './later-loaders.js'
import { inlinesTemplate, Layout } from './layout.js'
import { TEMPLATE_LOADER } from './requests.js'

/** @import { Block } from '../../lib/compile.js' */
/** @import { Job } from '../core/compile.js' */
/** @import { Context } from './host.js' */
/** @typedef {Awaited<ReturnType<typeof enter>>} Request */
/** @typedef {{ code: string, map?: any }} Module */

/**
 * @this {Context}
 * @param {string} source
 */
export function loader(source) {
  const query = new URLSearchParams(this.resourceQuery)
  const type = query.has('vue') && query.get('type')
  const load = !type ? mainModule : type === 'script' ? scriptModule : cut
  const done = this.async()
  enter(this)
    .then((request) => load(request, { filename: this.resourcePath, source, ssr: request.build.isServer }, query))
    .then(({ code, map }) => done(null, code, map ?? undefined), done)
}

/**
 * @param {Request} request
 * @param {Job} job
 * @returns {Promise<Module>}
 */
async function mainModule({ build, host }, job) {
  const { filename, source } = job
  const blocks = build.project.split(host.settings, job)
  const webpack = await new Layout(build, host, blocks).modules()
  if (build.isHot) webpack.hot = hotVersions(host, build.project, build.versions, job)
  const result = await compile(host, build.project, { ...job, webpack })
  host.watchTypes(result)
  report(host, filename, result)
  if (webpack.hot) build.versions.set(host.context.resource, { version: webpack.hot.version, source })
  if (result.scriptModule) build.withScripts.set(filename, { source, result })
  if (blocks.template?.attrs.src && build.setup) build.withTemplates.set(filename, { filename, source })
  return result
}

/**
 * The script alone. Its main module has compiled it already, unless that was in another run or thread.
 * @param {Request} request
 * @param {Job} job
 * @param {URLSearchParams} query
 * @returns {Promise<Module>}
 */
async function scriptModule({ build, host }, job, query) {
  const { context, settings } = host
  const kept = build.withScripts.get(job.filename)
  build.withScripts.delete(job.filename)
  const isTypeChecked = checksTypes(context)
  let result = kept?.source === job.source && !isTypeChecked ? kept.result : undefined
  if (!result) {
    const blocks = build.project.split(settings, job)
    const [own, inlines] = [context.resource, inlinesTemplate(build, blocks)]
    const webpack = {
      script: own,
      hasScriptLoader: query.get('lang') !== 'js',
      isTypeChecked,
      // Only the script is taken from this compile, so any request keeps the template out of it.
      template: blocks.template && !inlines ? own : undefined,
      inlinesTemplate: inlines,
      styles: [],
      customBlocks: [],
      runtime: '',
    }
    result = await compile(host, build.project, { ...job, webpack })
  }
  host.watchTypes(result)
  if (isTypeChecked) afterClearing(context, host.watchTypes.bind(host, result))
  report(host, job.filename, { errors: result.errors, warnings: [] })
  if (build.options.appendExtension) context.resourcePath += `.${query.get('lang')}`
  return result.scriptModule ?? { code: '' }
}

/**
 * @param {Request} request
 * @param {Job} job
 * @param {URLSearchParams} query
 * @returns {Module}
 */
function cut({ build, host }, job, query) {
  const { context, settings } = host
  const { template, styles, customBlocks } = build.project.split(settings, job)
  const type = query.get('type')
  const block = type === 'template' ? template : (type === 'style' ? styles : customBlocks)[Number(query.get('index'))]
  // A watching bundler builds a block again before it learns that nothing imports it any more.
  if (!block) return { code: '' }
  if (type === 'custom') return { code: block.content }
  const lang = query.get('lang') ?? 'html'
  if (type === 'template') build.withTemplates.set(context.context + context.resourceQuery, job)
  if (build.options.appendExtension) context.resourcePath += `.${lang}`

  // Other loaders report the lines of the text that they get, so a block keeps its place.
  if (type === 'style') return blockModule(job, block, linesBefore(block), settings.sourceMap)
  if (/^(pug|jade)$/.test(lang)) return { code: linesBefore(block) + dedent(block.content).text }
  const isCompiledNext = context.loaders[context.loaderIndex - 1]?.path === TEMPLATE_LOADER
  return blockModule(job, block, '', settings.sourceMap && !isCompiledNext)
}

/** @param {Block} block */
const linesBefore = ({ line }) => '\n'.repeat(line - 1)
