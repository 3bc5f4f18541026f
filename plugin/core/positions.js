// Moves diagnostics and source maps from a text that was made on the way into the text that it was made from.
import { require } from './lazy.js'

/** @import { Diagnostic, SourceMap } from '../../lib/compile.js' */
/** @typedef {{ line: number, column: number }} Place Both count from 1. */

const CONTEXT_LINES = 2
const FRAME_WIDTH = 160

/**
 * The index of the last number that is not above `limit`, or 0.
 * @param {number[]} sorted
 * @param {number} limit
 */
export function lastUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (sorted[middle] <= limit) low = middle
    else high = middle - 1
  }
  return low
}

export class Lines {
  /** @param {string} text */
  constructor(text) {
    this.text = text
    this.starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  }

  /** @param {Place} place */
  offsetOf({ line, column }) {
    return (this.starts[line - 1] ?? this.text.length) + column - 1
  }

  /**
   * @param {number} offset
   * @returns {Place}
   */
  placeOf(offset) {
    const index = lastUpTo(this.starts, offset)
    return { line: index + 1, column: offset - this.starts[index] + 1 }
  }

  /** @param {number} line */
  at(line) {
    return this.text.slice(this.starts[line - 1] ?? Infinity, this.starts[line]).replace(/\r?\n$/, '')
  }

  /**
   * A diagnostic at a place in this text, with a frame like the compiler's own.
   * @param {Pick<Diagnostic, 'code' | 'message'> & Partial<Diagnostic>} diagnostic
   * @param {Place} place
   * @returns {Diagnostic}
   */
  mark(diagnostic, { line, column }) {
    const skipped = column > FRAME_WIDTH ? column - FRAME_WIDTH / 2 : 0
    const width = Math.min(
      /^ +\| +(\^+)$/m.exec(diagnostic.frame ?? '')?.[1].length ?? 1,
      this.at(line).length - column + 1,
    )
    const last = Math.min(line + CONTEXT_LINES, this.starts.length)
    const rows = []
    for (let number = Math.max(line - CONTEXT_LINES, 1); number <= last; number++) {
      const gutter = String(number).padEnd(3)
      rows.push(`${gutter}|  ${this.at(number).slice(skipped, skipped + FRAME_WIDTH)}`)
      if (number !== line) continue
      rows.push(`${' '.repeat(gutter.length)}|  ${' '.repeat(column - 1 - skipped)}${'^'.repeat(Math.max(width, 1))}`)
    }
    return { ...diagnostic, line, column, frame: rows.join('\n') }
  }
}

/**
 * Moves a place from a block's content into the file that holds the block.
 * @param {Place} place
 * @param {Place} start
 * @returns {Place}
 */
export const shifted = ({ line, column }, start) => ({
  line: start.line + line - 1,
  column: line === 1 ? start.column + column - 1 : column,
})

/**
 * @param {SourceMap} map
 * @param {(place: Place) => Place} move
 * @param {string} source The text that the moved places are in.
 * @returns {SourceMap}
 */
export function remapped(map, move, source) {
  /** @type {typeof import('@jridgewell/sourcemap-codec')} */
  const { decode, encode } = require('@jridgewell/sourcemap-codec')
  const lines = decode(map.mappings)
  for (const segment of lines.flat()) {
    if (segment.length === 1) continue
    const { line, column } = move({ line: segment[2] + 1, column: segment[3] + 1 })
    segment[2] = line - 1
    segment[3] = column - 1
  }
  return { ...map, mappings: encode(lines), sourcesContent: [source] }
}
