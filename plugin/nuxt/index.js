// `modules: ['vuelo/nuxt']`
import { ACTIVE, isVuePlugin, swapInPlace } from '../vite/in-place.js'

/** @typedef {{ plugins?: unknown[] }} ViteConfig */

/**
 * @param {unknown[]} plugins
 * @param {string} buildDir
 */
function swapAmong(plugins, buildDir) {
  const found = plugins.flat(Infinity).filter(isVuePlugin)
  // The tsconfig may lead to an older build folder, and an installed layer has none.
  const autoImports = { file: `${buildDir}/vuelo.d.ts`, text: '/// <reference path="types/imports.d.ts" />' }
  for (const plugin of found) swapInPlace(plugin, autoImports)
  return found.length > 0
}

/**
 * Between two hooks, Nuxt makes the plugin, puts it first in the list, and wraps its hooks for the warnings in its dev
 * overlay. To be inside that wrapping, the swap has to happen as the plugin enters the list.
 * @param {ViteConfig} config
 * @param {string} buildDir
 */
function swapOnArrival({ plugins }, buildDir) {
  if (!plugins) return
  /** @param {unknown[]} added */
  const unshift = (...added) => (swapAmong(added, buildDir), Array.prototype.unshift.apply(plugins, added))
  Object.defineProperty(plugins, 'unshift', { configurable: true, value: unshift })
}

/**
 * @param {unknown} _options
 * @param {{ options: { builder?: unknown, buildDir: string }, hook(name: string, handler: (value: any) => void): unknown }} nuxt
 */
export default function vueloModule(_options, nuxt) {
  const { builder, buildDir } = nuxt.options
  if (typeof builder === 'string' && !builder.includes('vite')) {
    throw new Error(`vuelo/nuxt needs Nuxt's Vite builder, and this project has "${builder}".`)
  }
  let isAnnounced = false
  // With `viteEnvironmentApi` the plugin is there from the start.
  nuxt.hook('vite:extend', ({ config }) => void swapAmong(config.plugins ?? [], buildDir))
  nuxt.hook('vite:extendConfig', (config) => swapOnArrival(config, buildDir))
  nuxt.hook('vite:configResolved', (/** @type {ViteConfig} */ { plugins = [] }) => {
    Reflect.deleteProperty(plugins, 'unshift')
    if (!swapAmong(plugins, buildDir))
      throw new Error('vuelo/nuxt found no Vue plugin in this version of Nuxt to take the place of.')
    if (!isAnnounced) console.info(ACTIVE)
    isAnnounced = true
  })
}

vueloModule.getMeta = async () => ({ name: 'vuelo' })
