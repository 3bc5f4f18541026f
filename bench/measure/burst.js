// A checkout adds 500 components or composables under a dev server: the time until the declarations list them all.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { createServer } from 'vite'
import vue from '../../index.js'

const ADDED = 500

/** @param {{ contender: string, scale: number }} job The contender is `components` or `exports`. */
export async function measure({ contender, scale }) {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-')))
  process.on('exit', () => fs.rmSync(folder, { recursive: true }))
  const [root, branch] = ['root', 'branch'].map((name) => path.join(folder, name))
  for (let n = 0; n < scale + ADDED; n++) {
    const [name, text] =
      contender === 'components'
        ? [`src/components/group${n % 50}/Item${n}.vue`, `<template>${n}</template>`]
        : [`src/use/item${n}.ts`, `export const Item${n} = ${n}`]
    const file = path.join(n < scale ? root : branch, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text)
  }
  const dts = path.join(root, 'auto.d.ts')
  const plugins = [vue({ components: { dts }, imports: { dts, dirs: 'src/use', vueTemplate: false } })]
  const config = { root, plugins, optimizeDeps: { noDiscovery: true }, server: { host: '127.0.0.1', port: 0 } }
  const server = await (await createServer({ ...config, configFile: false, logLevel: 'silent' })).listen()
  while (Object.values(server.watcher.getWatched()).flat().length < scale) await sleep(100)
  await sleep(500)

  const delay = monitorEventLoopDelay()
  delay.enable()
  const start = performance.now()
  await promisify(execFile)('cp', ['-R', `${branch}/src`, root])
  const declared = () => new Set(fs.readFileSync(dts, 'utf8').match(/ Item\d+:/g)).size
  while (declared() < scale + ADDED) await sleep(20)
  const milliseconds = performance.now() - start
  // What the server does after the write counts too.
  await sleep(500)
  await server.close()
  return { milliseconds, blockedMilliseconds: delay.max / 1e6 }
}
