// The loader for `.vue` files. It gives a component's module, or cuts out one block for the project's own rules.
import { blockModule } from '../core/blocks.js'
import { report } from '../core/diagnostics.js'
import { dedent, templateLanguage } from '../core/preprocess.js'
import { enter } from './build.js'
import { isProduction } from './host.js'
import { hotVersions } from './hot-versions.js'
import { inline, requestParts, RUNTIME } from './requests.js'

/** @import { Job } from '../core/project.js' */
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
  const isScript = query.get('type') === 'script'
  enter(this)
    .then((request) => (isScript ? compile(request, source, query.has('main')) : cut(request, source, query)))
    .then(({ code, map }) => done(null, code, map ?? undefined), done)
}

/**
 * @param {Request} request
 * @param {string} source
 * @param {boolean} isMain Otherwise the script alone, as for JSX.
 * @returns {Promise<Module>}
 */
async function compile({ build, host }, source, isMain) {
  const { context } = host
  const { project } = build.core
  const parts = requestParts(context)
  const query = isMain ? context.resourceQuery.slice(MAIN.length) : ''
  /** @type {Job} */
  const job = { filename: context.resourcePath, source, ssr: build.isServer }
  if (/<template\s[^>]*(lang|src)/.test(source)) Object.assign(job, await fetchTemplate({ build, host }, source, parts))

  const hot = isMain && build.isHot ? hotVersions(host, project, build.versions, job) : undefined
  const runtime = inline(context, RUNTIME)
  const result = await project.compile(host, { ...job, webpack: { ...parts, query, runtime, hot } })
  for (const file of result.dependencies) host.watch(file)
  if (!isMain) return result.scriptModule ?? { code: '' }
  report(host, job.templateFile ?? job.filename, result)
  if (hot) build.versions.set(context.resource, { version: hot.version, source })
  return result
}

/**
 * The HTML of a template that is in another file, or in a language that the project has a rule for.
 * @param {Request} request
 * @param {string} source
 * @param {{ file: string, loaders: string }} parts
 * @returns {Promise<Partial<Job>>}
 */
async function fetchTemplate({ build, host }, source, { file, loaders }) {
  const filename = host.context.resourcePath
  // The component's own errors come first, so that any later ones are the template's.
  const read = await build.core.project.compile(host, {
    filename,
    source,
    ssr: build.isServer,
    part: 'bindings',
    html: '',
  })
  for (const dependency of read.dependencies) host.watch(dependency)
  report(host, filename, { errors: read.errors, warnings: [] })
  const { template } = read
  const [src, lang] = [template?.attrs.src, template && templateLanguage(template)]
  if (!template || (!src && !lang)) return {}

  const templateFile = src ? await host.resolve(String(src)) : undefined
  if (src && !templateFile) {
    const loc = { file: filename, line: template.line, column: template.column }
    host.error({ message: `The template's src, ${src}, cannot be found.`, loc })
  }
  if (templateFile) host.watch(templateFile)
  if (templateFile && !lang) return { templateFile, html: await host.read(templateFile) }
  const query = `?vue&type=template&lang=${lang}`
  const request = src ? `${src}${query}&external` : `${file}.${lang}${query}!=!${loaders}!${file}${query}`
  return { templateFile, html: (await host.context.importModule(request)).default }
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
  const { template, styles, customBlocks } = build.core.project.split(settings, filename, source)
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
