// The options as other plugins see them in `api.options`.
import { requireFromProject } from './lazy.js'

/** @import { Options, ResolvedOptions } from '../../index.js' */

/** On the options: `compiler` as far as it is at hand, without loading it. */
export const GIVEN_COMPILER = Symbol('given compiler')

/** @param {string} root */
export const loadVueCompiler = (root) => requireFromProject('vue/compiler-sfc', root, "Vue's own compiler")

/**
 * @param {Options} given
 * @returns {ResolvedOptions}
 */
export function initialOptions({ compiler, ...given }) {
  const isProduction = given.isProduction ?? process.env.NODE_ENV === 'production'
  return {
    customElement: /\.ce\.vue$/,
    ...given,
    isProduction,
    devToolsEnabled: !isProduction || !!given.features?.prodDevtools,
    root: process.cwd(),
    sourceMap: true,
    cssDevSourcemap: false,
    get compiler() {
      return (compiler ??= loadVueCompiler(this.root))
    },
    set compiler(replacement) {
      compiler = replacement
    },
    get [GIVEN_COMPILER]() {
      return compiler
    },
  }
}
