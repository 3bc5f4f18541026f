// Translates the plugin's options into the compiler's.
import path from 'node:path'
import { require } from './lazy.js'
import { withForwardSlashes } from './request.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { AssetUrlOptions, CompilerOptions } from '../../lib/compile.js' */
/** @import { Settings } from './host.js' */

/**
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 * @param {boolean} ssr
 */
export const acceptsHotUpdates = ({ isProduction }, { hot }, ssr) => hot && !ssr && !isProduction

/**
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 */
export const inlinesTemplates = ({ devToolsEnabled }, { serves }) => !serves && !devToolsEnabled

/**
 * Everything but the asset base, which differs from file to file.
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 * @param {{ ssr: boolean, sourceMap: boolean, assetUrls: AssetUrlOptions }} target
 * @returns {CompilerOptions}
 */
export function compilerOptions(options, settings, { ssr, sourceMap, assetUrls }) {
  const { features, script } = options
  const template = options.template?.compilerOptions
  const idGenerator = features?.componentIdGenerator
  return {
    root: options.root,
    isProduction: options.isProduction,
    ssr,
    sourceMap,
    vapor: !!features?.vapor,
    inlineTemplate: inlinesTemplates(options, settings),
    devTools: !!options.devToolsEnabled || (settings.serves && !options.isProduction),
    hmr: acceptsHotUpdates(options, settings, ssr),
    componentId: typeof idGenerator === 'string' ? idGenerator : undefined,
    splitTypeScript: !!options.splitTypeScript && !settings.serves,
    compileStyles: false,
    cache: settings.repeats,
    propsDestructure: features?.propsDestructure ?? script?.propsDestructure,
    // Nuxt leaves an object here.
    hoistConstants: script?.hoistStatic !== false,
    globalTypeFiles: script?.globalTypeFiles?.map((file) => path.resolve(file)),
    typescript: settings.typescript,
    aliases: settings.aliases,
    delimiters: template?.delimiters,
    whitespace: template?.whitespace,
    comments: template?.comments,
    hoistStatic: template?.hoistStatic,
    cacheHandlers: template?.cacheHandlers,
    runtimeModuleName: template?.runtimeModuleName,
    ssrRuntimeModuleName: template?.ssrRuntimeModuleName,
    assetUrls: sharedAssetUrls(assetUrls),
  }
}

/** @param {AssetUrlOptions} options */
const sharedAssetUrls = ({ includeAbsolute, tags }) => ({
  includeAbsolute: !!includeAbsolute,
  tags: tags ? asLists(tags) : undefined,
})

/**
 * Quasar writes a tag's only attribute without a list around it.
 * @param {Record<string, string | string[]>} tags
 */
const asLists = (tags) => Object.fromEntries(Object.entries(tags).map(([tag, names]) => [tag, [names].flat()]))

/**
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 * @param {string} filename
 * @returns {AssetUrlOptions}
 */
export function assetUrlOptions({ root, template }, { importsAbsoluteUrls, rootUrl }, filename) {
  const given = template?.transformAssetUrls
  // With the official plugin `false` gives the compiler's defaults, which still import relative URLs. Astro needs that.
  if (given === false) return {}
  /** @type {AssetUrlOptions} */
  let defaults = {}
  if (!rootUrl) {
    defaults = { includeAbsolute: importsAbsoluteUrls }
  } else if (filename.startsWith(root)) {
    const folder = withForwardSlashes(path.relative(root, path.dirname(filename)))
    defaults = { base: rootUrl.origin + rootUrl.base + folder, includeAbsolute: !!rootUrl.base }
  }
  if (typeof given !== 'object') return defaults
  const isTagMap = Object.values(given).some(Array.isArray)
  return { ...defaults, .../** @type {AssetUrlOptions} */ (isTagMap ? { tags: given } : given) }
}

/**
 * The id from the user's own generator, if there is one.
 * @param {ResolvedOptions} options
 * @param {string} filename
 * @param {string} source
 */
export function customComponentId({ features, isProduction, root }, filename, source) {
  const generate = features?.componentIdGenerator
  if (typeof generate !== 'function') return
  /** @param {string} text */
  const hash = (text) => require('node:crypto').hash('sha256', text).slice(0, 8)
  return generate(withForwardSlashes(path.relative(root, filename)), source, isProduction, hash)
}
