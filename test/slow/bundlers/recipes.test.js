// The recipes of docs/guide/webpack.md, as they stand there, in the real tools.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { before, test } from 'node:test'
import { hasStyle, openFolder, showsText } from '../../plugin/support/browser.js'
import { shell } from '../../plugin/support/install.js'
import { MAIN, project, repository, write } from '../../plugin/support/project.js'
import { sample } from '../../plugin/support/samples.js'

const modules = `${import.meta.dirname}/node_modules`

before(() => {
  // Not `npm ci`: npm 10 and 11 disagree on whether the lockfile lists css-loader's optional peer, Rspack 1.
  shell('npm install --ignore-scripts --no-save --no-audit', import.meta.dirname)
  fs.symlinkSync(repository, `${modules}/vuelo`, 'junction')
})

// vue-loader cannot work out these props, so a build that passes was Vuelo's.
const APP = `<script setup lang="ts">
import { ref } from 'vue'
type Props<T> = T extends string ? { loud?: boolean } : never
defineProps<Props<''>>()
const count = ref<number>(0)
</script>
<template><button :class="$style.big" @click="count++">{{ loud }} {{ count ?? 'none' }}</button><i :class="side.big" /></template>
<style scoped>button { order: 1; top: v-bind('count ? "6px" : "1px"') }</style>
<style module>.big { z-index: 2 }</style>
<style module="side">.big { z-index: 3 }</style>`

async function works(t, root) {
  const opened = await openFolder(t, root)
  await opened.click('button')
  await showsText(opened, 'button', 'false 1')
  await hasStyle(opened, 'button', 'order', '1')
  await hasStyle(opened, 'button', 'z-index', '2')
  await hasStyle(opened, 'i', 'z-index', '3')
  await hasStyle(opened, 'button', 'top', '6px')
  assert.deepEqual(opened.problems, [])
}

test('Rsbuild', async (t) => {
  const files = {
    'src/App.vue': APP,
    'src/index.js': MAIN.replace('#app', '#root'),
    'rsbuild.config.mjs': sample('rsbuild.config.mjs'),
  }
  const root = project(files, modules)
  shell(`node "${modules}/@rsbuild/core/bin/rsbuild.js" build`, root)
  await works(t, root)
})

test("Vue CLI, whose Babel rule lowers the component's code", async (t) => {
  const root = project({ 'src/App.vue': APP, 'src/main.js': MAIN, 'vue.config.js': sample('vue.config.js') }, modules)
  const { dependencies } = JSON.parse(fs.readFileSync(`${import.meta.dirname}/package.json`, 'utf8'))
  const babel = { presets: [['@vue/cli-plugin-babel/preset', { useBuiltIns: false }]] }
  write(root, { 'package.json': JSON.stringify({ name: 'app', dependencies, babel, browserslist: ['chrome 70'] }) })
  shell(`node "${modules}/@vue/cli-service/bin/vue-cli-service.js" build`, root)
  await works(t, root)
  const app = fs.readdirSync(`${root}/dist/js`).find((name) => /^app.*js$/.test(name))
  assert.doesNotMatch(fs.readFileSync(`${root}/dist/js/${app}`, 'utf8'), /\?\?/)
})
