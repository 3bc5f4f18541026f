// Turns a template in another language, such as Pug, into HTML.
import { requireFromProject } from './lazy.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { Block, CompileResult, Diagnostic } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */

/** @param {Block} template */
export function templateLanguage({ attrs: { lang } }) {
  return typeof lang === 'string' && lang !== 'html' && lang !== '' ? lang : undefined
}

/**
 * A position in a preprocessor's HTML is no position in the file, so only the frame shows it.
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
 * @param {Host} host
 * @param {ResolvedOptions} options
 * @param {Block} template
 * @param {{ file: string, text: string }} input The block's content, or its `src` file.
 * @returns {string}
 */
export function toHtml(host, options, template, { file, text }) {
  const lang = templateLanguage(template)
  if (!lang) return text
  const { preprocessCustomRequire, preprocessOptions } = options.template ?? {}
  const isPug = lang === 'pug' || lang === 'jade'
  const firstLine = template.attrs.src ? 1 : template.line
  const engine = preprocessCustomRequire?.(lang) ?? (isPug && requireFromProject('pug', options.root, `lang="${lang}"`))
  if (!engine) {
    const message = `<template lang="${lang}"> needs a preprocessor. Give one in template.preprocessCustomRequire.`
    host.error({ id: file, message, loc: { file, line: firstLine, column: 1 } })
  }

  const input = isPug && !template.attrs.src ? dedent(text) : { text, indent: 0 }
  const settings = { filename: file, ...(lang === 'pug' && { doctype: 'html' }), ...preprocessOptions }
  let html = ''
  /** @type {(error: (Error & { msg?: string, line?: number, column?: number }) | null, result: string) => void} */
  const done = (error, result) => {
    html = result
    if (!error) return
    const loc = { file, line: firstLine + (error.line ?? 1) - 1, column: input.indent + (error.column ?? 1) }
    host.error({ id: file, message: error.msg ?? error.message, loc })
  }
  engine.render(input.text, settings, done)
  return html
}
