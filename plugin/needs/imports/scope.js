// Which modules get auto-imports: `include`, `exclude` and the opt-out comments.
import { require } from '../../core/lazy.js'
import { parseVueRequest, SCRIPT } from '../../core/request.js'
import { realPath } from './files.js'

/** @import { Patterns, ResolvedOptions } from '../../../index.js' */

/** @typedef {{ components: boolean, imports: boolean }} Applies */

const NOT_OWN = /[\\/](?:node_modules|\.git)[\\/]/
const OTHER_FRAMEWORKS = /\.(?:astro|svelte)$/
const COMPONENTS_OFF = '/* unplugin-vue-components disabled */'
const IMPORTS_OFF = /@(?:unimport|imports)-disable/

/**
 * @param {{ include?: Patterns, exclude?: Patterns } | false | undefined} options
 * @param {string} root
 * @param {(id: string) => boolean} takesByDefault Beside components.
 * @returns {(id: string, isComponent: boolean) => boolean} A pattern may describe the file, or the whole request.
 */
function filterOf(options, root, takesByDefault) {
  if (!options) return () => false
  /** @param {Patterns} patterns */
  const matcher = (patterns) => {
    if (![patterns].flat().length) return () => false
    /** @type {(id: string) => boolean} */
    const matches =
      patterns instanceof RegExp
        ? (id) => id.search(patterns) >= 0
        : require('@rollup/pluginutils').createFilter(patterns, null, { resolve: root })
    return (/** @type {string} */ id) => matches(id) || matches(parseVueRequest(id).filename)
  }
  const [isIncluded, isExcluded] = [options.include && matcher(options.include), matcher(options.exclude ?? NOT_OWN)]
  return (id, isComponent) =>
    !id.includes('\0') && (isIncluded ? isIncluded(id) : isComponent || takesByDefault(id)) && !isExcluded(id)
}

export class Scope {
  #components
  #imports

  /** @param {ResolvedOptions} options */
  constructor({ components, imports, root: given, viteConfig }) {
    // Patterns start at the root as modules' ids spell it.
    const root = viteConfig?.resolve.preserveSymlinks ? given : realPath(given)
    this.#components = filterOf(components, root, () => false)
    this.#imports = filterOf(imports, root, (id) => SCRIPT.test(id) || OTHER_FRAMEWORKS.test(id))
  }

  /**
   * @param {string} id
   * @param {string} text
   * @param {boolean} isComponent
   * @returns {Applies}
   */
  of(id, text, isComponent) {
    return {
      components: this.#components(id, isComponent) && !text.includes(COMPONENTS_OFF),
      imports: this.#imports(id, isComponent) && !IMPORTS_OFF.test(text),
    }
  }
}
