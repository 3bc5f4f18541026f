// The project's config and plugins run in a process of their own: they print, keep workers alive and read NODE_ENV.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { promisify } from 'node:util'

const LOG_LENGTH = 2000

/**
 * Runs a module that calls `serve`, and passes on each thing that it sends.
 * @template T
 * @param {URL} module
 * @param {{ root: string }} job
 * @param {NodeJS.ProcessEnv} env
 * @param {(result: T) => void} [onResult]
 * @returns {Promise<T[]>}
 */
export async function inChild(module, job, env, onResult) {
  const child = fork(module, {
    cwd: job.root,
    env: { ...process.env, ...env },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  /** @type {T[]} */
  const results = []
  let log = ''
  /** @type {{ failure?: string } | undefined} */
  let end
  child.stderr?.on('data', (text) => (log = (log + text).slice(-LOG_LENGTH)))
  child.on('message', (/** @type {{ result: T } | { failure?: string }} */ message) => {
    if (!('result' in message)) return void (end = message)
    results.push(message.result)
    onResult?.(message.result)
  })
  child.send(job)
  const [status, signal] = await once(child, 'close')
  if (end && end.failure === undefined) return results
  throw new Error(end?.failure ?? `The process that runs Vite ended early (${signal ?? status}):\n${log}`)
}

/**
 * The child's side of `inChild`.
 * @template T
 * @param {(job: any, send: (result: T) => Promise<void>) => Promise<void>} work
 */
export function serve(work) {
  const send = promisify(/** @type {(message: unknown, done: () => void) => void} */ (process.send).bind(process))
  // While there is a listener the process stays alive, even if all that it waits for is a native thread.
  process.on('message', async (job) => {
    const end = await work(job, (result) => send({ result })).catch((error) => ({ failure: String(error.message) }))
    await send(end ?? {})
    process.exit()
  })
  process.on('disconnect', () => process.exit())
}
