import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { watch } from 'rollup'
import { eventually, project, vue, write } from '../../plugin/support/project.js'
import { BUNDLERS, config } from '../webpack/support.js'

const inVite = (name) => async (t, root) => {
  const lib = { entry: 'App.vue', formats: ['es'], fileName: 'main' }
  const build = { lib, minify: false, watch: {}, rollupOptions: { external: ['vue'] } }
  const { build: start } = await import(name)
  return follow(t, await start({ root, configFile: false, logLevel: 'silent', plugins: [vue()], build }), root)
}

function follow(t, watcher, root) {
  let latest = ''
  watcher.on('event', ({ code, error }) => {
    if (code === 'ERROR') latest = error.message
    if (code === 'BUNDLE_END') latest = fs.readFileSync(`${root}/dist/main.js`, 'utf8')
  })
  t.after(() => watcher.close())
  return () => latest
}

const withLoader = (bundler) => (t, root) => {
  let latest = ''
  const options = config(bundler, root, { mode: 'development', entry: './App.vue', externals: { vue: 'Vue' } })
  const watching = bundler.create(options).watch({}, (_, stats) => {
    latest = stats.hasErrors()
      ? stats.toString('errors-only')
      : fs.readFileSync(`${options.output.path}/main.js`, 'utf8')
  })
  t.after(() => new Promise((resolve) => watching.close(resolve)))
  return () => latest
}

/** Each starts a watched build, and gives a function for its latest bundle or error. */
const WATCHERS = {
  'Vite 8': inVite('vite'),
  'Vite 7': inVite('vite7'),
  Rollup(t, root) {
    const output = { file: `${root}/dist/main.js` }
    return follow(t, watch({ input: `${root}/App.vue`, external: ['vue'], plugins: [vue()], output }), root)
  },
  webpack: withLoader(BUNDLERS.webpack),
  Rspack: withLoader(BUNDLERS.Rspack),
}

for (const [name, start] of Object.entries(WATCHERS)) {
  test(`${name} follows a type file that is outranked, deleted and restored`, async (t) => {
    const declares = (prop) => `export interface Props { ${prop}: string }`
    const root = project({
      'App.vue': `<script setup lang="ts">import type { Props } from './types/props'\ndefineProps<Props>()</script>`,
      'types/props/index.ts': declares('first'),
    })
    const latest = await start(t, root)
    async function gives(pattern) {
      await eventually(() => assert.match(latest(), pattern))
      // A watcher takes up its new paths after it has reported a build.
      await setTimeout(300)
    }
    await gives(/first:/)
    write(root, { 'types/props.ts': declares('outranking') })
    await gives(/outranking:/)
    fs.rmSync(`${root}/types/props.ts`)
    await gives(/first:/)
    fs.rmSync(`${root}/types/props/index.ts`)
    await gives(/Looked for/)
    write(root, { 'types/props/index.ts': declares('restored') })
    await gives(/restored:/)
    fs.rmSync(`${root}/types`, { recursive: true })
    await gives(/Looked for/)
    write(root, { 'types/props/index.ts': declares('withItsFolder') })
    await gives(/withItsFolder:/)
  })
}
