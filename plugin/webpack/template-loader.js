// Compiles a template that is a module of its own, from the HTML that the project's loaders have made of it.
import path from 'node:path'
import { compile } from '../core/compile.js'
import { report } from '../core/diagnostics.js'
import { enter } from './build.js'
import { checksTypes, skipTypeCheck } from './later-loaders.js'
import { decodeOwner, isMainLoader } from './requests.js'

/** @import { Job } from '../core/compile.js' */
/** @import { Context } from './host.js' */

/**
 * @this {Context}
 * @param {string} html
 */
export function templateLoader(html) {
  const done = this.async()
  compileTemplate(this, html).then(({ code, map }) => done(null, code, /** @type {any} */ (map) ?? undefined), done)
}

/**
 * @param {Context} context
 * @param {string} html
 */
async function compileTemplate(context, html) {
  const earlier = context.loaders.slice(context.loaderIndex + 1)
  const cutAt = earlier.findIndex((loader) => isMainLoader(loader.path))
  const { build, host } = await enter(context, earlier[cutAt])
  const owner = new URLSearchParams(context.resourceQuery).get('of')
  const file = owner ? path.resolve(context.rootContext, decodeOwner(owner)) : context.resourcePath
  const kept = build.withTemplates.get(owner ? file : context.context + context.resourceQuery)
  const { filename, source } = kept ?? { filename: file, source: await host.read(file) }
  if (owner) host.watch(filename)

  /** @type {Job} */
  const job = { filename, source, ssr: build.isServer }
  const block = build.project.split(host.settings, job).template
  if (!block) return { code: '' }
  const src = owner ? context.resourcePath : undefined
  const isPreprocessed = (block.attrs.lang ?? 'html') !== 'html'
  const hasLoaders = (cutAt < 0 ? earlier.length : cutAt) > 0
  const isAsWritten = !src && !isPreprocessed && html === block.content
  // Where no rule takes its language, the plugin's own preprocessors do.
  job.template = { file: src ?? filename, text: src ? html : block.content }
  if (hasLoaders || !isPreprocessed) job.answers = { html: () => (isAsWritten ? null : { html, file: src }) }
  const result = await compile(host, build.project, job)
  host.watchTypes(result)
  report(host, filename, result)

  const { code, map } = result
  // A map leads to the HTML, which a loader may have changed in ways that it does not tell.
  const placed = isAsWritten ? map : src && map && { ...map, sources: [src], sourcesContent: [html] }
  if (checksTypes(context)) skipTypeCheck(context)
  return { code, map: placed || undefined }
}
