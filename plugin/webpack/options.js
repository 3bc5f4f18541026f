// vue-loader's options, as the core's.
import { require, requireFromProject } from '../core/lazy.js'

/** @import { Options } from '../../index.js' */
/** @import { VueLoaderOptions } from './index.cjs' */
/**
 * The plugin adds the aliases, since a loader on another thread gets only its options.
 * @typedef {VueLoaderOptions & { projectAliases?: import('../../lib/boundary.js').Alias[] }} LoaderOptions
 */

const KNOWN = new Set([
  'appendExtension',
  'babelParserPlugins',
  'compiler',
  'compilerOptions',
  'customElement',
  'enableTsInTemplate',
  'experimentalInlineMatchResource',
  'exposeFilename',
  'hotReload',
  'isServerBuild',
  'projectAliases',
  'propsDestructure',
  'transformAssetUrls',
  // What this turns on is always on.
  'defineModel',
  // Vue CLI passes these, which vue-loader 17 does not read either.
  'cacheDirectory',
  'cacheIdentifier',
])

/** A component is split and then compiled, and the hash costs more than either. */
let latest = { text: '', id: '' }

/**
 * vue-loader's, so that a page's scope attributes and CSS variables stay as they are.
 * @param {string} file
 * @param {string} source
 * @param {boolean | undefined} isProduction
 * @returns {string}
 */
function componentId(file, source, isProduction) {
  const name = file.replace(/^(\.\.\/)+/, '')
  const text = isProduction ? `${name}\n${source.replaceAll('\r\n', '\n')}` : name
  if (text !== latest.text) latest = { text, id: require('hash-sum')(text) }
  return latest.id
}

/**
 * @param {VueLoaderOptions} given
 * @param {{ root: string, isProduction: boolean }} project
 * @returns {Options}
 */
export function coreOptions(given, { root, isProduction }) {
  for (const [name, value] of Object.entries(given)) {
    if (value && !KNOWN.has(name)) throw new Error(`Vuelo's loader does not support the option ${name}. Remove it.`)
  }
  // Rsbuild passes this option of Vue 2, which Vue 3 does not read.
  const { preserveWhitespace: _, ...compilerOptions } = { preserveWhitespace: false, ...given.compilerOptions }
  const { babelParserPlugins, customElement, exposeFilename, propsDestructure } = given
  const compiler =
    typeof given.compiler === 'string'
      ? requireFromProject(given.compiler, root, 'The option compiler')
      : given.compiler
  return {
    isProduction,
    script: { babelParserPlugins },
    template: { compiler, compilerOptions, transformAssetUrls: given.transformAssetUrls },
    features: { componentIdGenerator: componentId, customElement, prodDevtools: exposeFilename, propsDestructure },
  }
}
