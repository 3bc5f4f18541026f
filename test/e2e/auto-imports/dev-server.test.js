// What a page shows while the files behind its auto-imports come and go.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { watch } from 'rollup'
import * as vite from 'vite'
import { open, showsText } from '../../plugin/support/browser.js'
import { eventually, project, serve, vue, write } from '../../plugin/support/project.js'
import { randomChanges } from './random-changes.js'

const says = (text) => `<template><b>${text}</b></template>`
const overlays = (page, count) =>
  eventually(async () => assert.equal(await page.locator('vite-error-overlay').count(), count))

async function pageOf(t, files, options) {
  const root = project(files)
  const server = await serve(t, root, { plugins: [vue(options)] })
  const page = await open(t, server.url)
  await eventually(() => assert.equal(server.ws.clients.size, 1))
  return { root, page }
}

test('after random changes, the modules and declarations are those of a fresh server', (t) =>
  randomChanges(t, Number(process.env.SEED ?? 1), 25))

test('a re-exported file that is deleted and restored, or comes late, is found', async (t) => {
  const a = { 'lib/a.js': "export const useA = () => 'a'" }
  const { root, page } = await pageOf(
    t,
    {
      ...a,
      'use/index.js': "export * from '../lib/a.js'\nexport * from '../lib/b.js'",
      'App.vue': '<script setup>const a = useA()</script><template><b>{{ a }}{{ late }}</b></template>',
    },
    { imports: { dirs: 'use' } },
  )
  await showsText(page, 'b', 'a')
  fs.rmSync(`${root}/lib/a.js`)
  await showsText(page, 'b', [])
  write(root, a)
  await showsText(page, 'b', 'a')
  write(root, { 'lib/b.js': "export const late = 'b'" })
  await showsText(page, 'b', 'ab')
})

test('a clash on the first load goes with its cause, and holds no other name back', async (t) => {
  const { root, page } = await pageOf(
    t,
    { 'App.vue': '<template><Kid /><Fresh /></template>', 'parts/a/Kid.vue': says('a'), 'parts/b/Kid.vue': says('b') },
    { components: { dirs: 'parts' } },
  )
  await overlays(page, 1)
  write(root, { 'parts/b/Fresh.vue': says('fresh') })
  await sleep(200)
  fs.rmSync(`${root}/parts/a/Kid.vue`)
  await showsText(page, 'b', ['b', 'fresh'])
  await overlays(page, 0)
})

test("a resolver's error on the first load goes with the next save", async (t) => {
  let isMended = false
  const resolvers = [() => (isMended ? '/Lib.vue' : assert.fail('boom'))]
  const files = { 'App.vue': '<template><LibA /></template>', 'Lib.vue': says('lib') }
  const { root, page } = await pageOf(t, files, { components: { resolvers } })
  await overlays(page, 1)
  isMended = true
  write(root, { 'App.vue': '<template><LibA /><b>saved</b></template>' })
  await showsText(page, 'b', ['lib', 'saved'])
})

const WATCHERS = {
  Vite: (root, plugins) =>
    vite.build({ root, plugins, configFile: false, logLevel: 'silent', build: { ssr: 'entry.js', watch: {} } }),
  Rollup(root, plugins) {
    plugins[0].api.options.root = root
    return watch({
      input: `${root}/entry.js`,
      external: ['vue'],
      plugins,
      output: { dir: `${root}/dist` },
      onwarn() {},
    })
  },
}

for (const [name, start] of Object.entries(WATCHERS)) {
  test(`under ${name}, a watched build with a pattern at the root finds a new file, and rests`, async (t) => {
    const root = project({
      'entry.js': "export { default } from './App.vue'",
      'App.vue': '<template><Card /></template>',
    })
    const watcher = await start(root, [vue({ components: { globs: '**/components/*.vue', dts: true } })])
    t.after(() => watcher.close())
    let builds = 0
    watcher.on('event', ({ code }) => void (builds += code === 'END'))
    await eventually(() => assert.equal(builds, 1))
    write(root, { 'shop/components/Card.vue': says('the card') })
    await eventually(() => assert.match(fs.readFileSync(`${root}/dist/entry.js`, 'utf8'), /the card/))
    await sleep(500)
    const settled = builds
    await sleep(1000)
    assert.equal(builds, settled)
  })
}

test('the types of `dirs` give props with no declaration file, from the save that adds one', async (t) => {
  const files = {
    'use/types.ts': 'export interface Other {}',
    'Kid.vue': '<script setup lang="ts">defineProps<KidProps>()</script><template><b>{{ typeof on }}</b></template>',
    'App.vue': "<script setup>import Kid from './Kid.vue'</script><template><Kid on /></template>",
  }
  const { root, page } = await pageOf(t, files, { imports: { dirs: 'use' } })
  await overlays(page, 1)
  write(root, { 'use/types.ts': 'export interface KidProps { on?: boolean }' })
  await showsText(page, 'b', 'boolean')
})

test('a server rests after a restart, and after a re-exported component has come', async (t) => {
  const root = project({
    'vite.config.js': `import vue from ${JSON.stringify(import.meta.resolve('vuelo'))}
      export default { plugins: [vue({ components: { dirs: 'parts', dts: true }, imports: { dirs: 'use' } })] }`,
    'use/index.js': "export { default as Modal } from '../Modal.vue'",
  })
  const server = await serve(t, root, { configFile: `${root}/vite.config.js`, plugins: [] })
  const add = async (files, name) => {
    await eventually(() => assert.ok(server.watcher.getWatched()[root]?.length))
    write(root, files)
    await eventually(() => assert.match(fs.readFileSync(`${root}/components.d.ts`, 'utf8'), name))
  }
  await add({ 'parts/One.vue': says('one') }, /One/)
  await server.restart()
  await add({ 'parts/Two.vue': says('two'), 'Modal.vue': says('modal') }, /Two/)
  await sleep(500)
  const events = []
  server.watcher.on('add', (file) => events.push(file))
  await sleep(2500)
  assert.deepEqual(
    events.filter((file) => file.endsWith('.vue')),
    [],
  )
})
