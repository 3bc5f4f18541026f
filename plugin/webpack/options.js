// vue-loader's options, as the core's.
import { require, requireFromProject } from '../core/lazy.js'

/** @import { Options } from '../../index.js' */
/** @import { VueLoaderOptions } from './index.cjs' */

const KNOWN = new Set([
  'appendExtension',
  'babelParserPlugins',
  'compiler',
  'compilerOptions',
  'customElement',
  'exposeFilename',
  'hotReload',
  'isServerBuild',
  'propsDestructure',
  'transformAssetUrls',
  // What these turn on is always on.
  'defineModel',
  'enableTsInTemplate',
  'experimentalInlineMatchResource',
  // Vue CLI passes these, which vue-loader 17 does not read either.
  'cacheDirectory',
  'cacheIdentifier',
])

/**
 * vue-loader's, so that a page's scope attributes and CSS variables stay as they are.
 * @param {string} file
 * @param {string} source
 * @param {boolean | undefined} isProduction
 * @returns {string}
 */
function componentId(file, source, isProduction) {
  const name = file.replace(/^(\.\.\/)+/, '')
  return require('hash-sum')(isProduction ? `${name}\n${source.replaceAll('\r\n', '\n')}` : name)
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
