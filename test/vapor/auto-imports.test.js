// `components` and `imports` in Vapor components, checked by running the result.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { open, openBuilt, showsText } from '../plugin/support/browser.js'
import { project, serve, vue } from '../plugin/support/project.js'
import { modulesWith, VAPOR_MAIN } from './support.js'

const modules = await modulesWith()

const files = {
  'main.js': VAPOR_MAIN,
  'use/words.js': `export const shout = (text) => text.toUpperCase(), word = ref('word'), tone = 'plain'`,
  'kit.js': `export const Mark = (element) => void (element.title = 'marked')`,
  'parts/OnlyOnce.vue': '<template><b>once</b></template>',
  'parts/TheLabel.vue': '<template><b><slot /></b></template>',
  'parts/Bare.vue': `<template><b :class="tone">{{ shout(word) }} {{ word }}</b><input v-model="word"></template>`,
  'App.vue': `<script setup lang="ts">const count = ref<number>(1)</script>
    <template>
      <only-once />
      <TheLabel v-for="word in ['local']">{{ word }}</TheLabel>
      <TheLabel v-if="count">{{ shout(word) }} {{ count }}</TheLabel>
      <component is="Bare" />
      <button v-mark @click="count++, (word = 'clicked')" />
    </template>`,
}

function config(root) {
  const resolve = (name) => name === 'Mark' && { from: `${root}/kit.js`, name }
  const components = { dirs: ['parts'], resolvers: [{ type: 'directive', resolve }] }
  return { plugins: [vue({ features: { vapor: true }, components, imports: { presets: ['vue'], dirs: ['use'] } })] }
}

const ways = {
  'a build': (t, root) => openBuilt(t, root, config(root)),
  'the dev server': async (t, root) => open(t, (await serve(t, root, config(root))).url),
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
