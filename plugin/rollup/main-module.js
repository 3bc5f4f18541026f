// Compiles a component's own module.
import { andThen } from '../core/and-then.js'
import { compileEagerly } from '../core/compile.js'
import { report } from '../core/diagnostics.js'
import { correctionsOf } from './meta.js'
import { signalFor } from './missing-files.js'

/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Job } from '../core/compile.js' */
/** @import { Host, Module } from '../core/host.js' */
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
 * @returns {Output | Promise<Output>}
 */
export function transformMain(host, requests, { filename, source, ssr }) {
  /** @type {Job} */
  const job = {
    filename,
    source,
    ssr,
    answers: { sources: (need) => requests.registry.linkSources(host, filename, need) },
  }
  return andThen(compileEagerly(host, requests.project, job), (result) => {
    record(host, requests, job, result)
    const stripped = (result.holdsTypeScript && host.removeTypes?.(filename, result)) || result
    return andThen(stripped, (module) => outputOf(job, result, module))
  })
}

/**
 * Tells the bundler of the files and the problems, and keeps what later requests will need.
 * @param {Host} host
 * @param {Requests} requests
 * @param {Job} job
 * @param {CompileResult} result
 */
function record(host, { registry, hotState }, job, result) {
  const { filename } = job
  hotState?.track(host, job, result)
  for (const file of result.dependencies) host.watch(file)
  if (result.missingFiles && host.settings.watchesMissingFiles) host.watch(signalFor(result.missingFiles))
  report(host, filename, hotState?.previewed.has(filename) ? { ...result, warnings: [] } : result)
  if (result.importsBlocks) registry.remember(job, result)
  else registry.forget(filename)
}

/**
 * @param {Job} job
 * @param {CompileResult} result
 * @param {Module} module
 * @returns {Output}
 */
const outputOf = ({ filename, source }, result, { code, map }) => ({
  part: 'main',
  code,
  map,
  corrections: correctionsOf(result),
  owner: filename,
  lang: String((result.script ?? result.scriptSetup)?.attrs.lang ?? 'js'),
  source: result.importsBlocks ? source : undefined,
})
