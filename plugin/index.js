// One plugin object serves Rollup, Rolldown and Vite, and learns which it is in from the hooks that are called.
import { Core } from './core/index.js'
import { VERSION } from './core/support.js'
import { rollupHooks } from './rollup/hooks.js'
import { viteHooks } from './vite/hooks.js'

/** @import { Plugin } from 'vite' */
/** @import { Api, Options, Patterns } from '../index.js' */

/**
 * @param {Options} [given]
 * @returns {Plugin<Api>}
 */
export function vue(given = {}) {
  return pluginAround(new Core(given))
}

/**
 * @param {Core} core
 * @returns {Plugin<Api>}
 */
export function pluginAround(core) {
  /** @type {Parameters<typeof rollupHooks>[1]} */
  const bundler = {}

  /**
   * @param {'include' | 'exclude'} name
   * @param {Patterns | undefined} value
   */
  function setPatterns(name, value) {
    if (bundler.hasStarted) throw new Error(`api.${name} cannot be set once the "options" hook has run.`)
    core.setPatterns(name, value)
  }

  return {
    name: 'vite:vue',

    api: {
      get options() {
        return core.project.options
      },
      set options(value) {
        core.project.options = value
      },
      get include() {
        return core.patterns.include
      },
      set include(value) {
        setPatterns('include', value)
      },
      get exclude() {
        return core.patterns.exclude
      },
      set exclude(value) {
        setPatterns('exclude', value)
      },
      version: VERSION,
    },

    ...viteHooks(core, bundler),
    ...rollupHooks(core, bundler),
  }
}
