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
  let running = 0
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

  function start() {
    isScheduled = false
    // One batch more than there are cores keeps each core busy while the main thread takes results.
    const slots = availableParallelism() + 1
    while (waiting.length && running < slots) {
      const size = Math.min(Math.ceil(waiting.length / (slots - running)), LARGEST_BATCH)
      running++
      run(waiting.splice(0, size)).then(() => {
        running--
        start()
      })
    }
  }

  return (job) =>
    new Promise((resolve, reject) => {
      waiting.push({ job, resolve, reject })
      // A bundler's calls arrive one by one, but many in the same turn of the event loop.
      if (!isScheduled) setImmediate(start)
      isScheduled = true
    })
}
