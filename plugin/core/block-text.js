// A block's own text, on its way to the bundler's other plugins or loaders.
import { require } from './lazy.js'

/** @import { Block } from '../../lib/compile.js' */

/**
 * @param {{ filename: string, source: string }} component
 * @param {Block} block
 * @param {string} padding What goes before the content.
 * @param {boolean} wantsMap
 */
export function blockModule({ filename, source }, { content, start, end }, padding, wantsMap) {
  if (!wantsMap) return { code: padding + content }
  /** @type {typeof import('magic-string').default} */
  const MagicString = require('magic-string')
  const text = new MagicString(source).remove(0, start).remove(end, source.length).prepend(padding)
  const map = { ...text.generateMap({ source: filename, includeContent: true, hires: 'boundary' }) }
  return { code: padding + content, map }
}

/** @param {unknown} lang A style's. */
export const isPreprocessed = (lang) => /^(?:less|s[ac]ss|styl|stylus)$/.test(String(lang))

/** @param {string} text */
export function dedent(text) {
  const lines = text.split('\n')
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return { text: lines.map((line) => line.slice(indent)).join('\n'), indent }
}
