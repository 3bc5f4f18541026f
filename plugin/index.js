// One plugin object serves Rollup, Rolldown and Vite, and learns which it is in from the hooks that are called.
import { VERSION } from './core/support.js'
import { rollupHooks } from './rollup/hooks.js'
import { Requests } from './rollup/requests.js'
import { viteHooks } from './vite/hooks.js'

/** @import { Plugin } from 'vite' */
/** @import { Api, Options, Patterns } from '../index.js' */

/**
 * @param {Options} [given]
 * @returns {Plugin<Api>}
 */
export function vue(given = {}) {
  return pluginAround(new Requests(given))
}

/**
 * @param {Requests} requests
 * @returns {Plugin<Api>}
 */
export function pluginAround(requests) {
  /** @type {Parameters<typeof rollupHooks>[1]} */
  const bundler = {}

  /**
   * @param {'include' | 'exclude'} name
   * @param {Patterns | undefined} value
   */
  function setPatterns(name, value) {
    if (bundler.hasStarted) throw new Error(`api.${name} cannot be set once the "options" hook has run.`)
    requests.setPatterns(name, value)
  }

  return {
    name: 'vite:vue',

    api: {
      get options() {
        return requests.project.options
      },
      set options(value) {
        requests.project.options = value
      },
      get include() {
        return requests.patterns.include
      },
      set include(value) {
        setPatterns('include', value)
      },
      get exclude() {
        return requests.patterns.exclude
      },
      set exclude(value) {
        setPatterns('exclude', value)
      },
      version: VERSION,
    },

    ...viteHooks(requests, bundler),
    ...rollupHooks(requests, bundler),
  }
}
