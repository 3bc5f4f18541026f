// Compiles a component's own module.
import { report } from './diagnostics.js'
import { inlinesTemplates } from './native-options.js'
import { templateLanguage } from './preprocess.js'

/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Core, Output } from './index.js' */
/** @import { Job, Project } from './project.js' */

export const EXPORT_HELPER_ID = '\0plugin-vue:export-helper'
export const EXPORT_HELPER = `export default (component, properties) => {
  const options = component.__vccOpts || component
  for (const [name, value] of properties) options[name] = value
  return options
}
`

/**
 * Whether a component's module imports any of its blocks.
 * @param {CompileResult} result
 */
const hasRequests = ({ template, script, scriptModule, styles, customBlocks }) =>
  styles.length ||
  customBlocks.length ||
  scriptModule ||
  script?.attrs.src ||
  (template && (template.attrs.src || templateLanguage(template)))

/**
 * @param {Host} host
 * @param {Project} project
 * @param {Job} job
 * @returns {Promise<CompileResult>}
 */
export async function compileComponent(host, project, job) {
  const result = await project.compile(host, job)
  const { template, scriptSetup, errors, warnings, map } = result
  if (!template || !templateLanguage(template) || template.attrs.src || job.html !== undefined) return result
  const wantsPositions = map || errors.length || warnings.length
  if (!wantsPositions || !scriptSetup || !inlinesTemplates(project.options, host.settings)) return result
  return (await import('./inlined-pug.js')).withPugPositions(host, project, job, result, template)
}

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Job} job
 * @returns {Promise<Output>}
 */
export async function transformMain(host, { project, registry, edits }, job) {
  const result = await compileComponent(host, project, job)
  edits?.track(host, job, result)
  for (const file of result.dependencies) host.watch(file)
  report(host, job.filename, edits?.previewed.has(job.filename) ? { ...result, warnings: [] } : result)
  const lang = String((result.script ?? result.scriptSetup)?.attrs.lang ?? 'js')
  /** @type {Output} */
  const output = { part: 'main', code: result.code, map: result.map, id: result.id, owner: job.filename, lang }
  if (hasRequests(result)) {
    registry.remember(job, result)
    output.code = await registry.linkSources(host, job.filename, result)
    output.source = job.source
  } else {
    registry.forget(job.filename)
  }
  return result.holdsTypeScript ? { ...output, ...(await host.removeTypes?.(job.filename, output)) } : output
}
