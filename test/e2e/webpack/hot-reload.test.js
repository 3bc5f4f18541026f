import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { hasStyle, open, showsText } from '../../plugin/support/browser.js'
import { project } from '../../plugin/support/project.js'
import { BUNDLERS, serve, typeScriptRule } from './support.js'

const LAYOUTS = { 'one module': [], 'a module for each block': [typeScriptRule] }
const RUNS = Object.entries(BUNDLERS).flatMap((bundler) =>
  Object.entries(LAYOUTS).map((layout) => [...bundler, ...layout]),
)

for (const [name, bundler, layout, rules] of RUNS) {
  test(`hot reload in the dev server of ${name}, with ${layout}`, async (t) => {
    const root = project({
      'App.vue': `<script setup lang="ts">
        import { ref } from 'vue'
        import Far from './Far.vue'
        import { word } from './word.js'
        import type { Props } from './types'
        defineProps<Props>()
        const count = ref(0)
        </script>
        <template><button @click="count++">{{ word }} {{ count }} one {{ loud }}</button><Far /></template>
        <style scoped>button { order: 1 }</style>`,
      'Far.vue': '<script>export default { data: () => ({ n: 0 }) }</script><template src="./far.html"></template>',
      'far.html': '<b @click="n++">far {{ n }}</b>',
      'word.js': `export const word = 'first'`,
      'types.ts': 'export interface Props { loud?: boolean }',
    })
    const page = await open(t, await serve(t, bundler, root, { devtool: 'cheap-module-source-map', rules }))
    const edit = (file, from, to) =>
      fs.writeFileSync(`${root}/${file}`, fs.readFileSync(`${root}/${file}`, 'utf8').replace(from, to))
    await page.evaluate(() => (window.isFirstLoad = true))
    await page.click('button')

    await page.click('b')
    edit('far.html', 'far', 'near')
    await showsText(page, 'b', 'near 1')
    edit('App.vue', 'one', 'two')
    await showsText(page, 'button', 'first 1 two false')
    edit('App.vue', 'order: 1', 'order: 2')
    await hasStyle(page, 'button', 'order', '2')
    await showsText(page, 'button', 'first 1 two false')

    edit('word.js', 'first', 'second')
    await showsText(page, 'button', 'second 0 two false')
    edit('App.vue', 'ref(0)', 'ref(5)')
    await showsText(page, 'button', 'second 5 two false')
    edit('types.ts', 'boolean', 'string')
    await showsText(page, 'button', 'second 5 two ')
    edit('App.vue', /<style.*/, '')
    await hasStyle(page, 'button', 'order', '0')
    assert.equal(await page.evaluate(() => window.isFirstLoad), true)
    assert.deepEqual(page.problems, [])
  })
}
