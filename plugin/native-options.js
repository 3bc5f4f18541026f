// Translates the plugin's options into the compiler's.
import path from 'node:path'
import { require } from './lazy.js'
import { withForwardSlashes } from './request.js'

/** @import { ResolvedOptions } from '../index.js' */
/** @import { AssetUrlOptions, CompilerOptions, TypeScriptOptions } from '../lib/compile.js' */

/**
 * @param {ResolvedOptions} options
 * @param {boolean} ssr
 */
export function acceptsHotUpdates({ devServer, isProduction }, ssr) {
  return !!devServer && devServer.config.server.hmr !== false && !ssr && !isProduction
}

/** @param {ResolvedOptions} options */
export const inlinesTemplates = ({ devServer, devToolsEnabled }) => !devServer && !devToolsEnabled

/**
 * Everything but the asset base, which differs from file to file.
 * @param {ResolvedOptions} options
 * @param {{ ssr: boolean, sourceMap: boolean, assetUrls: AssetUrlOptions }} target
 * @returns {CompilerOptions}
 */
export function compilerOptions(options, { ssr, sourceMap, assetUrls }) {
  const { devServer, features, script, viteConfig } = options
  const template = options.template?.compilerOptions
  const idGenerator = features?.componentIdGenerator
  return {
    root: options.root,
    isProduction: options.isProduction,
    ssr,
    sourceMap,
    inlineTemplate: inlinesTemplates(options),
    devTools: !!options.devToolsEnabled || (!!devServer && !options.isProduction),
    hmr: acceptsHotUpdates(options, ssr),
    componentId: typeof idGenerator === 'string' ? idGenerator : undefined,
    splitTypeScript: !!options.splitTypeScript && !devServer,
    compileStyles: false,
    // A build that runs once never asks for the same thing twice.
    cache: viteConfig?.command !== 'build' || !!viteConfig.build.watch,
    propsDestructure: features?.propsDestructure ?? script?.propsDestructure,
    // Nuxt leaves an object here.
    hoistConstants: script?.hoistStatic !== false,
    globalTypeFiles: script?.globalTypeFiles?.map((file) => path.resolve(file)),
    typescript: viteConfig && typeScriptOptions(viteConfig),
    delimiters: template?.delimiters,
    whitespace: template?.whitespace,
    comments: template?.comments,
    hoistStatic: template?.hoistStatic,
    cacheHandlers: template?.cacheHandlers,
    runtimeModuleName: template?.runtimeModuleName,
    ssrRuntimeModuleName: template?.ssrRuntimeModuleName,
    assetUrls: {
      includeAbsolute: !!assetUrls.includeAbsolute,
      tags: assetUrls.tags ? asLists(assetUrls.tags) : undefined,
    },
  }
}

/**
 * Quasar writes a tag's only attribute without a list around it.
 * @param {Record<string, string | string[]>} tags
 */
const asLists = (tags) => Object.fromEntries(Object.entries(tags).map(([tag, names]) => [tag, [names].flat()]))

/**
 * Vite 8 has `oxc` options, and Vite 7 `esbuild` ones.
 * @param {import('vite').ResolvedConfig} config
 * @returns {TypeScriptOptions}
 */
function typeScriptOptions({ oxc, esbuild }) {
  if (oxc) {
    const assignsFields = oxc.assumptions?.setPublicClassFields
    return {
      target: oxc.target,
      legacyDecorators: oxc.decorator?.legacy,
      emitDecoratorMetadata: oxc.decorator?.emitDecoratorMetadata,
      verbatimModuleSyntax: oxc.typescript?.onlyRemoveTypeImports,
      useDefineForClassFields: assignsFields === undefined ? undefined : !assignsFields,
    }
  }
  const { target, tsconfigRaw } = /** @type {{ target?: string | string[], tsconfigRaw?: unknown }} */ (esbuild || {})
  const tsconfig = (typeof tsconfigRaw === 'string' ? JSON.parse(tsconfigRaw) : tsconfigRaw)?.compilerOptions
  return {
    target,
    legacyDecorators: tsconfig?.experimentalDecorators,
    verbatimModuleSyntax: tsconfig?.verbatimModuleSyntax,
    useDefineForClassFields: tsconfig?.useDefineForClassFields,
  }
}

/**
 * @param {ResolvedOptions} options
 * @param {string} filename
 * @returns {AssetUrlOptions}
 */
export function assetUrlOptions({ devServer, root, template, viteConfig }, filename) {
  const given = template?.transformAssetUrls
  // With the official plugin `false` gives the compiler's defaults, which still import relative URLs. Astro needs that.
  if (given === false) return {}
  /** @type {AssetUrlOptions} */
  let defaults = {}
  if (!devServer) {
    // Only Vite can import a URL that starts at the site's root.
    defaults = { includeAbsolute: !!viteConfig }
  } else if (filename.startsWith(root)) {
    const { base, server } = devServer.config
    const folder = withForwardSlashes(path.relative(root, path.dirname(filename)))
    defaults = { base: (server.origin ?? '') + base + folder, includeAbsolute: !!base }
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
