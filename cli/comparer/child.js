// The process that runs both plugins, and sends back a verdict for each file in each mode.
import { promisify } from 'node:util'
import vuelo from '../../index.js'
import { Host } from './host.js'
import { loadTools } from './tools.js'
import { verdictOn } from './verdict.js'

/** @import { Job } from './index.js' */

const send = promisify(/** @type {(message: unknown, done: () => void) => void} */ (process.send).bind(process))

/** @param {Job} job */
async function run({ root, files, modes, options }) {
  const tools = await loadTools(root)
  for (const mode of modes) {
    // The official compiler changes the trees that it caches.
    tools.compiler.parseCache.clear()
    /** @type {Map<string, string | undefined>} */
    const preprocessed = new Map()
    const setting = { tools, root, mode, preprocessed }
    const official = await Host.start(tools.officialPlugin({ ...options }), setting)
    const ours = await Host.start(vuelo({ ...options }), setting)
    for (const file of files) {
      preprocessed.clear()
      const verdict = await verdictOn(tools, file, await official.compile(file), await ours.compile(file))
      await send({ file, mode, ...verdict })
    }
    await Promise.all([official.close(), ours.close()])
  }
}

process.once('message', async (/** @type {Job} */ job) => {
  await run(job).catch((error) => send(error.message))
  // Preprocessors keep workers alive.
  process.exit()
})
