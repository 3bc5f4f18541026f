// The `components` option, checked by running the result.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { openBuilt, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import {
  build,
  eventually,
  MAIN,
  project,
  recordingLogger,
  renderBuilt,
  vue,
  write,
} from '../../plugin/support/project.js'
import { compilerOptions, vueTscOutput } from '../../plugin/support/vue-tsc.js'

const says = (text) => `<template><b>${text}</b></template>`
const library = {
  'src/components/HelloWorld.vue': says('hello'),
  'src/components/forms/date-picker.vue': says('date'),
  'src/components/side bar ñ/side-bar/index.vue': says('side'),
  'src/components/NeverUsed.vue': says('never used'),
}
const config = (components = {}) => ({ plugins: [vue({ components })] })
const texts = (html) => html.match(/(?<=<b>)[^<]+/g)

test('tags become imports, on the client and the server, and unused components stay out', async (t) => {
  const tags = '<HelloWorld /><hello-world /><DatePicker /><side-bar /><component is="HelloWorld" />'
  const root = project({ ...library, 'App.vue': `<template><p>${tags}</p></template>` })
  const expected = ['hello', 'hello', 'date', 'side', 'hello']
  assert.deepEqual(texts(await renderBuilt(root, config())), expected)
  await showsText(await openBuilt(t, root, config()), 'b', expected)
  assert.doesNotMatch((await build(root, config())).js, /never used|resolveComponent\(/)
})

test('it is off by default', async () => {
  const root = project({ ...library, 'App.vue': '<template><p><HelloWorld /></p></template>' })
  assert.doesNotMatch((await build(root)).js, /"hello"/)
})

test("Vue's order holds: bindings, the component's own name and local registration win", async () => {
  const local = `import Local from './Local.vue'\n`
  for (const [script, expected] of [
    [`<script setup>import HelloWorld from './Local.vue'</script>`, 'local'],
    [`<script>${local}export default { components: { HelloWorld: Local } }</script>`, 'local'],
    [`<script>${local}export default { components: { 'hello-world': Local } }</script>`, 'local'],
    [`<script>${local}const all = { HelloWorld: Local }\nexport default { components: { ...all } }</script>`, 'local'],
    [`<script>${local}export default { mixins: [{ components: { HelloWorld: Local } }] }</script>`, 'local'],
    [`<script>${local}export default { extends: { components: { Other: Local } } }</script>`, 'hello'],
  ]) {
    const root = project({
      ...library,
      'Local.vue': says('local'),
      'App.vue': `${script}<template><hello-world /></template>`,
    })
    assert.deepEqual(texts(await renderBuilt(root, config())), [expected], script)
  }
  const recursive = `<script>export default { name: 'HelloWorld', props: ['inner'] }</script>
    <template><b v-if="inner">itself</b><HelloWorld v-else inner="1" /></template>`
  assert.deepEqual(texts(await renderBuilt(project({ ...library, 'App.vue': recursive }), config())), ['itself'])
})

test('two files with one name are a warning, and an error where the name is used', async () => {
  const root = project({ ...library, 'more/hello-world.vue': says('again'), 'App.vue': says('app') })
  const [dirs, customLogger] = [['src/components', 'more'], recordingLogger()]
  await build(root, { ...config({ dirs }), customLogger, logLevel: 'warn' })
  assert.match(customLogger.messages.join(), /more\/hello-world.vue.*HelloWorld.vue/)
  write(root, { 'App.vue': '<template>\n  <hello-world /></template>' })
  await assert.rejects(build(root, config({ dirs })), /App.vue:2:4[^]*more\/hello-world.vue.*HelloWorld.vue/)
  await build(root, config({ dirs: ['src', 'src/components'] }))
})

test('a tag that matches nothing gets one warning, with a count and a suggestion', async () => {
  const tags =
    '<RouterLink /><router-view /><x-native /><el-table /><VanCell /><kit-box /><lib-card /><by-name /><VBtn />'
  const root = project({
    ...library,
    'main.js': `import './lib/install.js'\n${MAIN}`,
    'lib/node_modules/kit/package.json': '{ "name": "kit", "type": "module", "main": "index.js" }',
    'lib/node_modules/kit/index.js': 'export const VBtn = {}',
    'lib/install.js': `import * as kit from 'kit'
      window.install = (app) => Object.entries(kit).forEach((entry) => app.component('ByName', {}).component(...entry))`,
    'src/components/Second.vue': `<template><helo-world />${tags}</template>`,
    'App.vue': `<script setup>import Local from './src/components/Second.vue'</script>
<template><Second /><HeloWorld /><HeloWorld /><Locl />${tags}</template>`,
  })
  async function warnings(more) {
    const customLogger = recordingLogger()
    const template = { compilerOptions: { isCustomElement: (tag) => tag.startsWith('x-') } }
    const globals = [/^El/, 'Van*', (tag) => tag.startsWith('kit-'), 'LibCard']
    await build(root, {
      plugins: [vue({ components: { globals, ...more }, template })],
      customLogger,
      logLevel: 'warn',
    })
    return customLogger.messages.filter((message) => message.includes('known by'))
  }
  const found = await warnings()
  assert.equal(found.length, 2)
  assert.match(found[0], /App.vue:2:22.*<HeloWorld>.*used in 2 files[^]*Did you mean <HelloWorld>/)
  assert.match(found[1], /<Locl>.*used in 1 file\.[^]*Did you mean <Local>/)
  assert.deepEqual(await warnings({ warnUnknown: false }), [])
})

test('files that are added, renamed or deleted take effect with no restart', async (t) => {
  const files = { 'Child.vue': SCRIPT + TEMPLATE.replace('<p>', '<LateComer /><p>') }
  const hot = await hotPage(t, files, config({ dirs: ['parts'], dts: true }))
  const declared = () => fs.readFileSync(`${hot.root}/components.d.ts`, 'utf8')
  await hot.save('parts/LateComer.vue', says('late'))
  await showsText(hot.page, 'b', 'late')
  await hot.remounted()
  assert.match(declared(), /LateComer/)

  await hot.save('parts/late-comer.vue', says('twin'))
  assert.match(
    await hot.page.locator('vite-error-overlay .message-body').textContent(),
    /Two components are named LateComer/,
  )
  await hot.save('parts/LateComer.vue', undefined)
  await showsText(hot.page, 'b', 'twin')

  fs.renameSync(`${hot.root}/parts/late-comer.vue`, `${hot.root}/parts/Other.vue`)
  await showsText(hot.page, 'b', [])
  await eventually(() => assert.deepEqual(declared().match(/(?<=^ {4})\w+/gm), ['Other', 'RouterLink', 'RouterView']))
  await showsText(hot.page, '#parent', '1')
  assert.ok(await hot.page.evaluate(() => window.neverReloaded))
})

test('vue-tsc accepts the declaration, and checks props by it', async () => {
  const root = project({
    ...library,
    'src/components/Typed.vue':
      '<script setup lang="ts">defineProps<{ n: number }>()</script><template><b /></template>',
    'App.vue': '<script setup lang="ts"></script><template><Typed :n="1" /><date-picker /><SideBar /></template>',
    'tsconfig.json': JSON.stringify({
      compilerOptions,
      vueCompilerOptions: { strictTemplates: true },
      include: ['*.vue', 'types/*.d.ts'],
    }),
  })
  await build(root, config({ dts: 'types/components.d.ts' }))
  write(root, { 'Wrong.vue': '<script setup lang="ts"></script><template><Typed n="1" /></template>' })
  const stdout = vueTscOutput(root)
  assert.match(stdout.trim(), /^Wrong.vue\(1,\d+\): error TS2322: Type 'string' is not assignable to type 'number'.$/)
})
