// Reads the project's vite.config, and puts a Vue plugin of our choice in the place of the one that it has.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { findInProject } from '../../plugin/core/lazy.js'

/** @import { InlineConfig, Plugin, PluginOption } from 'vite' */
/** @import { Options } from '../../index.js' */

/** @typedef {'build' | 'build-ssr' | 'dev' | 'dev-ssr'} Mode */
/**
 * @typedef {object} Project
 * @property {string} root The folder that the command runs in, whose installed packages are used.
 * @property {string} [configFile]
 */

const CONFIG_FILES = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'].map((extension) => `vite.config.${extension}`)

/** What a Vue plugin adds to `api.options` by itself. */
const DERIVED_OPTIONS = ['compiler', 'cssDevSourcemap', 'devToolsEnabled', 'isProduction', 'root', 'sourceMap']

/**
 * The config that Vite would read in `root`.
 * @param {string} root
 */
export const findConfigFile = (root) => CONFIG_FILES.map((name) => path.join(root, name)).find(fs.existsSync)

/**
 * Vue picks its development or production compiler by this, as it loads.
 * @param {Mode} mode
 */
export const nodeEnvOf = (mode) => (mode.startsWith('dev') ? 'development' : 'production')

/**
 * @param {string} specifier
 * @param {string} root
 */
export function locate(specifier, root) {
  const file = findInProject(specifier, root)
  if (file) return file
  const [name] = /** @type {RegExpExecArray} */ (/^(@[^/]+\/)?[^/]+/.exec(specifier))
  throw new Error(`This command needs "${name}" in ${root}. Install it with: npm install --save-dev ${name}`)
}

/**
 * @param {string} root
 * @returns {Promise<typeof import('vite')>}
 */
export function loadVite(root) {
  // `require` would find the CommonJS build of Vite 5 and 6.
  return import(new URL('dist/node/index.js', pathToFileURL(locate('vite/package.json', root))).href)
}

/**
 * The config as its file gives it, evaluated afresh so that every plugin is a new one.
 * @param {Project} project
 * @param {Mode} mode
 * @returns {Promise<InlineConfig & { root: string, plugins: Plugin[], configFileDependencies: string[] }>}
 */
export async function readConfig({ root, configFile }, mode) {
  const vite = await loadVite(root)
  const command = mode.startsWith('dev') ? 'serve' : 'build'
  const env = /** @type {const} */ ({ command, mode: nodeEnvOf(mode), isSsrBuild: mode === 'build-ssr' })
  try {
    const loaded = configFile && (await vite.loadConfigFromFile(env, configFile, root, 'silent'))
    const { config = {}, dependencies = [] } = loaded || {}
    const plugins = await flatten(config.plugins)
    const configFileDependencies = [
      ...(configFile ? [configFile] : []),
      ...dependencies.map((file) => path.resolve(root, file)),
    ]
    return {
      ...config,
      root: path.resolve(root, config.root ?? ''),
      plugins,
      configFile: false,
      configFileDependencies,
      logLevel: 'silent',
    }
  } catch (error) {
    const { message } = /** @type {Error} */ (error)
    throw new Error(`${path.relative(root, configFile ?? '')} could not be loaded: ${message}`, { cause: error })
  }
}

/**
 * @param {PluginOption} option
 * @returns {Promise<Plugin[]>}
 */
async function flatten(option) {
  const value = await option
  if (Array.isArray(value)) return (await Promise.all(value.map(flatten))).flat()
  return value ? [/** @type {Plugin} */ (value)] : []
}

/**
 * Vuelo goes by the official plugin's name, since other plugins look for that.
 * @param {Plugin} plugin
 */
export const isVuePlugin = ({ name }) => name === 'vite:vue'

/**
 * @param {Plugin[]} all
 * @param {(options: Options) => Plugin} create Gets the options that the config gave to its own Vue plugin.
 */
export function replaceVuePlugins(all, create) {
  // It would turn the official plugin into Vuelo.
  const plugins = all.filter(({ name }) => name !== 'vuelo:swap')
  if (!plugins.some(isVuePlugin)) return [create({}), ...plugins]
  return plugins.map((plugin) => {
    if (!isVuePlugin(plugin)) return plugin
    const { options = {} } = plugin.api ?? {}
    // Reading Vuelo's `compiler` would load it.
    const given = Object.keys(options).filter((name) => !DERIVED_OPTIONS.includes(name))
    const replacement = create(Object.fromEntries(given.map((name) => [name, options[name]])))
    return Object.assign(replacement, { enforce: plugin.enforce, apply: plugin.apply })
  })
}
