// `components` and `imports` in Vapor components, checked by running the result.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { open, openBuilt, showsText } from '../../plugin/support/browser.js'
import { build, project, serve, vue } from '../../plugin/support/project.js'
import { modulesWith, VAPOR_MAIN } from '../../vapor/support.js'

const modules = await modulesWith()

const files = {
  'main.js': VAPOR_MAIN,
  'use/words.js': `export const shout = (text) => text.toUpperCase(), word = ref('word'), tone = 'plain'`,
  'kit.js': `export const Mark = (element) => void (element.title = 'marked')`,
  'parts/OnlyOnce.vue': '<template><b>once</b></template>',
  'parts/TheLabel.vue': '<template><b><slot /></b></template>',
  'parts/Bare.vue': `<template><b :class="tone">{{ shout(word) }} {{ word }}</b><input v-model="word"></template>`,
  'App.vue': `<script setup lang="ts">const count = ref<number>(1), onlyOnce = ref()</script>
    <template>
      <only-once ref="onlyOnce" />
      <TheLabel v-for="word in ['local']">{{ word }}</TheLabel>
      <TheLabel v-if="count">{{ shout(word) }} {{ count }}</TheLabel>
      <component :is="'Bare'" />
      <button v-mark @click="count++, (word = 'clicked')" />
    </template>`,
}

function config(root, options) {
  const resolve = (name) => name === 'Mark' && { from: `${root}/kit.js`, name }
  const components = { dirs: ['parts'], resolvers: [{ type: 'directive', resolve }] }
  const imports = { presets: ['vue'], dirs: ['use'] }
  return { plugins: [vue({ features: { vapor: true }, components, imports, ...options })] }
}

const ways = {
  'a build': (t, root, options) => openBuilt(t, root, { ...config(root, options), mayHandOver: !!options?.template }),
  'the dev server': async (t, root, options) => open(t, (await serve(t, root, config(root, options))).url),
}

for (const [name, start] of Object.entries(ways)) {
  test(`tags, directives and variables are imported in ${name}`, async (t) => {
    const page = await start(t, project(files, modules))
    await showsText(page, 'b', ['once', 'local', 'WORD 1', 'WORD word'])
    assert.equal(await page.getAttribute('button', 'title'), 'marked')
    await page.click('button')
    await showsText(page, 'b', ['once', 'local', 'CLICKED 2', 'CLICKED clicked'])
    await page.fill('input', 'typed')
    await showsText(page, '.plain', 'TYPED typed')
    assert.deepEqual(page.problems, [])
  })
}

for (const [name, start] of Object.entries(ways)) {
  test(`a template that Vue compiles gets its tags and directives in ${name}`, async (t) => {
    const app = `<script setup>const count = ref(1)</script>
      <template>
        <only-once /><TheLabel>{{ count }}</TheLabel><TheLabel v-if="count">if</TheLabel><component is="OnlyOnce" />
        <svg><the-label>drawn</the-label></svg>
        <button v-mark @click="count++" />
      </template>`
    const template = { compilerOptions: { nodeTransforms: [() => {}] } }
    const root = project({ ...files, 'App.vue': app }, modules)
    const page = await start(t, root, { template, imports: { presets: ['vue'], vueTemplate: false } })
    await page.click('button[title=marked]')
    await showsText(page, 'b', ['once', '2', 'if', 'once', 'drawn'])
    assert.deepEqual(page.problems, [])
    await assert.rejects(build(root, config(root, { template })), /imports together with[^]*vueTemplate: false/)
  })
}
