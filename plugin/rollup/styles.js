// A style block on its way to the bundler's preprocessors, and back from them.
import { compileStyle } from '../../lib/compile.js'
import { isPreprocessed } from '../core/block-text.js'
import { report } from '../core/diagnostics.js'
import { correctionsOf } from './meta.js'

/** @import { Block } from '../../lib/compile.js' */
/** @import { Host } from '../core/host.js' */
/** @import { Request } from './blocks.js' */
/** @import { Output, Requests } from './requests.js' */

/**
 * Preprocessors and PostCSS report positions in the text that they get, so blank space keeps a block in its place.
 * @param {Block} block
 */
export function stylePadding(block) {
  const { attrs, content, line, column } = block
  const isSoundCss = () => !isPreprocessed(attrs.lang) && !compileStyle(content, { filename: '', id: '' }).errors.length
  // A CSS module's class names are made from its text, which only a failing build can afford to change.
  if (attrs.module && isSoundCss()) return ''
  const startsOnTagLine = !/^[\r\n]/.test(content)
  const keepsColumn = startsOnTagLine && !/^(sass|sss|styl|stylus)$/.test(String(attrs.lang)) && !isSoundCss()
  return '\n'.repeat(line - 1) + ' '.repeat(keepsColumn ? column - 1 : 0)
}

/**
 * Runs after the bundler's preprocessors, so `text` is plain CSS.
 * @param {Host} host
 * @param {Requests} requests
 * @param {Request} request
 * @param {string} text
 * @returns {Promise<Output>}
 */
export async function transformStyle(host, { project, registry }, { filename, query, ssr }, text) {
  const { cssDevSourcemap, isProduction, style } = project.options
  const ownerFile = query.src ? registry.ownerOf(filename, query) : filename
  const owner = ownerFile ? await registry.component(host, ownerFile, ssr) : undefined
  // Components that share a `src` file give it different indexes, so there the request alone decides.
  const block = query.src ? undefined : owner?.styles[query.index ?? 0]
  const scoped = !!(block ? block.attrs.scoped : query.scoped)
  // A source map counts the padding's lines.
  const padding = block && !cssDevSourcemap && /^\s/.test(text) ? stylePadding(block) : ''
  const css = text.startsWith(padding) ? text.slice(padding.length) : text
  if (!host.settings.preprocessesStyles && scoped && css === block?.content && isPreprocessed(block.attrs.lang)) {
    const message = `<style scoped lang="${block.attrs.lang}"> needs a plugin before Vuelo that gives plain CSS.`
    host.error({ id: filename, message, loc: { file: filename, line: block.line, column: 1 } })
  }
  const id = owner?.id ?? query.id ?? ''
  const options = { filename, id, scoped, isProduction, trim: style?.trim, sourceMap: cssDevSourcemap }
  /** @type {(source?: string, place?: { start: number, end: number }) => ReturnType<typeof compileStyle>} */
  const compileIn = (source, place) =>
    compileStyle(css, { ...options, skipsCorrections: project.skipsCorrections, block: place }, source)
  let result = block ? compileIn(owner?.source, { start: block.start, end: block.end }) : compileIn()
  if (query.src && (result.errors.length || result.warnings.length || result.corrected.length)) {
    // Their places are in the CSS that was made from the file. A plugin may have made up the file too.
    const source = await host.read(filename).catch(() => css)
    result = compileIn(source, { start: 0, end: source.length })
  }
  report(host, filename, result)
  return {
    part: 'style',
    code: result.code,
    map: result.map,
    corrections: correctionsOf(result),
    owner: owner?.filename,
    scoped,
  }
}
