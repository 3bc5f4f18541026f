// What the plugin adds to Vite's config, and takes from it.

/** @import { ResolvedConfig, UserConfig } from 'vite' */
/** @import { ResolvedOptions } from '../../index.js' */

/**
 * @param {ResolvedOptions} options
 * @param {UserConfig} config
 * @returns {UserConfig}
 */
export function viteConfigFor({ features = {} }, config) {
  /** @param {string} name */
  const defined = (name) => {
    const value = config.define?.[name]
    try {
      return JSON.parse(value)
    } catch {
      return value
    }
  }
  return {
    resolve: { dedupe: config.build?.ssr ? [] : ['vue'] },
    define: {
      __VUE_OPTIONS_API__: features.optionsAPI ?? defined('__VUE_OPTIONS_API__') ?? true,
      __VUE_PROD_DEVTOOLS__: features.prodDevtools || (defined('__VUE_PROD_DEVTOOLS__') ?? false),
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__:
        features.prodHydrationMismatchDetails || (defined('__VUE_PROD_HYDRATION_MISMATCH_DETAILS__') ?? false),
    },
  }
}

/**
 * Edits in place, because a copy would read `compiler` and so load it.
 * @param {ResolvedOptions} options
 * @param {ResolvedConfig} config
 */
export function adoptViteConfig(options, config) {
  const devMaps = config.dev?.sourcemap
  options.viteConfig = config
  options.root = config.root
  options.isProduction = config.isProduction
  options.sourceMap = config.command !== 'build' || !!config.build.sourcemap
  options.cssDevSourcemap = (typeof devMaps === 'object' ? devMaps.css : devMaps) ?? config.css?.devSourcemap ?? false
  options.devToolsEnabled =
    !config.isProduction || !!options.features?.prodDevtools || !!config.define?.__VUE_PROD_DEVTOOLS__
}

/**
 * Lightning CSS sees a style before it is scoped, and takes Vue's selectors for typos.
 * @param {ResolvedConfig} config
 */
export function hideSelectorWarnings({ logger }) {
  const warn = logger.warn
  logger.warn = (message, ...rest) => {
    if (!/\[lightningcss\] '(deep|slotted|global)' is not recognized/.test(message)) warn.call(logger, message, ...rest)
  }
}
