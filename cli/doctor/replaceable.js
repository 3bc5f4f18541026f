// Finds out whether an option of Vuelo's would do all that an auto-import plugin does in this build.
import fs from 'node:fs'
import { SCRIPT } from '../../plugin/core/request.js'
import { isVuePlugin } from '../project/config.js'
import { aroundHook } from '../project/pipeline.js'

/** @import { Plugin, Rollup } from 'vite' */

/** A look-up that the author wrote. Those of a compiled template start with `_`. */
const WRITTEN_LOOK_UP = /(?<![\w$])resolve(Component|Directive)\(/

/** @type {Record<string, (module: { id: string, code: string, isCompiled: boolean }) => boolean>} */
const IS_WITHIN_REACH = {
  'unplugin-vue-components': ({ code, isCompiled }) => isCompiled && !WRITTEN_LOOK_UP.test(code),
  'unplugin-auto-import': ({ id, isCompiled }) => isCompiled || (SCRIPT.test(id) && !id.includes('\0')),
}

export class Replaceable {
  /** @type {Set<string>} The plugins against which nothing speaks so far. */
  names
  /** @type {Set<string>} The modules that Vuelo has made from components. */
  #compiled = new Set()

  /**
   * A plugin that a preset or a framework brings cannot be taken out, so the config's own files have to name it.
   * @param {Plugin[]} configured
   * @param {string[]} configFiles
   */
  constructor(configured, configFiles) {
    const texts = configFiles.map((file) => fs.readFileSync(file, 'utf8'))
    /** @param {string} name */
    const isImported = (name) => texts.some((text) => new RegExp(`${name}/(dist/)?vite\\b`).test(text))
    // Each option stands for one plugin.
    /** @param {string} name */
    const isSingle = (name) => configured.filter((plugin) => plugin.name === name).length === 1
    this.names = new Set(Object.keys(IS_WITHIN_REACH).filter((name) => isSingle(name) && isImported(name)))
  }

  /** @param {Plugin} plugin */
  watch(plugin) {
    if (isVuePlugin(plugin)) return this.#watchVuelo(plugin)
    if (!this.names.has(plugin.name)) return
    aroundHook(plugin, 'transform', async (call, [code, id]) => {
      const result = /** @type {Rollup.SourceDescription | undefined} */ (await call())
      if (!result || result.code === code) return result
      const module = { id, code, isCompiled: this.#compiled.has(id) }
      if (id.includes('/node_modules/') || !IS_WITHIN_REACH[plugin.name](module)) this.names.delete(plugin.name)
      return result
    })
  }

  /** @param {Plugin} plugin */
  #watchVuelo(plugin) {
    for (const [hook, idIndex] of /** @type {const} */ ([
      ['load', 0],
      ['transform', 1],
    ])) {
      aroundHook(plugin, hook, async (call, parameters) => {
        const result = /** @type {Rollup.SourceDescription | undefined} */ (await call())
        // The tags in JSX are compiled by another plugin, after Vuelo.
        if (result?.meta?.vuelo && !/\.[jt]sx$/.test(parameters[idIndex])) this.#compiled.add(parameters[idIndex])
        return result
      })
    }
  }
}
