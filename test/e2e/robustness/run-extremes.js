// Compiles the extreme cases and prints a line for each. Usage: node run-extremes.js sync|async|worker [name]
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { isMainThread, Worker } from 'node:worker_threads'
import { compile, compileAsync, setCacheLimit } from 'vuelo'
import { cases } from './extremes.js'

const [how, only = ''] = process.argv.slice(2)
const OPTIONS = {
  sync: [{ sourceMap: true }, { isProduction: true, ssr: true }],
  async: [{ isProduction: true }],
  worker: [{ ssr: true }],
}

if (how === 'worker' && isMainThread) {
  new Worker(import.meta.filename, { argv: process.argv.slice(2), resourceLimits: { stackSizeMb: 0.5 } })
} else {
  setCacheLimit(0)
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-'))
  for (const [name, { make, options: own }] of Object.entries(cases).filter(([name]) => name.includes(only))) {
    const made = make()
    const source = made['App.vue'] ?? made
    if (made['types.ts']) fs.writeFileSync(path.join(root, 'types.ts'), made['types.ts'])
    for (const options of OPTIONS[how]) {
      const started = process.cpuUsage()
      const { errors } = await (how === 'async' ? compileAsync : compile)(source, {
        filename: path.join(root, 'App.vue'),
        ...options,
        ...own,
      })
      const { user, system } = process.cpuUsage(started)
      const megabytes = process.resourceUsage().maxRSS >> 10
      fs.writeSync(1, `${JSON.stringify({ name, code: errors[0]?.code, seconds: (user + system) / 1e6, megabytes })}\n`)
    }
  }
  fs.rmSync(root, { recursive: true })
}
