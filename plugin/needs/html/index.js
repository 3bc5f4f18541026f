// Turns a template in another language, such as Pug, into HTML.
import { dedent } from '../../core/block-text.js'
import { requireFromProject } from '../../core/lazy.js'
import { PugTrace } from './pug.js'

/** @import { Html } from '../../../lib/boundary.js' */
/** @import { Answer } from '../../core/compile.js' */
/** @typedef {Error & { msg?: string, line?: number, column?: number, filename?: string, path?: string }} EngineError */

/** @type {Answer<'html', Html>} */
export function answer({ template, lang }, { project: { options }, job }) {
  const { file: filename, text } = job.template ?? {
    file: job.filename,
    text: job.source.slice(template.start, template.end),
  }
  const file = template.attrs.src ? filename : undefined
  if (!lang) return { html: text, file }

  const { preprocessCustomRequire, preprocessOptions } = options.template ?? {}
  const isPug = lang === 'pug' || lang === 'jade'
  const engine = preprocessCustomRequire?.(lang) ?? (isPug && requireFromProject('pug', options.root, `lang="${lang}"`))
  if (!engine) {
    const message = `<template lang="${lang}"> needs a preprocessor. Give one in template.preprocessCustomRequire.`
    return { text, file, error: { message, line: 1, column: 1 } }
  }

  const dedented = isPug && !file ? dedent(text) : { text, indent: 0 }
  const settings = { filename, ...(lang === 'pug' && { doctype: 'html' }), ...preprocessOptions }
  const trace = isPug ? new PugTrace(text) : undefined
  const { error, html } = render(engine, dedented.text, trace?.watching(settings) ?? settings)
  if (!error) return { html, text, file, origins: trace?.origins(html) }

  // Pug starts a message with an excerpt, which is numbered from the block's start.
  const message = error.msg ?? (error.path ? error.message.slice(error.message.indexOf('\n\n') + 2) : error.message)
  // An error in the template's own JavaScript has no line, but comes from the last node that was started.
  const line = error.line ?? trace?.nodes.at(-1)?.line ?? 1
  const included = error.filename && error.filename !== filename ? error.filename : undefined
  const column = (included ? 0 : dedented.indent) + (error.column || 1)
  return { text, file, error: { message, line, column, file: included } }
}

/**
 * The engines have the interface of `@vue/consolidate`, and call back before they return.
 * @param {{ render: Function }} engine
 * @param {string} text
 * @param {object} settings
 */
function render(engine, text, settings) {
  /** @type {{ error?: EngineError | null, html: string }} */
  let outcome = { html: '' }
  /** @type {(error: EngineError | null, html: string) => void} */
  const done = (error, html) => void (outcome = { error, html })
  engine.render(text, settings, done)
  return outcome
}
