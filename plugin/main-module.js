// Compiles a component's own module.
import { NO_MAP } from './blocks.js'
import { report } from './diagnostics.js'
import { templateLanguage } from './preprocess.js'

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
 * @param {Context} context
 * @param {State & { hot?: HotUpdates }} state
 * @param {Job} job
 */
export async function transformMain(context, { project, registry, hot }, job) {
  const { filename } = job
  const result = await project.compile(context, job)
  const { template, script, scriptSetup, styles, customBlocks } = result
  if (hot) hot.track(job, result)
  else if (context.meta.watchMode) for (const file of result.dependencies) context.addWatchFile(file)
  report(context, filename, result)

  const hasSrc = [template, script, ...styles, ...customBlocks].some((block) => block?.attrs.src)
  const hasRequests =
    hasSrc || styles.length || customBlocks.length || result.scriptModule || (template && templateLanguage(template))
  if (hasRequests) registry.remember(job, result)
  else registry.forget(filename)
  if (hasSrc) await registry.linkSources(context, filename, result)

  return {
    code: result.code + (hot?.footer(job) ?? ''),
    map: result.map ?? NO_MAP,
    // Vite lets only a TypeScript importer write `./a.js` for `./a.ts`.
    meta: { vite: { lang: (script ?? scriptSetup)?.attrs.lang ?? 'js' } },
  }
}
