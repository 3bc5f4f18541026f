// The loader for `.vue` files. It gives a component's module, or cuts out one block for the project's own rules.
import { blockModule, dedent } from '../core/block-text.js'
import { compile } from '../core/compile.js'
import { report } from '../core/diagnostics.js'
import { enter } from './build.js'
import { isProduction } from './host.js'
import { hotVersions } from './hot-versions.js'
import { inline, requestParts, RUNTIME } from './requests.js'

/** @import { HotVersions, Html, HtmlNeed } from '../../lib/boundary.js' */
/** @import { Job } from '../core/compile.js' */
/** @import { Context } from './host.js' */
/** @typedef {Awaited<ReturnType<typeof enter>>} Request */
/** @typedef {{ code: string, map?: any }} Module */

/** The component's module is asked for as a script, so that the project's rules for JavaScript apply to it. */
const MAIN = '?vue&type=script&lang=js&main'

/**
 * @this {Context}
 * @param {string} source
 */
export function loader(source) {
  const query = new URLSearchParams(this.resourceQuery)
  if (!query.has('vue')) {
    const { file, loaders } = requestParts(this)
    const main = MAIN + this.resourceQuery.replace('?', '&')
    const request = JSON.stringify(`${file}.js${main}!=!${loaders}!${file}${main}`)
    return `export { default } from ${request}\nexport * from ${request}\n`
  }
  const done = this.async()
  const load = query.has('main') ? mainModule : query.get('type') === 'script' ? scriptModule : cut
  enter(this)
    .then((request) => load(request, source, query))
    .then(({ code, map }) => done(null, code, map ?? undefined), done)
}

/**
 * @param {Request} request
 * @param {string} source
 * @param {string} query What the component was imported with.
 */
async function compileComponent({ build, host }, source, query) {
  const { context } = host
  /** @type {{ template: Html, versions?: HotVersions }} */
  const answered = { template: {} }
  /** @type {Job} */
  const job = {
    filename: context.resourcePath,
    source,
    ssr: build.isServer,
    webpack: { ...requestParts(context), query, runtime: inline(context, RUNTIME), hot: build.isHot },
    answers: {
      html: async (need) => (answered.template = await fetchTemplate(host, need)),
      hotVersions: () => (answered.versions = hotVersions(host, build.project, build.versions, job, answered.template)),
    },
  }
  return { result: await compile(host, build.project, job), versions: answered.versions }
}

/**
 * @param {Request} request
 * @param {string} source
 * @returns {Promise<Module>}
 */
async function mainModule({ build, host }, source) {
  const { resource, resourcePath, resourceQuery } = host.context
  const { result, versions } = await compileComponent({ build, host }, source, resourceQuery.slice(MAIN.length))
  host.watchTypes(result)
  report(host, resourcePath, result)
  if (versions) build.versions.set(resource, { version: versions.version, source })
  if (result.scriptModule) build.withScripts.set(resourcePath, { source, result })
  return result
}

/**
 * The script alone, as for JSX. It is compiled again only where its main module was built in another run or thread.
 * @param {Request} request
 * @param {string} source
 * @returns {Promise<Module>}
 */
async function scriptModule({ build, host }, source) {
  const kept = build.withScripts.get(host.context.resourcePath)
  build.withScripts.delete(host.context.resourcePath)
  const { result } = kept?.source === source ? kept : await compileComponent({ build, host }, source, '')
  host.watchTypes(result)
  return result.scriptModule ?? { code: '' }
}

/**
 * The HTML of a template that is in another file, or in a language that the project has a rule for.
 * @param {Request['host']} host
 * @param {HtmlNeed} need
 * @returns {Promise<Html>}
 */
async function fetchTemplate(host, { template, lang }) {
  const src = typeof template.attrs.src === 'string' ? template.attrs.src : undefined
  const file = src && (await host.resolve(src))
  if (src && !file) return { error: { message: `The template's src, ${src}, cannot be found.`, line: 1, column: 1 } }
  if (file) host.watch(file)
  if (file && !lang) return { file, html: await host.read(file) }
  const [own, query] = [requestParts(host.context), `?vue&type=template&lang=${lang}`]
  const request = src ? `${src}${query}&external` : `${own.file}.${lang}${query}!=!${own.loaders}!${own.file}${query}`
  return { file, html: (await host.context.importModule(request)).default }
}

/**
 * @param {Request} request
 * @param {string} source
 * @param {URLSearchParams} query
 * @returns {Promise<Module>}
 */
async function cut({ build, host }, source, query) {
  const { context, settings } = host
  const filename = context.resourcePath
  const { template, styles, customBlocks } = build.project.split(settings, { filename, source, ssr: false })
  const blocks = { template: [template], style: styles }[String(query.get('type'))] ?? customBlocks
  // A watching bundler builds a block again before it learns that nothing imports it any more.
  const block = blocks[Number(query.get('index'))]
  if (!block) return { code: '' }
  if (build.options.appendExtension) context.resourcePath += `.${query.get('lang') ?? block.type}`
  if (blocks === customBlocks) return { code: block.content }

  // Other loaders report the lines of the text that they get, so a block keeps its place unless that would be shipped.
  const isShippedAsItIs = isProduction(context) && query.get('lang') === 'css' && !query.has('id')
  const padding = isShippedAsItIs ? '' : '\n'.repeat(block.line - 1)
  if (block === template) return { code: padding + dedent(block.content).text }
  return blockModule({ filename, source }, block, padding, settings.sourceMap)
}
