// Compiles a component's own module.
import { report } from './diagnostics.js'
import { andThen } from './eventual.js'
import { inlinesTemplates } from './native-options.js'
import { templateLanguage } from './preprocess.js'

/** @import { CompileResult } from '../../lib/compile.js' */
/** @import { Eventual } from './eventual.js' */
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
 * @returns {Eventual<CompileResult>}
 */
export function compileComponent(host, project, job) {
  return andThen(project.compile(host, job), (result) => {
    const { template, scriptSetup, errors, warnings, map } = result
    if (!template || !templateLanguage(template) || template.attrs.src || job.html !== undefined) return result
    const wantsPositions = map || errors.length || warnings.length
    if (!wantsPositions || !scriptSetup || !inlinesTemplates(project.options, host.settings)) return result
    return import('./inlined-pug.js').then((pug) => pug.withPugPositions(host, project, job, result, template))
  })
}

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Job} job
 * @returns {Eventual<Output>}
 */
export function transformMain(host, core, job) {
  return andThen(compileComponent(host, core.project, job), (result) => toOutput(host, core, job, result))
}

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Job} job
 * @param {CompileResult} result
 * @returns {Eventual<Output>}
 */
function toOutput(host, { registry, edits }, job, result) {
  const { filename, source } = job
  edits?.track(host, job, result)
  for (const file of result.dependencies) host.watch(file)
  report(host, filename, edits?.previewed.has(filename) ? { ...result, warnings: [] } : result)
  const lang = result.scriptLang ?? String((result.script ?? result.scriptSetup)?.attrs.lang ?? 'js')
  /** @type {Output} */
  const output = { part: 'main', code: result.code, map: result.map, id: result.id, owner: filename, lang }
  if (!hasRequests(result)) {
    registry.forget(filename)
    return withoutTypes(host, job, result, output)
  }
  registry.remember(job, result)
  const linked = registry.linkSources(host, filename, result)
  return andThen(linked, (code) => withoutTypes(host, job, result, { ...output, code, source }))
}

/**
 * @param {Host} host
 * @param {Job} job
 * @param {CompileResult} result
 * @param {Output} output
 * @returns {Eventual<Output>}
 */
function withoutTypes(host, { filename }, { holdsTypeScript }, output) {
  if (!holdsTypeScript) return output
  return andThen(host.removeTypes?.(filename, output), (module) => ({ ...output, ...module }))
}
