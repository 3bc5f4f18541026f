// What would make a build faster and leave its result as it is.
//
// A filter for a hook is never among that. One that returns nothing may still collect something, as UnoCSS's does.

/** @import { Build } from './child.js' */

/** @typedef {{ plugin: string, milliseconds: number, problem: string, cure: string }} Advice */

/** @type {Record<string, string>} */
const REPLACEMENTS = {
  'unplugin-vue-components': 'vue({ components: { /* its options */ } })',
  'unplugin-auto-import': 'vue({ imports: { /* its options */ } })',
}

/** From this share of the build, Sass is worth another package. */
const LARGE_SHARE = 0.1

/**
 * With the largest gain first.
 * @param {Build} build
 * @param {boolean} isActive Whether Vuelo compiles the components.
 * @returns {Advice[]}
 */
export function adviceOn({ accounts, milliseconds: whole, replaceable, sassSwitch }, isActive) {
  const advice = accounts.flatMap(({ name: plugin, milliseconds }) => {
    const about = { plugin, milliseconds: Math.round(milliseconds) }
    if (plugin === 'Sass' && sassSwitch && milliseconds >= whole * LARGE_SHARE) {
      const problem = 'runs as JavaScript. Vite prefers sass-embedded, the same compiler as a native program'
      return { ...about, problem, cure: sassSwitch }
    }
    if (!isActive || !replaceable.includes(plugin)) return []
    const problem = 'searches text that Vuelo has already parsed. Remove it, and give its options to Vuelo'
    return { ...about, problem, cure: REPLACEMENTS[plugin] }
  })
  return advice.sort((a, b) => b.milliseconds - a.milliseconds)
}
