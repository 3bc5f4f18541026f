// Turns a template in another language, such as Pug, into HTML.
import { report } from './diagnostics.js'
import { require, requireFromProject } from './lazy.js'
import { Lines, shifted } from './positions.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { Block, CompileResult, Diagnostic } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */

/** @param {Block} template */
export function templateLanguage({ attrs: { lang } }) {
  return typeof lang === 'string' && lang !== 'html' && lang !== '' ? lang : undefined
}

/**
 * A position in a preprocessor's HTML is no position in the file, so only the frame shows it, unless it is traced.
 * @param {CompileResult} result
 * @returns {CompileResult}
 */
export function atTemplateStart(result) {
  const { line, column } = result.template && !result.template.attrs.src ? result.template : { line: 1, column: 1 }
  /** @param {Diagnostic} diagnostic */
  const move = (diagnostic) => ({ ...diagnostic, line, column })
  return { ...result, errors: result.errors.map(move), warnings: result.warnings.map(move) }
}

/** @param {string} text */
export function dedent(text) {
  const lines = text.split('\n')
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity)
  return { text: lines.map((line) => line.slice(indent)).join('\n'), indent }
}

/**
 * @typedef {object} Input
 * @property {string} file
 * @property {string} text The block's content, or its `src` file.
 */
/** @typedef {Error & { msg?: string, line?: number, column?: number, filename?: string, path?: string }} EngineError */

/**
 * @param {Host} host
 * @param {ResolvedOptions} options
 * @param {Block} template
 * @param {Input} input
 * @returns {{ html: string, origins?: () => (offset: number) => number }} For Pug, the way from the HTML to `text`.
 */
export function preprocess(host, options, template, input) {
  const { file, text } = input
  const lang = templateLanguage(template)
  if (!lang) return { html: text }
  const { preprocessCustomRequire, preprocessOptions } = options.template ?? {}
  const isPug = lang === 'pug' || lang === 'jade'
  const engine = preprocessCustomRequire?.(lang) ?? (isPug && requireFromProject('pug', options.root, `lang="${lang}"`))
  if (!engine) {
    const message = `<template lang="${lang}"> needs a preprocessor. Give one in template.preprocessCustomRequire.`
    host.error({ id: file, message, loc: { file, line: template.attrs.src ? 1 : template.line, column: 1 } })
  }

  const dedented = isPug && !template.attrs.src ? dedent(text) : { text, indent: 0 }
  const settings = { filename: file, ...(lang === 'pug' && { doctype: 'html' }), ...preprocessOptions }
  /** @type {import('./pug.js').PugTrace | undefined} */
  const trace = isPug ? new (require('./pug.js').PugTrace)(text) : undefined
  /** @type {{ error?: EngineError | null, html: string }} */
  let outcome = { html: '' }
  /** @type {(error: EngineError | null, html: string) => void} */
  const done = (error, html) => void (outcome = { error, html })
  engine.render(dedented.text, trace?.watching(settings) ?? settings, done)
  const { error, html } = outcome
  if (error) {
    // An error in the template's own JavaScript has no line, but comes from the last node that was started.
    const place = { line: error.line ?? trace?.nodes.at(-1)?.line ?? 1, column: dedented.indent + (error.column || 1) }
    refuse(host, template, input, error, place)
  }
  return { html, origins: trace?.nodes.length ? () => trace.origins(html) : undefined }
}

/**
 * @param {Host} host
 * @param {Block} template
 * @param {Input} input
 * @param {EngineError} error
 * @param {import('./positions.js').Place} place In the template's text.
 */
function refuse(host, template, { file, text }, error, place) {
  // Pug starts a message with an excerpt, which is numbered from the block's start.
  const message = error.msg ?? (error.path ? error.message.slice(error.message.indexOf('\n\n') + 2) : error.message)
  const diagnostic = { code: 'template-language', message }
  if (error.filename && error.filename !== file) {
    const inIncludedFile = { ...diagnostic, line: place.line, column: error.column || 1, frame: '' }
    return report(host, error.filename, { errors: [inIncludedFile], warnings: [] })
  }
  const start = template.attrs.src ? { line: 1, column: 1 } : template
  const inPlace = '\n'.repeat(start.line - 1) + ' '.repeat(start.column - 1) + text
  const inFile = new Lines(inPlace).mark(diagnostic, shifted(place, start))
  report(host, file, { errors: [inFile], warnings: [] })
}

/** @type {(...given: Parameters<typeof preprocess>) => string} */
export const toHtml = (...given) => preprocess(...given).html
