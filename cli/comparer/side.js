// Takes a component and its blocks through Vite's pipeline under one of the two plugins.
import { loadVite, readConfig, replaceVuePlugins } from '../project/config.js'
import { aroundHook, isScript, Pipeline } from '../project/pipeline.js'

/** @import { Plugin } from 'vite' */
/** @import { Options } from '../../index.js' */
/** @import { Diagnostic } from '../../lib/compile.js' */
/** @import { Mode, Project } from '../project/config.js' */
/** @import { Failure } from '../project/pipeline.js' */

/**
 * @typedef {object} Output
 * @property {Map<string, string>} modules Code by request. The component's own module is `main`.
 * @property {Failure} [error]
 * @property {string} [unreadTypes] Why the official compiler could not read the types that the component imports.
 * @property {Diagnostic[]} corrected
 * @property {number} skippedStyles
 * @property {number} milliseconds
 */

const IMPORT_FROM_VUE = /\bimport \{[^{}]*\} from (["'])vue(\/server-renderer)?\1/g
const HELPER = /\b(\w+) as _\1\b/g

/**
 * @param {Project} project
 * @param {Mode} mode
 * @param {(options: Options) => Plugin} createPlugin
 * @returns {Promise<(file: string) => Promise<Output>>}
 */
export async function startSide(project, mode, createPlugin) {
  const vite = await loadVite(project.root)
  const config = await readConfig(project, mode)
  const plugins = replaceVuePlugins(config.plugins, (options) => withSortedHelpers(createPlugin(options)))
  const pipeline = await Pipeline.start(vite, { ...config, plugins }, mode)
  return async (file) => {
    // Processor time, since on a busy machine a hand-over to another thread is mostly waiting.
    const start = process.cpuUsage()
    const output = await outputOf(pipeline, vite.normalizePath(file))
    const { user, system } = process.cpuUsage(start)
    return { ...output, milliseconds: (user + system) / 1000 }
  }
}

/**
 * The order of the names in an import from Vue does not count, but it would show in what later plugins make of it: the
 * inspector of Vue's devtools writes a function for each. Every line stays where it is, for the source map's sake.
 * @param {Plugin} plugin
 */
function withSortedHelpers(plugin) {
  aroundHook(plugin, 'transform', async (call) => {
    const result = /** @type {{ code?: string } | undefined} */ (await call())
    const code = result?.code?.replace(IMPORT_FROM_VUE, (statement) => {
      const names = statement.match(HELPER)?.sort() ?? []
      return statement.replace(HELPER, () => String(names.shift()))
    })
    return code ? { ...result, code } : result
  })
  return plugin
}

/**
 * @param {Pipeline} pipeline
 * @param {string} id
 * @returns {Promise<Omit<Output, 'milliseconds'>>}
 */
async function outputOf(pipeline, id) {
  const { code = '', failure, corrected = [], blocks } = await pipeline.run(id)
  const output = { modules: new Map([['main', code]]), corrected: [...corrected], skippedStyles: 0 }
  if (failure) return { ...output, error: failure }
  for (const [request, blockId] of blocks) {
    const block = await pipeline.run(blockId)
    if (block.failure && (block.failure.isVues || isScript(request))) return { ...output, error: block.failure }
    // A script's module repeats those of the main one.
    if (!request.includes('type=script')) output.corrected.push(...(block.corrected ?? []))
    if (block.code !== undefined) output.modules.set(request, block.code)
    else if (request.includes('type=style')) output.skippedStyles++
  }
  return output
}
