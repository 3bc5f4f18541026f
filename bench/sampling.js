// Repeats measurements in fresh processes.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'

/** @typedef {{ kind: string, contender: string, files?: string[], dev?: boolean, scale?: number, client?: string }} Job */
/** @typedef {Record<(typeof FIGURES)[number], number>} Figures A measurement gives those that apply to it. */

const FIGURES = /** @type {const} */ ([
  'milliseconds',
  'megabytes',
  'importMilliseconds',
  'blockedMilliseconds',
  'bundlingRuns',
  'pageLoads',
])

/**
 * Linux in a virtual machine gives freed memory back to its host after two seconds, and getting it again is slow. A run
 * that started at once would have the last one's memory for its first moments, and a short run would gain most.
 */
const PAUSE_MS = 4000

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/**
 * @param {Job} job
 * @returns {Promise<Figures & { refused: string[] }>}
 */
export async function measureOnce(job) {
  const env = { ...process.env, NODE_ENV: job.dev ? 'development' : 'production' }
  const child = fork(new URL('measure/child.js', import.meta.url), { env, stdio: ['ignore', 'ignore', 'pipe', 'ipc'] })
  let log = ''
  let figures
  child.stderr?.on('data', (text) => (log = (log + text).slice(-3000)))
  child.once('message', (message) => (figures = message)).send(job)
  await once(child, 'close')
  if (!figures) throw new Error(`Measuring ${job.kind} with ${job.contender} failed:\n${log}`)
  return figures
}

/**
 * The jobs take turns, so that a slow spell of the machine falls on all of them.
 * @param {Job[]} jobs
 * @param {number} rounds
 * @returns {Promise<Figures[]>} The medians of each job.
 */
export async function sample(jobs, rounds) {
  /** @type {Figures[][]} */
  const samples = jobs.map(() => [])
  for (let round = 1; round <= rounds; round++) {
    console.error(`${jobs[0].kind}${jobs[0].dev ? ' (dev)' : ''}: round ${round} of ${rounds}`)
    for (const [index, job] of jobs.entries()) {
      await sleep(PAUSE_MS)
      samples[index].push(await measureOnce(job))
    }
  }
  return samples.map((taken) => {
    /** @param {keyof Figures} name */
    const middle = (name) => median(taken.map((figures) => figures[name]))
    return /** @type {Figures} */ (Object.fromEntries(FIGURES.map((name) => [name, middle(name)])))
  })
}

/**
 * @param {string[]} contenders
 * @param {Omit<Job, 'contender'>} job
 * @param {number} rounds
 */
export async function race(contenders, job, rounds) {
  const figures = await sample(
    contenders.map((contender) => ({ ...job, contender })),
    rounds,
  )
  return Object.fromEntries(contenders.map((contender, index) => [contender, figures[index]]))
}

/** @param {string} flag */
export function readRounds(flag) {
  const rounds = Number(flag)
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number from 1 up.')
  return rounds
}
