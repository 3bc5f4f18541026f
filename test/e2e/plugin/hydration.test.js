import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { hasStyle, open, openFolder, showsText } from '../../plugin/support/browser.js'
import { manifest, shell } from '../../plugin/support/install.js'
import { build, emptyFolder, PAGE, project, renderBuilt, serve, vue, write } from '../../plugin/support/project.js'

const files = {
  'main.js': `import { createSSRApp } from 'vue'\nimport App from './App.vue'
    window.fromServer = document.querySelector('h1')
    createSSRApp(App).mount('#app')`,
  'App.vue': `<script setup lang="ts">
import { onMounted, ref } from 'vue'
import Card from './Card.vue'
import Slow from './Slow.vue'
const msg = ref('<b>"東京" & 😀</b>')
const items = ref(['a', 'b'])
const picked = ref(['b'])
const size = ref(7)
const vMark = { getSSRProps: () => ({ 'data-mark': '' }) }
onMounted(() => (document.title = 'hydrated'))
</script>
<template>
  <main :class="{ wide: true }">
    <h1 v-mark :title="msg" :style="{ top: '1px' }">{{ msg }}</h1>
    <input id="text" v-model="msg" />
    <textarea v-model="msg" />
    <input v-for="item in items" :key="item" v-model="picked" type="checkbox" :value="item" />
    <select v-model="items[1]"><option>a</option><option>b</option></select>
    <p v-show="!items.length">none</p>
    <template v-if="items.length > 5">many</template>
    <Card v-slot="{ n }" class="extra">slot {{ n }}</Card>
    <Card />
    <Transition><i v-if="size">shown</i></Transition>
    <TransitionGroup tag="ul"><li v-for="item in items" :key="item">{{ item }}</li></TransitionGroup>
    <Suspense><Slow /></Suspense>
    <component :is="'em'">dynamic</component>
    <button @click="items.push('c'); size++">add</button>
  </main>
</template>
<style scoped>h1 { order: v-bind(size) }</style>`,
  'Card.vue': `<template><section class="card"><slot :n="1">fallback</slot></section></template>
    <style scoped>:slotted(b) { top: 0 }</style>`,
  'Slow.vue': `<script setup>const text = await Promise.resolve('awaited')</script><template><u>{{ text }}</u></template>`,
}

const around = (page, html) => page.replace('<div id="app">', (tag) => tag + html)

async function check(page) {
  await page.waitForFunction(() => document.title === 'hydrated')
  await showsText(page, 'h1', '<b>"東京" & 😀</b>')
  await showsText(page, 'section, u', ['slot 1', 'fallback', 'awaited'])
  await page.fill('#text', 'typed')
  await page.click('button')
  await showsText(page, 'h1', 'typed')
  await showsText(page, 'li', ['a', 'b', 'c'])
  await hasStyle(page, 'h1', 'order', '8')
  assert.ok(await page.evaluate(() => window.fromServer === document.querySelector('h1')))
  assert.deepEqual(page.problems, [])
}

const plugins = () => [vue({ features: { prodHydrationMismatchDetails: true } })]

async function openRendered(t, root, tamper = (html) => html) {
  const html = tamper(await renderBuilt(root))
  await build(root, { plugins: plugins() })
  write(root, { 'dist/index.html': around(fs.readFileSync(`${root}/dist/index.html`, 'utf8'), html) })
  return openFolder(t, root)
}

test('a built page hydrates with no mismatch, and a wrong page would be noticed', async (t) => {
  await check(await openRendered(t, project(files)))
  const wrong = await openRendered(t, project(files), (html) => html.replace('slot 1', 'slot 2'))
  assert.match(wrong.problems.join(), /mismatch/)
})

test('the same page works on the oldest supported Vue', async (t) => {
  const folder = emptyFolder()
  write(folder, { 'package.json': '{}' })
  shell(`npm install --prefer-offline vue@${manifest.peerDependencies.vue.split(' ')[0].slice(1)}`, folder)
  await check(await openRendered(t, project(files, `${folder}/node_modules`)))
})

test('one dev server renders a page and hydrates it', async (t) => {
  const root = project(files)
  const server = await serve(t, root, { plugins: plugins() })
  const context = {}
  write(root, { 'page.html': around(PAGE, await (await server.ssrLoadModule('/server.js')).render(context)) })
  assert.deepEqual([...context.modules].sort(), ['App.vue', 'Card.vue', 'Slow.vue'])
  await check(await open(t, `${server.url}page.html`))
})
