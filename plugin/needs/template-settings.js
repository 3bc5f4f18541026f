// What users' transforms and Vue's own compiler both have to know about a template.
import { require } from '../core/lazy.js'
import { GIVEN_COMPILER } from '../core/options.js'
import { optionOnlyVueKnows } from '../core/support.js'

/** @import { BindingMetadata } from 'vue/compiler-sfc' */
/** @import { ResolvedOptions } from '../../index.js' */
/** @import { TemplateSettings } from '../../lib/boundary.js' */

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

/** @param {TemplateSettings} settings */
export function bindingMetadata({ bindings }) {
  if (!bindings) return
  return /** @type {BindingMetadata} */ ({
    ...Object.fromEntries(bindings.kinds),
    ...(bindings.fromOptions && { __isScriptSetup: false }),
    ...(bindings.propAliases.length && { __propsAliases: Object.fromEntries(bindings.propAliases) }),
  })
}
