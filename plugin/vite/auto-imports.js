// What `components` and `imports` add to Vite's config.
import path from 'node:path'
import { require } from '../core/lazy.js'
import { isInstalled } from '../needs/imports/files.js'
import { checkAutoImportOptions } from '../needs/imports/options.js'
import { autoImportsPlugin, scriptsPlugin } from '../rollup/auto-imports.js'
import { esbuildScanPlugin, rolldownScanPlugin } from './scan-plugins.js'

/** @import { Plugin, ResolvedConfig, UserConfig, ViteDevServer } from 'vite' */
/** @import { ImportsOptions } from '../../index.js' */
/** @import { Host } from '../core/host.js' */
/** @import { Context } from '../rollup/host.js' */
/** @import { Requests } from '../rollup/requests.js' */

/**
 * The installed packages that presets import from.
 * @param {ImportsOptions} options
 * @param {UserConfig} config
 */
function presetPackages({ imports, presets }, { optimizeDeps, root = '' }) {
  const sources = [imports ?? [], presets ?? []].flat().flatMap((preset) => {
    if (typeof preset === 'string') return preset
    return typeof preset.from === 'string' ? preset.from : Object.keys(preset)
  })
  const importer = path.resolve(root, 'index.html')
  return sources.filter((from) => !optimizeDeps?.exclude?.includes(from) && isInstalled(from, importer))
}

/**
 * @param {Requests} requests
 * @param {(context: Context) => Host} hostOf
 * @param {UserConfig} config
 * @param {boolean} usesRolldown
 * @returns {UserConfig}
 */
export function autoImportsConfig(requests, hostOf, config, usesRolldown) {
  const { options } = requests.project
  checkAutoImportOptions(options)
  const imports = options.imports || {}
  const worker = { plugins: () => [scriptsPlugin(requests, hostOf)] }
  if (imports.viteOptimizeDeps === false) return { worker }
  // The list is part of the key of Vite's cache, so it depends on the options alone.
  const include = imports.viteOptimizeDeps || config.optimizeDeps?.noDiscovery ? presetPackages(imports, config) : []
  const scan = usesRolldown
    ? { rolldownOptions: { plugins: [rolldownScanPlugin(requests)] } }
    : { esbuildOptions: { plugins: [esbuildScanPlugin(requests)] } }
  return { worker, optimizeDeps: { ...scan, ...(include.length && { include }) } }
}

/**
 * Frameworks and users' code take `vue()` for one plugin, so the second is put into the list here.
 * @param {Requests} requests
 * @param {(context: Context) => Host} hostOf
 * @param {ResolvedConfig} config
 */
export function addAutoImportsPlugin(requests, hostOf, config) {
  const plugins = /** @type {Plugin[]} */ (config.plugins)
  // In every version, this is among the first of Vite's own that follow the project's.
  const place = plugins.findIndex(({ name }) => name === 'vite:css-post')
  plugins.splice(place, 0, autoImportsPlugin(requests, hostOf))
}

/** By then Vite has served the first page, unless it is bundling. */
const SETTLED_MS = 1000

/**
 * @param {Requests} requests
 * @param {ViteDevServer} server
 */
export function completeDeclarations(requests, server) {
  const complete = () => {
    if (!requests.project.autoImports?.generated.startedEmpty) return
    const report = (/** @type {Error} */ { message }) => server.config.logger.warn(message)
    require('../vite/scan.js').askForAllNames(requests, server).catch(report)
  }
  const completeSoon = () => setTimeout(complete, SETTLED_MS).unref()
  if (server.httpServer) server.httpServer.once('listening', completeSoon)
  // Vitest's server has no pages, and a test run should write no more than it uses.
  else if (!process.env.VITEST) completeSoon()
}
