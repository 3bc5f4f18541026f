// Translates the plugin's options into the compiler's.
import path from 'node:path'
import { createFilter, require } from './lazy.js'
import { withForwardSlashes } from './request.js'

/** @import { Patterns, ResolvedOptions } from '../../index.js' */
/** @import { AssetUrlOptions, CompilerOptions, FileOptions } from '../../lib/compile.js' */
/** @import { Job } from './compile.js' */
/** @import { Settings } from './host.js' */

/**
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 * @param {boolean} ssr
 */
export const acceptsHotUpdates = ({ isProduction }, { hot }, ssr) => hot && !ssr && !isProduction

/**
 * Those that are the same for every file.
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 * @param {boolean} ssr
 * @returns {CompilerOptions}
 */
export function compilerOptions(options, settings, ssr) {
  const { features, script } = options
  const template = options.template?.compilerOptions
  const idGenerator = features?.componentIdGenerator
  return {
    root: options.root,
    isProduction: options.isProduction,
    ssr,
    sourceMap: settings.sourceMap,
    vapor: !!features?.vapor,
    inlineTemplate: !settings.serves && !options.devToolsEnabled,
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
    listsMissingFiles: settings.watchesMissingFiles || !!script?.fs,
    // A copy, since an edit to the list has to show as a change.
    delimiters: template?.delimiters && [...template.delimiters],
    whitespace: template?.whitespace,
    comments: template?.comments,
    hoistStatic: template?.hoistStatic,
    cacheHandlers: template?.cacheHandlers,
    runtimeModuleName: template?.runtimeModuleName,
    ssrRuntimeModuleName: template?.ssrRuntimeModuleName,
  }
}

/**
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 * @param {Job} job
 * @returns {FileOptions}
 */
export function fileOptions(options, settings, { filename, source, template, webpack }) {
  const { base, includeAbsolute, tags } = assetUrlOptions(options, settings, template?.file ?? filename)
  return {
    filename,
    id: customComponentId(options, filename, source),
    customElement: isCustomElementFile(options, filename),
    ownAssetUrls: { base, includeAbsolute: !!includeAbsolute, tags: tags ? asLists(tags) : undefined },
    part: template ? 'template' : 'main',
    webpack,
  }
}

/** @type {{ patterns?: Patterns, test?: (file: string) => boolean }} */
let customElementFiles = {}

/**
 * @param {ResolvedOptions} options
 * @param {string} filename
 */
export function isCustomElementFile(options, filename) {
  const patterns = options.features?.customElement ?? options.customElement ?? false
  if (typeof patterns === 'boolean') return patterns
  if (customElementFiles.patterns !== patterns) customElementFiles = { patterns, test: createFilter(patterns) }
  return !!customElementFiles.test?.(filename)
}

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
function customComponentId({ features, isProduction, root }, filename, source) {
  const generate = features?.componentIdGenerator
  if (typeof generate !== 'function') return
  /** @param {string} text */
  const hash = (text) => require('node:crypto').hash('sha256', text).slice(0, 8)
  return generate(withForwardSlashes(path.relative(root, filename)), source, isProduction, hash)
}
