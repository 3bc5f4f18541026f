// Vite puts `additionalData` before a stylesheet, which moves every line that the preprocessor reports.
// Before a component's style, the data is fitted into the blank lines that keep the block in its place.
import { require } from '../core/lazy.js'

/** @import { ResolvedConfig } from 'vite' */

/** @typedef {string | { content: string, map?: unknown }} Result */
/** @typedef {string | ((source: string, filename: string) => Result | Promise<Result>)} AdditionalData */

/** A string, a block comment or a URL as the first group, or else a line's end with the comment before it. */
const LINE_END =
  /("(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|\/\*[^]*?\*\/|url\([^"')]*\)|\\[^])|((?<![^\s;{},])\/\/.*)?\r?\n|(\/\/.*\r?\n)/g

/** @type {WeakSet<object>} */
const wrapped = new WeakSet()

/** @param {string} text */
const lineEnds = (text) => text.split('\n').length - 1

/**
 * Takes up to `count` line ends out of the data. In an indented syntax, only blank lines and comments can go.
 * @param {string} data
 * @param {number} count
 * @param {string} lang
 */
function shortened(data, count, lang) {
  if (lang !== 'scss' && lang !== 'less') {
    return data.replace(/(?<=^|\n)[ \t]*(\/\/.*)?\r?\n(?![ \t])/g, (line) => (count-- > 0 ? '' : line))
  }
  return data.replace(LINE_END, (all, literal, _comment, doubtful) => (literal || doubtful || count-- <= 0 ? all : ' '))
}

/**
 * @param {string} whole The data, the source, and whatever else a function has added.
 * @param {string} source
 * @param {string} lang
 */
function withLinesKept(whole, source, lang) {
  const content = source.replace(/^\s*\n/, '')
  // A function may have changed the source too, and then its first line has to do.
  const start = whole.includes(content) ? whole.lastIndexOf(content) : whole.indexOf(content.split('\n', 1)[0])
  if (!content.trim() || start < 0) return whole
  const room = lineEnds(source) - lineEnds(content)
  const before = whole.slice(0, start)
  const data = before.trimEnd() + (before.includes('\n', before.trimEnd().length) ? '\n' : ' ')
  const fitted = shortened(data, lineEnds(data) - room, lang)
  return lineEnds(before) === room
    ? whole
    : fitted + '\n'.repeat(Math.max(0, room - lineEnds(fitted))) + whole.slice(start)
}

/**
 * What Vite makes of data that is a string.
 * @param {string} data
 * @param {string} source
 * @param {string} filename
 * @param {boolean} wantsMap
 * @returns {Result}
 */
function prepended(data, source, filename, wantsMap) {
  if (!wantsMap) return data + source
  /** @type {typeof import('magic-string').default} */
  const MagicString = require('magic-string')
  const map = new MagicString(source).prepend(data).generateMap({ hires: 'boundary' })
  return { content: data + source, map: Object.assign(map, { file: filename, sources: [filename] }) }
}

/**
 * Call it once the config is final, since other plugins add to the data as a string.
 * @param {ResolvedConfig} config
 * @param {(filename: string) => boolean} isBlock
 * @param {boolean} wantsMaps
 */
export function keepLinesUnderAdditionalData({ css }, isBlock, wantsMaps) {
  const all = /** @type {Record<string, { additionalData?: AdditionalData }>} */ (css.preprocessorOptions ?? {})
  for (const [lang, options] of Object.entries(all)) {
    const given = options?.additionalData
    if (!given || wrapped.has(options)) continue
    /** @type {AdditionalData} */
    const additionalData = async (source, filename) => {
      const result = await (typeof given === 'function'
        ? given(source, filename)
        : prepended(lang.startsWith('styl') ? `${given}\n` : given, source, filename, wantsMaps))
      if (!isBlock(filename)) return result
      const whole = typeof result === 'string' ? result : result.content
      const kept = withLinesKept(whole, source, lang)
      return kept === whole ? result : kept
    }
    const own = { ...options, additionalData }
    wrapped.add(own)
    css.preprocessorOptions = { ...css.preprocessorOptions, [lang]: own }
  }
}
