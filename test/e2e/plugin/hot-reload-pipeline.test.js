// Hot reload with broken saves, with other plugins in the way, and in watched builds.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import vueJsx from '@vitejs/plugin-vue-jsx'
import * as rollup from 'rollup'
import * as vite from 'vite'
import * as vite7 from 'vite7'
import { hasStyle, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { eventually, project, vue, write } from '../../plugin/support/project.js'

const SOURCE = `${SCRIPT}\n${TEMPLATE}\n<style scoped>\np { order: 1 }\n</style>`

test('a broken save shows the overlay at its line, and the next good save recovers', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': SOURCE })
  for (const [good, bad, line] of [
    ['{{ label }}', '{{ label + }}', 8],
    ['</p>', '', 8],
    ["= 'one'", '= = 1', 4],
    ['order: 1 }', 'order: 1', 11],
    ['</script>', '</script><script setup>1</script>', 5],
  ]) {
    await hot.save('Child.vue', SOURCE.replace(good, bad))
    assert.match(await hot.page.locator('vite-error-overlay .file').textContent(), new RegExp(`Child.vue:${line}:\\d+`))
    await hot.save('Child.vue', SOURCE)
    await hot.page.locator('vite-error-overlay').waitFor({ state: 'detached' })
    await hot.edit('first', `after line ${line}`)
    await showsText(hot.page, 'p', `after line ${line} one`)
    await hot.keptState()
  }
})

test('a script edit in a broken save still remounts once the template is mended', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': SOURCE })
  await hot.save('Child.vue', SOURCE.replace("'one'", "'two'").replace('{{ label }}', '{{ label + }}'))
  await hot.page.locator('vite-error-overlay').waitFor({ state: 'attached' })
  await hot.edit('label +', 'label')
  await showsText(hot.page, 'p', 'first two')
  await hot.remounted()
})

/** Makes a style block from the classes in use, as utility CSS engines do. */
const withUtilities = (text) => {
  const rules = [...text.matchAll(/order-(\d)/g)].map(([name, value]) => `.${name} { order: ${value} }`)
  return `${text}\n<style scoped>${rules.join('\n')}</style>`
}

for (const wrapsRead of [false, true]) {
  test(`an earlier plugin rewrites the component${wrapsRead ? ' and wraps ctx.read' : ''}`, async (t) => {
    const utilities = {
      name: 'utilities',
      enforce: 'pre',
      transform: (text, id) => (id.endsWith('Child.vue') ? withUtilities(text) : null),
      handleHotUpdate(context) {
        const { read } = context
        if (wrapsRead) context.read = async () => withUtilities(await read())
      },
    }
    const files = { 'Child.vue': `${SCRIPT}\n${TEMPLATE.replace('<p>', '<p class="order-1">')}` }
    const hot = await hotPage(t, files, { plugins: [utilities, vue()] })
    await hot.edit('order-1', 'order-2')
    await hasStyle(hot.page, 'p', 'order', '2')
    await hot.keptState()
    await hot.edit("'one'", "'two'")
    await showsText(hot.page, 'p', 'first two')
    await hot.remounted()
  })
}

test('a component that exists only as transformed Markdown', async (t) => {
  const markdown = {
    name: 'markdown',
    enforce: 'pre',
    transform: (text, id) => (id.endsWith('.md') ? SOURCE.replace('first', text.slice(2)) : null),
  }
  const hot = await hotPage(t, { 'page.md': '# Title' }, { plugins: [markdown, vue({ include: [/\.vue$/, /\.md$/] })] })
  await hot.edit('Title', 'Heading')
  await showsText(hot.page, 'p', 'Heading one')
  await hasStyle(hot.page, 'p', 'order', '1')
  await hot.keptState()
})

test('a TSX script, which has a module of its own', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': SOURCE.replace('"ts"', '"tsx"') }, { plugins: [vue(), vueJsx()] })
  await hot.edit('first', 'second')
  await showsText(hot.page, 'p', 'second one')
  await hot.keptState()
  await hot.edit("'one'", "'two'")
  await showsText(hot.page, 'p', 'second two')
  await hot.remounted()
})

test('hot reload in Vite 7', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': SOURCE }, {}, vite7)
  await hot.edit('first', 'second')
  await showsText(hot.page, 'p', 'second one')
  await hot.edit('order: 1', 'order: 2')
  await hasStyle(hot.page, 'p', 'order', '2')
  await hot.keptState()
  await hot.edit("'one'", "'two'")
  await hot.remounted()
})

const viteWatch = (bundler) => (root) => {
  const lib = { entry: 'App.vue', formats: ['es'], fileName: 'App', cssFileName: 'App' }
  const build = { lib, watch: {}, minify: false, rollupOptions: { external: ['vue'] } }
  return bundler.build({ root, configFile: false, logLevel: 'silent', plugins: [vue({ components: {} })], build })
}
const watchers = {
  'Vite 8': viteWatch(vite),
  'Vite 7': viteWatch(vite7),
  Rollup: (root) =>
    rollup.watch({
      input: `${root}/App.vue`,
      external: ['vue'],
      onwarn() {},
      plugins: [vue({ components: { dirs: [`${root}/src/components`] } })],
      output: { dir: `${root}/dist`, assetFileNames: '[name][extname]' },
    }),
}

for (const [name, watch] of Object.entries(watchers)) {
  test(`a watched build in ${name} follows the component, its types and new components`, async (t) => {
    process.env.NODE_ENV = 'production'
    const source = `<script setup lang="ts">import type { Props } from './types'; defineProps<Props>()</script>
      <template><p>first</p><LateComer /></template><style scoped>p { order: 1 }</style>`
    const types = 'export interface Props { early: string }'
    const root = project({ 'App.vue': source, 'types.ts': types, 'src/components/.keep': '' })
    const watcher = await watch(root)
    t.after(() => watcher.close())
    function builds(files, output, pattern) {
      // A watcher that is still starting misses a write, so the write is repeated.
      const repeat = setInterval(write, 1000, root, files)
      write(root, files)
      const check = () => assert.match(fs.readFileSync(`${root}/dist/${output}`, 'utf8'), pattern)
      return eventually(check).finally(() => clearInterval(repeat))
    }
    await builds({}, 'App.js', /early/)
    await builds({ 'types.ts': types.replace('early', 'later') }, 'App.js', /later/)
    await builds({ 'App.vue': source.replace('order: 1', 'order: 2') }, 'App.css', /order: ?2/)
    await builds({ 'src/components/LateComer.vue': '<template>just arrived</template>' }, 'App.js', /just arrived/)
  })
}
