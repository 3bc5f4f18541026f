// Compiles components with Vuelo and with the project's official plugin, and compares the results.
import { fork } from 'node:child_process'
import { once } from 'node:events'

/** @typedef {'build' | 'build-ssr' | 'dev' | 'dev-ssr'} Mode */
/**
 * @typedef {object} Verdict
 * @property {string} file
 * @property {Mode} mode
 * @property {'same' | 'different' | 'both-refuse' | 'only-vuelo'} status `only-vuelo` means that the official plugin
 *   refused the file or emitted code that does not parse, and Vuelo compiled it.
 * @property {string} [block] The request in which the two first differ, or `main`.
 * @property {string} [official] The code at that place, or the error.
 * @property {string} [vuelo]
 * @property {number} [line] Where Vuelo's error is.
 * @property {number} skippedStyles Blocks that a preprocessor could not turn into CSS.
 * @property {{ official: number, vuelo: number }} milliseconds
 */
/**
 * @typedef {object} Job
 * @property {string} root The folder whose installed packages are used.
 * @property {string[]} files Absolute paths.
 * @property {Mode[]} modes
 * @property {object} [options] Options for both plugins, without functions.
 */

/** @type {Mode[]} */
export const MODES = ['build', 'build-ssr', 'dev', 'dev-ssr']

/**
 * Vue picks its development or production compiler as it loads, so each of the two gets a process.
 * @param {Job} job
 * @param {(verdict: Verdict) => void} [onVerdict]
 * @returns {Promise<Verdict[]>}
 */
export async function verify(job, onVerdict) {
  const runs = Object.entries({ production: 'build', development: 'dev' }).map(async ([NODE_ENV, prefix]) => {
    const modes = job.modes.filter((mode) => mode.startsWith(prefix))
    return modes.length ? runChild({ ...job, modes }, NODE_ENV, onVerdict) : []
  })
  return (await Promise.all(runs)).flat()
}

/**
 * @param {Job} job
 * @param {string} NODE_ENV
 * @param {(verdict: Verdict) => void} [onVerdict]
 */
async function runChild(job, NODE_ENV, onVerdict) {
  const child = fork(new URL('child.js', import.meta.url), {
    env: { ...process.env, NODE_ENV },
    execArgv: [],
    serialization: 'advanced',
    // The official compiler prints its warnings, which are not the subject here.
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  /** @type {Verdict[]} */
  const verdicts = []
  let log = ''
  /** @type {string | undefined} */
  let failure
  child.stderr?.on('data', (text) => (log = (log + text).slice(-2000)))
  child.on('message', (/** @type {Verdict | string} */ message) => {
    if (typeof message === 'string') return void (failure = message)
    verdicts.push(message)
    onVerdict?.(message)
  })
  child.send(job)
  const [status, signal] = await once(child, 'close')
  if (verdicts.length === job.files.length * job.modes.length) return verdicts
  const file = job.files[verdicts.length % job.files.length]
  throw new Error(failure ?? `The comparison ended (${signal ?? status}) at ${file}:\n${log}`)
}
