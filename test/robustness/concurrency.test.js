// Threads share the cache and the type files, and none of that may show in the output.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { Worker } from 'node:worker_threads'
import { compile, compileAsync, setCacheLimit } from 'vuelo'
import { emptyFolder, write } from '../plugin/support/project.js'
import { generateProject } from '../types/generator.js'
import { mutate, samples } from './mutations.js'

const IN_WORKER = `const { parentPort, workerData } = require('node:worker_threads')
import(workerData.url).then(({ compile }) => {
  parentPort.postMessage(workerData.jobs.map(({ source, options }) => JSON.stringify(compile(source, options))))
})`

test('concurrent compiles give the same bytes as serial ones', async () => {
  const root = emptyFolder()
  const typed = Array.from({ length: 200 }, (_, seed) => {
    const files = generateProject(seed)
    write(`${root}/${seed}`, files)
    return { source: files['App.vue'], options: { filename: `${root}/${seed}/App.vue` } }
  })
  const jobs = [
    ...typed,
    ...samples.map(({ filename, source }) => ({ source, options: { filename, sourceMap: true } })),
    ...Array.from({ length: 1000 }, (_, seed) => mutate(seed)),
  ]
  // Small enough that threads evict each other's entries.
  setCacheLimit(200_000)
  const workerData = { url: import.meta.resolve('vuelo'), jobs }
  const inWorker = async () => (await once(new Worker(IN_WORKER, { eval: true, workerData }), 'message'))[0]
  const inPool = () =>
    Promise.all(jobs.map(async ({ source, options }) => JSON.stringify(await compileAsync(source, options))))
  const runs = await Promise.all([inWorker(), inWorker(), inWorker(), inPool(), inPool()])
  setCacheLimit(0)
  jobs.forEach(({ source, options }, index) => {
    const serial = JSON.stringify(compile(source, options))
    for (const run of runs) assert.equal(run[index], serial)
  })
})
