// Which files are compiled as custom elements, and which tags are some.
import { listTags } from '../../lib/compile.js'
import { createFilter } from './lazy.js'

/** @import { Patterns, ResolvedOptions } from '../../index.js' */

export class CustomElements {
  /** @type {{ patterns?: Patterns, test?: (file: string) => boolean }} */
  #files = {}
  /** @type {{ ask?: unknown, answers: Map<string, boolean> }} */
  #tags = { answers: new Map() }

  /**
   * @param {ResolvedOptions} options
   * @param {string} filename
   */
  isFile(options, filename) {
    const patterns = options.features?.customElement ?? options.customElement ?? false
    if (typeof patterns === 'boolean') return patterns
    if (this.#files.patterns !== patterns) this.#files = { patterns, test: createFilter(patterns) }
    return !!this.#files.test?.(filename)
  }

  /**
   * @param {ResolvedOptions} options
   * @param {string} source
   * @param {string | undefined} html What stands in for the template.
   */
  tagsIn(options, source, html) {
    const ask = options.template?.compilerOptions?.isCustomElement
    if (!ask) return
    if (this.#tags.ask !== ask) this.#tags = { ask, answers: new Map() }
    const { answers } = this.#tags
    return (html === undefined ? listTags(source, 'sfc') : listTags(html, 'html')).filter((tag) => {
      if (!answers.has(tag)) answers.set(tag, !!ask(tag))
      return answers.get(tag)
    })
  }
}
