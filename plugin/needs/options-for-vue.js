// The options that only Vue's own compiler can follow.
import { require } from '../core/lazy.js'
import { GIVEN_COMPILER } from '../core/options.js'
import { optionOnlyVueKnows } from '../core/support.js'

/** @import { ResolvedOptions } from '../../index.js' */

/** @type {WeakSet<object>} */
const vuesOwn = new WeakSet()

/**
 * Nuxt and Astro always name Vue's own compiler. Any other is there to do something of its own.
 * @param {{ compileTemplate?: unknown } | undefined} compiler
 */
function isCustomCompiler(compiler) {
  if (!compiler || vuesOwn.has(compiler)) return false
  const isVues = Object.entries(require.cache).some(
    ([file, module]) => file.includes('compiler-sfc') && module?.exports.compileTemplate === compiler.compileTemplate,
  )
  if (isVues) vuesOwn.add(compiler)
  return !isVues
}

/**
 * The option, if any, that sends every template with transforms to Vue's compiler.
 * @param {ResolvedOptions} options
 */
export function optionForVue(options) {
  const given = /** @type {{ [GIVEN_COMPILER]?: object }} */ (options)[GIVEN_COMPILER]
  return optionOnlyVueKnows(options) ?? (isCustomCompiler(given) ? 'compiler' : undefined)
}
