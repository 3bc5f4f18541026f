// Runs the project's build as it is configured, without writing it, and watches each plugin's hooks.
import { isVuePlugin, loadVite, readConfig } from '../project/config.js'
import { aroundHook } from '../project/pipeline.js'
import { serve } from '../project/process.js'
import { Clock } from './clock.js'

/** @import { Plugin } from 'vite' */
/** @import { Project } from '../project/config.js' */

/**
 * @typedef {object} Traffic The calls of one hook for modules in `node_modules`.
 * @property {number} calls
 * @property {number} results Those that gave code.
 * @property {boolean} isFiltered
 */
/**
 * @typedef {object} PluginRecord
 * @property {string} name
 * @property {boolean} isConfigured Whether the config lists it, and it is not one of Vite's own.
 * @property {number} milliseconds
 * @property {number} calls
 * @property {Record<string, Traffic>} dependencies
 */
/**
 * @typedef {object} Build
 * @property {string} root
 * @property {number} milliseconds
 * @property {boolean} hasVuePlugin
 * @property {boolean} hasWithFilter Whether this Vite exports it.
 * @property {PluginRecord[]} plugins
 */

/** The hooks that are timed, and where the id is among the parameters of those that a filter on ids could spare. */
const HOOKS = {
  buildStart: -1,
  resolveId: -1,
  load: 0,
  transform: 1,
  moduleParsed: -1,
  buildEnd: -1,
  renderStart: -1,
  renderChunk: -1,
  generateBundle: -1,
}

const clock = new Clock()

/**
 * @param {Plugin} plugin
 * @param {boolean} isConfigured
 */
function watch(plugin, isConfigured) {
  /** @type {PluginRecord} */
  const record = { name: plugin.name, isConfigured, milliseconds: 0, calls: 0, dependencies: {} }
  for (const [name, idIndex] of /** @type {[keyof HOOKS, number][]} */ (Object.entries(HOOKS))) {
    const isFiltered = !!(/** @type {{ filter?: object } | undefined} */ (plugin[name])?.filter)
    aroundHook(plugin, name, (call, parameters) => {
      record.calls++
      const result = clock.charge(record, call)
      if (!parameters[idIndex]?.includes('/node_modules/')) return result
      const traffic = (record.dependencies[name] ??= { calls: 0, results: 0, isFiltered })
      traffic.calls++
      return Promise.resolve(result).then((value) => {
        const code = /** @type {{ code?: string } | null} */ (value)?.code ?? value
        if (code != null && code !== parameters[0]) traffic.results++
        return value
      })
    })
  }
  return record
}

serve(async (/** @type {Project} */ project, /** @type {(build: Build) => Promise<void>} */ send) => {
  const vite = await loadVite(project.root)
  const config = await readConfig(project, 'build')
  const configured = new Set(/** @type {Plugin[]} */ (config.plugins).map(({ name }) => name))
  /** @type {PluginRecord[]} */
  const plugins = []
  let hasVuePlugin = false
  /** @type {Plugin} */
  const doctor = {
    name: 'vuelo:doctor',
    enforce: 'post',
    options: {
      order: 'post',
      // Only here is the list final, with the plugins that Vite makes for each environment.
      handler(options) {
        for (const plugin of /** @type {Plugin[]} */ ([options.plugins].flat(3)).filter(Boolean)) {
          if (plugin.name.startsWith('builtin:')) continue
          hasVuePlugin ||= isVuePlugin(plugin)
          plugins.push(watch(plugin, configured.has(plugin.name)))
          // This is where plugins pack or upload what they expect to have been written.
          if (configured.has(plugin.name)) aroundHook(plugin, 'closeBundle', () => {})
        }
      },
    },
  }
  const start = performance.now()
  const build = { ...config.build, write: false, watch: null }
  await vite.build({ ...config, build, plugins: [...config.plugins, doctor] })
  const milliseconds = performance.now() - start
  await send({ root: config.root, milliseconds, hasVuePlugin, hasWithFilter: 'withFilter' in vite, plugins })
})
