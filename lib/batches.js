// Handing work to another thread costs the main thread more than a small compile does, so jobs go in batches.
import { availableParallelism } from 'node:os'
import { setImmediate } from 'node:timers'

const LARGEST_BATCH = 32

/**
 * @template Job, Result
 * @param {(jobs: Job[]) => Promise<Result[]>} runBatch
 * @returns {(job: Job) => Promise<Result>}
 */
export function inBatches(runBatch) {
  /** @typedef {{ job: Job, resolve: (result: Result) => void, reject: (error: unknown) => void }} Waiting */
  /** @type {Waiting[]} */
  const waiting = []
  const cores = availableParallelism()
  let isScheduled = false

  /** @param {Waiting[]} batch */
  async function run(batch) {
    try {
      const results = await runBatch(batch.map(({ job }) => job))
      batch.forEach(({ resolve }, index) => resolve(results[index]))
    } catch (error) {
      // One job's bad arguments must not fail the others.
      if (batch.length === 1) batch[0].reject(error)
      else await Promise.all(batch.map((entry) => run([entry])))
    }
  }

  /** Shares what has not filled a batch between the cores. */
  function runRest() {
    isScheduled = false
    const size = Math.ceil(waiting.length / cores)
    while (waiting.length) run(waiting.splice(0, size))
  }

  return (job) =>
    new Promise((resolve, reject) => {
      waiting.push({ job, resolve, reject })
      if (waiting.length === LARGEST_BATCH) run(waiting.splice(0))
      // A bundler's calls arrive one by one, but many in the same turn of the event loop.
      if (!isScheduled) setImmediate(runRest)
      isScheduled = true
    })
}
