// Compiles components with Vuelo and with the project's official plugin, and compares the results.
import { nodeEnvOf } from '../project/config.js'
import { inChild } from '../project/process.js'

/** @import { Mode, Project } from '../project/config.js' */

/**
 * @typedef {object} Verdict
 * @property {string} file
 * @property {Mode} mode
 * @property {'same' | 'corrected' | 'different' | 'vue-changed' | 'both-refuse' | 'only-vuelo'} status `corrected` means
 *   the same but for Vuelo's corrections. `vue-changed` means that the
 *   project's Vue differs from the followed one in each place where Vuelo does. `only-vuelo` means that the official
 *   plugin refused the file or emitted code that does not parse, and Vuelo compiled it.
 * @property {string} [block] The request in which the two first differ, or `main`.
 * @property {string} [kind] The sort of difference.
 * @property {string} [reason] Why the official compiler cannot compile such a file in this project.
 * @property {string} [official] The code at that place, or the error.
 * @property {string} [vuelo]
 * @property {number} [line] Where Vuelo's error is.
 * @property {{ code: string, file?: string, line: number, column: number, reason: string }[]} [corrections]
 * @property {number} skippedStyles Blocks that a preprocessor could not turn into CSS.
 * @property {{ official: number, vuelo: number }} milliseconds
 */
/** @typedef {Verdict | { note: string }} Message */
/**
 * `files` are absolute paths. `options` are for both plugins, over the config's, and hold no functions.
 * @typedef {Project & { files: string[], modes: Mode[], options?: object }} Job
 */

/** @type {Mode[]} */
export const MODES = ['build', 'build-ssr', 'dev', 'dev-ssr']

/**
 * @param {Job} job
 * @param {(message: Message) => void} [onMessage]
 * @returns {Promise<Verdict[]>}
 */
export async function verify(job, onMessage) {
  const runs = [...new Set(job.modes.map(nodeEnvOf))].map((NODE_ENV) => {
    const share = { ...job, modes: job.modes.filter((mode) => nodeEnvOf(mode) === NODE_ENV) }
    return inChild(new URL('child.js', import.meta.url), share, { NODE_ENV }, onMessage)
  })
  return (await Promise.all(runs)).flat().filter((message) => 'status' in message)
}
