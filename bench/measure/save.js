// From the watcher's report of a saved 1,000-line component until its new module is ready to be sent.
import fs from 'node:fs'
import path from 'node:path'
import { createServer } from 'vite'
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
  const server = await createServer(await configFor(contender, root))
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
  }
  return { milliseconds: median(times) }
}
