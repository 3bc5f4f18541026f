// `vuelo/swap`: for frameworks that add @vitejs/plugin-vue to Vite's plugins themselves.
import { ACTIVE, isVuePlugin, swapInPlace } from './in-place.js'

/** @import { Plugin } from 'vite' */

/**
 * @param {unknown} option
 * @returns {Promise<unknown[]>}
 */
async function flattened(option) {
  const value = await option
  return Array.isArray(value) ? (await Promise.all(value.map(flattened))).flat() : [value]
}

/** @returns {Plugin} */
export default function swap() {
  let isAnnounced = false
  return {
    name: 'vuelo:swap',
    config: {
      order: 'pre',
      async handler({ plugins }) {
        const found = (await flattened(plugins)).filter(isVuePlugin)
        if (!found.length) {
          throw new Error(
            "vuelo/swap found no Vue plugin to take the place of. Without a framework, use `vuelo`'s default export.",
          )
        }
        for (const plugin of found) swapInPlace(plugin)
      },
    },
    configResolved() {
      // Frameworks lower the level of Vite's logger.
      if (!isAnnounced) console.info(ACTIVE)
      isAnnounced = true
    },
  }
}
