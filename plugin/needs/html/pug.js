// Finds where in a Pug template each piece of its HTML comes from. Pug makes no source map.

/** @import { Origin } from '../../../lib/boundary.js' */

/** With `compileDebug`, the function that Pug generates sets these before it writes each node. */
const SETS_LINE = /^;pug_debug_line = (\d+)(?:;pug_debug_filename = (".*"))?;$/gm
/** A name, with the sign that makes it a directive. Pug has no end tags. */
const WORD = /<\/[^>]*|[@:#]?[\p{L}\p{N}_$]+/gu

export class PugTrace {
  /**
   * Where in the HTML each node starts, and its line. A loop or a mixin visits a line many times.
   * @type {{ at: number, line: number }[]}
   */
  nodes = []
  #text

  /** @param {string} text */
  constructor(text) {
    this.#text = text
  }

  /**
   * Pug's options, with what makes it report each node.
   * @param {Record<string, any>} options
   */
  watching(options) {
    const postCodeGen = (/** @type {string} */ code) =>
      code.replace(SETS_LINE, (statement, line, file) =>
        file && JSON.parse(file) !== options.filename
          ? statement
          : `${statement}locals.__trace(pug_html.length, ${line});`,
      )
    const __trace = (/** @type {number} */ at, /** @type {number} */ line) => this.nodes.push({ at, line })
    return { ...options, compileDebug: true, __trace, plugins: [...(options.plugins ?? []), { postCodeGen }] }
  }

  /**
   * Within a node's lines, which are several for a long list of attributes, the HTML's words are found by their text.
   * @param {string} html
   */
  origins(html) {
    const starts = [0, ...Array.from(this.#text.matchAll(/\n/g), ({ index }) => index + 1)]
    const nodeLines = [...new Set(this.nodes.map(({ line }) => line))].sort((a, b) => a - b)
    const nextNodeLine = new Map(nodeLines.map((line, index) => [line, nodeLines[index + 1] ?? Infinity]))
    /** @type {Origin[]} */
    const anchors = []
    let cursor = 0
    this.nodes.forEach(({ at, line }, index) => {
      const start = starts[line - 1] ?? this.#text.length
      const lines = this.#text.slice(start, starts[Number(nextNodeLine.get(line)) - 1])
      const words = Array.from(lines.matchAll(WORD), (word) => ({ text: word[0], origin: start + word.index }))
      if (line !== this.nodes[index - 1]?.line) cursor = start + Math.max(lines.search(/\S/), 0)
      anchors.push({ at, origin: cursor, length: 0 })
      for (const { 0: text, index: within } of html.slice(at, this.nodes[index + 1]?.at).matchAll(WORD)) {
        // Pug puts `class` first, wherever it was written.
        const same = words.filter((word) => word.text === text)
        const word = same.find(({ origin }) => origin >= cursor) ?? same.at(0)
        if (!word) continue
        anchors.push({ at: at + within, origin: word.origin, length: text.length })
        cursor = word.origin + text.length
      }
    })
    return anchors
  }
}
