// `modules: ['vuelo/nuxt']`
import { ACTIVE, isVuePlugin, swapInPlace } from '../vite/in-place.js'

/** @typedef {{ plugins?: unknown[] }} ViteConfig */

/** @param {unknown[]} [plugins] */
function swapAmong(plugins = []) {
  const found = plugins.flat(Infinity).filter(isVuePlugin)
  found.forEach(swapInPlace)
  return found.length > 0
}

/**
 * Between two hooks, Nuxt makes the plugin, puts it first in the list, and wraps its hooks for the warnings in its dev
 * overlay. To be inside that wrapping, the swap has to happen as the plugin enters the list.
 * @param {ViteConfig} config
 */
function swapOnArrival({ plugins }) {
  if (!plugins) return
  /** @param {unknown[]} added */
  const unshift = (...added) => (swapAmong(added), Array.prototype.unshift.apply(plugins, added))
  Object.defineProperty(plugins, 'unshift', { configurable: true, value: unshift })
}

/**
 * @param {unknown} _options
 * @param {{ options: { builder?: unknown }, hook(name: string, handler: (value: any) => void): unknown }} nuxt
 */
export default function vueloModule(_options, nuxt) {
  const { builder } = nuxt.options
  if (typeof builder === 'string' && !builder.includes('vite')) {
    throw new Error(`vuelo/nuxt needs Nuxt's Vite builder, and this project has "${builder}".`)
  }
  let isAnnounced = false
  // With `viteEnvironmentApi` the plugin is there from the start.
  nuxt.hook('vite:extend', ({ config }) => void swapAmong(config.plugins))
  nuxt.hook('vite:extendConfig', swapOnArrival)
  nuxt.hook('vite:configResolved', (/** @type {ViteConfig} */ { plugins = [] }) => {
    Reflect.deleteProperty(plugins, 'unshift')
    if (!swapAmong(plugins))
      throw new Error('vuelo/nuxt found no Vue plugin in this version of Nuxt to take the place of.')
    if (!isAnnounced) console.info(ACTIVE)
    isAnnounced = true
  })
}

vueloModule.getMeta = async () => ({ name: 'vuelo' })
