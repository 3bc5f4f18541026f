// Takes the place of an official plugin that a framework has made.
import { VERSION } from '../core/support.js'
import { pluginAround } from '../index.js'
import { Requests } from '../rollup/requests.js'

/** @import { Plugin } from 'vite' */
/** @import { GlobalTypes } from '../../lib/boundary.js' */

export const ACTIVE = `Vuelo ${VERSION} compiles the Vue components.`

/** @type {WeakSet<object>} */
const swapped = new WeakSet()

/**
 * @param {any} plugin
 * @returns {plugin is Plugin}
 */
export const isVuePlugin = (plugin) => plugin?.name === 'vite:vue'

/**
 * Makes the official plugin's object into Vuelo's, with the options that it was given. It is done in place, since
 * Vite and the framework already hold that object.
 * @param {Plugin} official
 * @param {GlobalTypes} [globalTypes] The types that the framework makes global.
 */
export function swapInPlace(official, globalTypes) {
  if (swapped.has(official)) return
  const { options, include = options.include, exclude = options.exclude } = official.api
  // Where `compiler` is a getter, as under a package override, reading it would load Vue's compiler.
  const given = Object.entries(Object.getOwnPropertyDescriptors(options)).map(([name, { value }]) => [name, value])
  const requests = new Requests({ ...Object.fromEntries(given.filter(([, value]) => value != null)), include, exclude })
  requests.project.setGlobalTypes(globalTypes)
  for (const key of Object.keys(official)) Reflect.deleteProperty(official, key)
  swapped.add(Object.assign(official, pluginAround(requests)))
}
