// A style block on its way to the bundler's preprocessors, and back from them.
import { compileStyle } from '../../lib/compile.js'
import { report } from './diagnostics.js'
import { andThen } from './eventual.js'
import { Lines } from './positions.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { Block, Diagnostic } from '../../lib/compile.js' */
/** @import { Request } from './blocks.js' */
/** @import { Eventual } from './eventual.js' */
/** @import { Host } from './host.js' */
/** @import { Core, Output } from './index.js' */
/** @import { Component } from './registry.js' */

/** @param {Block} block */
const isPreprocessed = ({ attrs }) => /^(less|sass|scss|styl|stylus)$/.test(String(attrs.lang))

/**
 * Preprocessors and PostCSS report positions in the text that they get, so blank space keeps a block in its place.
 * @param {Block} block
 */
export function stylePadding(block) {
  const { attrs, content, line, column } = block
  const isSoundCss = () => !isPreprocessed(block) && !compileStyle(content, { filename: '', id: '' }).errors.length
  // A CSS module's class names are made from its text, which only a failing build can afford to change.
  if (attrs.module && isSoundCss()) return ''
  const startsOnTagLine = !/^[\r\n]/.test(content)
  const keepsColumn = startsOnTagLine && !/^(sass|sss|styl|stylus)$/.test(String(attrs.lang)) && !isSoundCss()
  return '\n'.repeat(line - 1) + ' '.repeat(keepsColumn ? column - 1 : 0)
}

/**
 * Moves diagnostics into the file. In CSS that a preprocessor made, a line is known again only by its text.
 * @param {string} css
 * @param {Block} block
 * @param {string} source
 * @returns {(diagnostic: Diagnostic) => Diagnostic}
 */
function intoFile(css, block, source) {
  const [file, made] = [new Lines(source), new Lines(css)]
  const padding = css.endsWith(block.content) ? css.slice(0, css.length - block.content.length) : undefined
  return (diagnostic) => {
    if (padding?.trim() === '') {
      return file.mark(diagnostic, file.placeOf(block.start + Math.max(made.offsetOf(diagnostic) - padding.length, 0)))
    }
    const text = made
      .at(diagnostic.line)
      .slice(diagnostic.column - 1)
      .replace(/\s*\{.*/, '')
    const offset = block.content.indexOf(text)
    if (text && offset >= 0 && !block.content.includes(text, offset + 1)) {
      return file.mark(diagnostic, file.placeOf(block.start + offset))
    }
    const message = `${diagnostic.message}\nIn the CSS made from this block: ${made.at(diagnostic.line).trim().slice(0, 200)}`
    return file.mark({ ...diagnostic, message, frame: '' }, block)
  }
}

/**
 * Runs after the bundler's preprocessors, so `text` is plain CSS.
 * @param {Host} host
 * @param {Core} core
 * @param {Request} request
 * @param {string} text
 * @returns {Eventual<Output>}
 */
export function transformStyle(host, { project, registry }, request, text) {
  const { filename, query, ssr } = request
  const ownerFile = query.src ? registry.ownerOf(filename, query) : filename
  const owner = ownerFile ? registry.component(host, ownerFile, ssr) : undefined
  return andThen(owner, (found) => styleOf(host, project.options, found, request, text))
}

/**
 * @param {Host} host
 * @param {ResolvedOptions} options
 * @param {Component | undefined} owner
 * @param {Request} request
 * @param {string} text
 * @returns {Output}
 */
function styleOf(host, { cssDevSourcemap, isProduction, style }, owner, { filename, query }, text) {
  // Components that share a `src` file give it different indexes, so there the request alone decides.
  const block = query.src ? undefined : owner?.styles[query.index ?? 0]
  const scoped = !!(block ? block.attrs.scoped : query.scoped)
  // A source map counts the padding's lines.
  const padding = block && !cssDevSourcemap && /^\s/.test(text) ? stylePadding(block) : ''
  const css = text.startsWith(padding) ? text.slice(padding.length) : text
  if (!host.settings.preprocessesStyles && scoped && css === block?.content && isPreprocessed(block)) {
    const message = `<style scoped lang="${block.attrs.lang}"> needs a plugin before Vuelo that gives plain CSS.`
    host.error({ id: filename, message, loc: { file: filename, line: block.line, column: 1 } })
  }
  const id = owner?.id ?? query.id ?? ''
  const options = { filename, id, scoped, isProduction, trim: style?.trim, sourceMap: cssDevSourcemap }
  const { code, map, errors, warnings } = compileStyle(css, options)
  if (errors.length || warnings.length) {
    const move = owner && block ? intoFile(css, block, owner.source) : (/** @type {Diagnostic} */ same) => same
    report(host, filename, { errors: errors.map(move), warnings: warnings.map(move) })
  }
  return { part: 'style', code, map, id, owner: owner?.filename, scoped }
}
