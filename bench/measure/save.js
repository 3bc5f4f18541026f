// From the watcher's report of a saved 1,000-line component until its new module is ready to be sent.
import fs from 'node:fs'
import path from 'node:path'
import { createServer } from 'vite'
import { HAS_RUN } from '../../plugin/vite/hot-client.js'
import { corpusFolder } from '../corpus.js'
import { largeComponent } from '../large-component.js'
import { median } from '../sampling.js'
import { configFor } from './vite.js'

const SAVES = 25

/** @param {{ contender: string }} job */
export async function measure({ contender }) {
  const root = fs.mkdtempSync(path.join(corpusFolder, '../.edit-'))
  process.on('exit', () => fs.rmSync(root, { recursive: true }))
  const file = path.join(root, 'Large.vue')
  const source = largeComponent(1000)
  fs.writeFileSync(file, source)
  const config = await configFor(contender, root)
  /** @type {Function | undefined} */
  let onRun
  /** @type {import('vite').Plugin} */
  const browser = {
    name: 'browser',
    enforce: 'pre',
    configureServer({ ws }) {
      Object.assign(ws, {
        on: (/** @type {string} */ event, /** @type {Function} */ listener) => event === HAS_RUN && (onRun = listener),
      })
    },
  }
  const server = await createServer({ ...config, plugins: [browser, ...config.plugins] })
  const { client } = server.environments
  await client.transformRequest('/Large.vue')

  const times = []
  for (let save = 0; save < SAVES; save++) {
    const text = `Saved ${save} times`
    fs.writeFileSync(file, source.replace('Nothing left', text))
    /** @type {Promise<{ type: string }>} */
    const announced = new Promise((resolve) => {
      Object.assign(client.hot, {
        send: (/** @type {{ type: string }} */ sent) => sent.type === 'custom' || resolve(sent),
      })
    })
    const start = performance.now()
    server.watcher.emit('change', file)
    const message = await announced
    const module = await client.transformRequest('/Large.vue')
    times.push(performance.now() - start)
    if (message.type !== 'update' || !module?.code.includes(text)) throw new Error('The edit was not hot-updated.')
    // As a browser does once it has run the module.
    onRun?.({ file, serial: Number(/"serial":(\d+)/.exec(module.code)?.[1]) })
  }
  return { milliseconds: median(times) }
}
