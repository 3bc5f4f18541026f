// Compiles a component's own module.
import { compile } from '../core/compile.js'
import { report } from '../core/diagnostics.js'
import { correctionsOf } from './meta.js'
import { signalFor } from './missing-files.js'

/** @import { Job } from '../core/compile.js' */
/** @import { Host } from '../core/host.js' */
/** @import { Output, Requests } from './requests.js' */

export const EXPORT_HELPER_ID = '\0plugin-vue:export-helper'
export const EXPORT_HELPER = `export default (component, properties) => {
  const options = component.__vccOpts || component
  for (const [name, value] of properties) options[name] = value
  return options
}
`

/**
 * @param {Host} host
 * @param {Requests} requests
 * @param {Job} job
 * @returns {Promise<Output>}
 */
export async function transformMain(host, { project, registry, hotState }, job) {
  const { filename, source, ssr } = job
  const result = await compile(host, project, {
    filename,
    source,
    ssr,
    answers: { sources: (need) => registry.linkSources(host, filename, need) },
  })
  hotState?.track(host, job, result)
  for (const file of result.dependencies) host.watch(file)
  if (result.missingFiles && host.settings.watchesMissingFiles) host.watch(signalFor(result.missingFiles))
  report(host, filename, hotState?.previewed.has(filename) ? { ...result, warnings: [] } : result)

  if (result.importsBlocks) registry.remember(job, result)
  else registry.forget(filename)
  const { code, map } = (result.holdsTypeScript && (await host.removeTypes?.(filename, result))) || result
  const lang = String((result.script ?? result.scriptSetup)?.attrs.lang ?? 'js')
  const corrections = correctionsOf(result)
  return {
    part: 'main',
    code,
    map,
    corrections,
    owner: filename,
    lang,
    source: result.importsBlocks ? source : undefined,
  }
}
