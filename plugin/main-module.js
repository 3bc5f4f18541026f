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
 * @param {Context} context
 * @param {State & { hot?: HotUpdates }} state
 * @param {Job} job
 */
export async function transformMain(context, { project, registry, hot }, job) {
  const result = await project.compile(context, job)
  if (hot) hot.track(job, result)
  else if (context.meta.watchMode) result.dependencies.forEach((file) => context.addWatchFile(file))
  report(context, job.filename, result)
  if (hasRequests(result)) {
    registry.remember(job, result)
    await registry.linkSources(context, job.filename, result)
  } else {
    registry.forget(job.filename)
  }

  return {
    code: hot ? result.code + hot.footer(job) : result.code,
    map: result.map ?? NO_MAP,
    // Vite lets only a TypeScript importer write `./a.js` for `./a.ts`.
    meta: { vite: { lang: (result.script ?? result.scriptSetup)?.attrs.lang ?? 'js' } },
  }
}
