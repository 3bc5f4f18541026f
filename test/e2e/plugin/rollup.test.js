// The same plugin, without Vite.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { describe, test } from 'node:test'
import { rolldown } from 'rolldown'
import cssOnly from 'rollup-plugin-css-only'
import { hasStyle, openFolder, showsText } from '../../plugin/support/browser.js'
import {
  handOverWatcher,
  MAIN,
  natively,
  PAGE,
  project,
  repository,
  summary,
  vue,
  write,
} from '../../plugin/support/project.js'

// TEST_ROLLUP is the URL of another Rollup's module.
const { rollup, VERSION } = await import(process.env.TEST_ROLLUP ?? 'rollup')

const files = {
  'App.vue': `<script setup lang="ts">
import { ref } from 'vue'
import Child from './Child.vue'
import type { Props } from './types'
enum Step { Big = 10 }
defineProps<Props>()
const n = ref<number>(0)
</script>
<template><button @click="n += Step.Big">{{ n }} {{ on }}</button><img src="/root.png" hidden><Child /></template>
<style scoped>button { order: 1 }</style>`,
  'Child.vue': '<template src="./child.html" /><style scoped src="./child.css" /><style>p { top: 3px }</style>',
  'child.html': '<p>child</p>',
  'child.css': 'p, button { order: 2 }',
  'types.ts': 'export interface Props { on?: boolean }',
}

for (const [name, bundler] of Object.entries({ [`Rollup ${VERSION}`]: rollup, Rolldown: rolldown })) {
  async function bundle(root, plugins, input = 'main.js') {
    const paths = { vue: './vue.js' }
    return natively(async () => {
      const built = await bundler({
        input: `${root}/${input}`,
        external: ['vue'],
        plugins: [...plugins, handOverWatcher],
      })
      const output = { dir: `${root}/dist`, assetFileNames: '[name][extname]', paths, sourcemap: true }
      return summary((await built.write(output).finally(() => built.close())).output)
    })
  }

  describe(name, () => {
    for (const isProduction of [true, false]) {
      test(`builds TypeScript and CSS with no other plugin, isProduction ${isProduction}`, async (t) => {
        const root = project({ ...files, 'main.js': MAIN })
        const { js } = await bundle(root, [vue({ isProduction })])
        assert.equal(js.includes('__file'), !isProduction)
        write(root, {
          'dist/index.html': `${PAGE}<link rel="stylesheet" href="main.css">`,
          'dist/vue.js': fs.readFileSync(`${repository}/node_modules/vue/dist/vue.runtime.esm-browser.prod.js`),
        })
        const page = await openFolder(t, root)
        await page.click('button')
        await showsText(page, 'button, p', ['10 false', 'child'])
        await hasStyle(page, 'button', 'order', '1')
        await hasStyle(page, 'p', 'order', '2')
        await hasStyle(page, 'p', 'top', '3px')
      })
    }

    test('leaves the CSS to a plugin that takes it', async () => {
      const asScript = {
        name: 'css-as-script',
        transform: (css, id) =>
          id.endsWith('.css') ? { code: `console.log(${JSON.stringify(css)})`, map: null, moduleType: 'js' } : null,
      }
      const { js, css } = await bundle(project(files), [vue(), asScript])
      assert.match(js, /button\[data-v-\w+\]/)
      assert.equal(css, '')
    })

    test('puts the styles of a custom element into it', async () => {
      const root = project({ 'Box.ce.vue': '<template><p /></template><style>p { order: 5 }</style>' })
      const { js, css } = await bundle(root, [vue()], 'Box.ce.vue')
      assert.match(js, /order: 5/)
      assert.equal(css, '')
    })

    test('names the styles and options that need more than it has', async () => {
      for (const [attributes, message] of [
        ['lang="scss"', /lang="scss".*needs a plugin/],
        ['scoped lang="scss"', /needs a plugin before Vuelo/],
        ['module', /<style module>.*needs a plugin/],
      ]) {
        const root = project({ 'App.vue': `<template><p /></template><style ${attributes}>p { top: 0 }</style>` })
        await assert.rejects(bundle(root, [vue()]), message)
      }
      await assert.rejects(bundle(project(files), [vue({ features: { optionsAPI: false } })]), /features.optionsAPI/)
    })

    if (bundler !== rollup) return
    test('works with rollup-plugin-css-only', async () => {
      const { output, css } = await bundle(project(files), [vue(), cssOnly({ output: 'taken.css' })])
      assert.deepEqual(
        output.map(({ fileName }) => fileName).filter((file) => file.endsWith('.css')),
        ['taken.css'],
      )
      assert.match(css, /button\[data-v-\w+\]/)
    })
  })
}
