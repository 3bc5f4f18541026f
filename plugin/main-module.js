// Compiles a component's own module.
import { NO_MAP } from './blocks.js'
import { report } from './diagnostics.js'
import { templateLanguage } from './preprocess.js'

/** @import { CompileResult } from '../lib/compile.js' */
/** @import { State } from './blocks.js' */
/** @import { HotUpdates } from './hot-updates.js' */
/** @import { Context, Job } from './project.js' */

export const EXPORT_HELPER_ID = '\0plugin-vue:export-helper'
export const EXPORT_HELPER = `export default (component, properties) => {
  const options = component.__vccOpts || component
  for (const [name, value] of properties) options[name] = value
  return options
}
`

/**
 * Keeps what the requests for a component's blocks will need, if it makes any.
 * @param {Context} context
 * @param {State['registry']} registry
 * @param {Job} job
 * @param {CompileResult} result
 * @returns {Promise<void> | undefined}
 */
function register(context, registry, job, result) {
  const { template, script, styles, customBlocks } = result
  const hasRequests =
    styles.length ||
    customBlocks.length ||
    result.scriptModule ||
    script?.attrs.src ||
    (template && (template.attrs.src || templateLanguage(template)))
  if (!hasRequests) return void registry.forget(job.filename)
  registry.remember(job, result)
  return registry.linkSources(context, job.filename, result)
}

/**
 * @param {Context} context
 * @param {State & { hot?: HotUpdates }} state
 * @param {Job} job
 */
export async function transformMain(context, { project, registry, hot }, job) {
  const result = await project.compile(context, job)
  if (hot) hot.track(job, result)
  else if (context.meta.watchMode) result.dependencies.forEach((file) => context.addWatchFile(file))
  if (result.errors.length || result.warnings.length) report(context, job.filename, result)
  const linking = register(context, registry, job, result)
  if (linking) await linking

  return {
    code: hot ? result.code + hot.footer(job) : result.code,
    map: result.map ?? NO_MAP,
    // Vite lets only a TypeScript importer write `./a.js` for `./a.ts`.
    meta: { vite: { lang: (result.script ?? result.scriptSetup)?.attrs.lang ?? 'js' } },
  }
}
