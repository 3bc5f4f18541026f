// Colour, progress and the form in which problems are printed.
import { styleText } from 'node:util'

/** @import { Diagnostic } from '../lib/compile.js' */

const COLOURS = /** @type {const} */ ({ error: 'red', warning: 'yellow', corrected: 'cyan' })
const PROGRESS_DELAY = 500
const PROGRESS_INTERVAL = 100

/**
 * Plain where the output is not a terminal, or `NO_COLOR` is set.
 * @param {Parameters<typeof styleText>[0]} format
 * @param {string} text
 */
export const paint = (format, text) => styleText(format, text, { validateStream: true, stream: process.stdout })

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

/** @param {number} milliseconds */
export const duration = (milliseconds) =>
  milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`

/** @param {unknown} value */
export const printJson = (value) => console.log(JSON.stringify(value, null, 2))

/**
 * Says each thing once, on standard error so that JSON stays clean.
 * @param {string[]} notes
 */
export function printNotes(notes) {
  for (const note of new Set(notes)) console.error(`note: ${note}`)
}

/**
 * @param {string} file
 * @param {'error' | 'warning' | 'corrected'} severity
 * @param {Diagnostic} diagnostic
 */
export function formatDiagnostic(file, severity, { line, column, message, hint, frame }) {
  const label = paint(COLOURS[severity], severity)
  const heading = `${paint('bold', `${file}:${line}:${column}`)}: ${label}: ${message}`
  return [heading, frame, hint && `${paint('cyan', 'hint')}: ${hint}`].filter(Boolean).join('\n') + '\n'
}

/**
 * A counter on a terminal's standard error, which appears only once a run has proved to be long.
 * @param {string} verb
 * @param {number} total
 */
export function progress(verb, total) {
  let done = 0
  let nextUpdate = performance.now() + PROGRESS_DELAY
  let isShown = false
  return {
    step() {
      done++
      if (!process.stderr.isTTY || performance.now() < nextUpdate) return
      nextUpdate = performance.now() + PROGRESS_INTERVAL
      isShown = true
      process.stderr.write(`\r${verb} ${done} of ${total}`)
    },
    end() {
      if (isShown) process.stderr.write('\r\x1b[K')
    },
  }
}
