// A node's `loc`. Lines and columns are counted only for those that are read.
import { Lazy, LAZY } from './lazy.js'

/** @import { Node, Range } from './records.js' */

const EQUALS = 61

/** The text that a template was parsed from. */
export class SourceText {
  /** @type {number[] | undefined} */
  #lineStarts

  /** @param {string} source */
  constructor(source) {
    this.source = source
  }

  /** @param {number} offset */
  position(offset) {
    const starts = (this.#lineStarts ??= [0, ...Array.from(this.source.matchAll(/\n/g), ({ index }) => index + 1)])
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (starts[middle] <= offset) low = middle
      else high = middle
    }
    return { column: offset - starts[low] + 1, line: low + 1, offset }
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  loc(start, end) {
    return new Location(this, start, end).view()
  }

  /**
   * Where the name of the attribute between `start` and `end` ends.
   * @param {number} start
   * @param {number} end
   */
  nameEnd(start, end) {
    let at = start + 1
    while (at < end && this.source.charCodeAt(at) > 32 && this.source.charCodeAt(at) !== EQUALS) at++
    return at
  }

  /**
   * Where a value, or its quote, starts.
   * @param {number} nameEnd
   */
  valueStart(nameEnd) {
    let at = this.source.indexOf('=', nameEnd) + 1
    while (this.source.charCodeAt(at) <= 32) at++
    return at
  }
}

class Location extends Lazy {
  /**
   * @param {SourceText} text
   * @param {number} start
   * @param {number} end
   */
  constructor(text, start, end) {
    super()
    this.text = text
    this.start = start
    this.end = end
  }

  makeMembers() {
    const { text, start, end } = this
    return { start: text.position(start), end: text.position(end), source: text.source.slice(start, end) }
  }
}

/** What Vue gives to nodes that it makes up. */
export const stubLocation = () => ({ start: origin(), end: origin(), source: '' })
const origin = () => ({ line: 1, column: 1, offset: 0 })

/**
 * Where a node stands in the source, or `otherwise` for one that a transform made up.
 * @param {Node} node
 * @param {Range} otherwise
 * @returns {Range}
 */
export const rangeOf = (node, otherwise) => node.loc?.[LAZY] ?? otherwise
