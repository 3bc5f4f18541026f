// Blocks that the bundler requests on their own.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import vueJsx from '@vitejs/plugin-vue-jsx'
import * as vite8 from 'vite'
import * as vite7 from 'vite7'
import { hasStyle, open, openBuilt, showsText } from '../../plugin/support/browser.js'
import { build, emptyFolder, project, recordingLogger, serve, vue, write } from '../../plugin/support/project.js'

const notes = {
  name: 'notes',
  transform: (text, id) =>
    id.includes('type=note') ? `export default (c) => (c.note = ${JSON.stringify(text)})` : null,
}
const parts = {
  'Sources.vue': `<template src="./parts/a.html" /><script lang="ts" src="./parts/a.ts" />
    <style scoped src="./parts/a.scss" lang="scss" /><note src="./parts/a.note" />`,
  'parts/a.html': '<p id="sources">{{ word }} {{ $options.note }}</p>',
  'parts/a.ts': `export default { data: (): object => ({ word: 'from' }) }`,
  'parts/a.scss': '$n: 1; p { order: $n }',
  'parts/a.note': 'files',
  'PugSetup.vue': `<script setup>const word = 'pug'</script>\n<template lang="pug">\n  p#pug {{ word }}\n    input(disabled)\n</template>`,
  'PugOptions.vue': '<template lang="pug">\np#pug-options {{ $options.note }}\n</template><note>noted</note>',
  'Jsx.vue': `<script setup lang="tsx">const Bold = (props: { text: string }) => <b>{props.text}</b></script>
    <template><p id="jsx"><Bold text="tsx" /></p></template>`,
  'Modules.vue': `<template><p id="modules" :class="[$style.a, named.b]" /></template>
    <style module>.a { order: 2 }</style><style module="named" lang="less">@n: 3px; .b { top: @n }</style>`,
  'Deep.vue': `<script setup>const n = 4</script><template><div><span v-html="'<u id=deep></u>'" /></div></template>
    <style scoped lang="scss">div { :deep(u) { order: v-bind(n) } }</style>`,
}
const names = Object.keys(parts).flatMap((file) => /^(\w+)\.vue/.exec(file)?.[1] ?? [])
const app = (
  components,
) => `<script setup>${components.map((name) => `import ${name} from './${name}.vue'`).join('\n')}</script>
  <template><div>${components.map((name) => `<${name} />`).join('')}</div></template>`

for (const [version, vite] of Object.entries({ 7: vite7, 8: vite8 })) {
  for (const mode of ['build', 'dev']) {
    test(`src files, Pug, TSX, custom blocks, CSS modules, Sass and Less in Vite ${version} ${mode}`, async (t) => {
      const root = project({ ...parts, 'App.vue': app(names) })
      const config = { plugins: [vue(), vueJsx(), notes] }
      const page =
        mode === 'dev'
          ? await open(t, (await serve(t, root, config, vite)).url)
          : await openBuilt(t, root, config, vite)
      await showsText(page, 'p', ['from files', 'pug', 'noted', 'tsx', ''])
      await hasStyle(page, '#sources', 'order', '1')
      await hasStyle(page, '#pug', 'order', '0')
      await hasStyle(page, '#modules', 'order', '2')
      await hasStyle(page, '#modules', 'top', '3px')
      await hasStyle(page, '#deep', 'order', '4')
      assert.equal(await page.getAttribute('input', 'disabled'), '')
      assert.deepEqual(page.problems, [])
    })
  }
}

test('components share one stylesheet at different indexes', async (t) => {
  const root = project({
    'App.vue': app(['First', 'Second', 'Third']),
    'First.vue': `<template><p id="first" /></template>
      <style>a { top: 0 }</style><style src="./plain.css" /><style scoped src="./own.css" />`,
    'Second.vue': '<template><p id="second" /></template><style src="./plain.css" />',
    'Third.vue': '<template><p id="third" /></template><style scoped src="./own.css" />',
    'plain.css': 'p { top: 1px }',
    'own.css': 'p { order: 2 }',
  })
  const page = await openBuilt(t, root)
  await hasStyle(page, '#second', 'top', '1px')
  for (const [id, order] of [
    ['#first', '2'],
    ['#second', '0'],
    ['#third', '2'],
  ])
    await hasStyle(page, id, 'order', order)
})

test('a .ce.vue file is a custom element that carries its styles', async (t) => {
  const source = `<script setup lang="ts">defineProps<{ n: number }>()</script>
    <template><p id="inner">{{ n + 1 }}</p></template><style>p { order: 6 }</style>`
  for (const [file, options] of [['Box.ce.vue'], ['Box.vue', { features: { customElement: true } }]]) {
    const root = project({
      [file]: source,
      'main.js': `import { defineCustomElement } from 'vue'\nimport Box from './${file}'
        customElements.define('x-box', defineCustomElement(Box))
        document.body.innerHTML = '<x-box n="2"></x-box><p id="outer"></p>'`,
    })
    const page = await openBuilt(t, root, { plugins: [vue(options)] })
    await showsText(page, '#inner', '3')
    await hasStyle(page, '#inner', 'order', '6')
    await hasStyle(page, '#outer', 'order', '0')
  }
})

test("library mode, where an unused component's scoped style is dropped", async () => {
  const component = (name) => `<template><p>${name} text</p></template><style scoped>.${name} { top: 0 }</style>`
  const root = project({
    'Used.vue': component('used'),
    'Unused.vue': component('unused'),
    'all.js': `export { default as Used } from './Used.vue'\nexport { default as Unused } from './Unused.vue'`,
    'entry.js': `export { Used } from './all.js'`,
  })
  const lib = { entry: 'entry.js', formats: ['es'], fileName: 'lib' }
  const { js, css } = await build(root, { build: { lib, rollupOptions: { external: ['vue'] } } })
  assert.match(css, /\.used\[data-v-/)
  assert.doesNotMatch(js + css, /unused/)
  assert.equal(typeof (await import(`file://${root}/dist/lib.js`)).Used.render, 'function')
})

test("Lightning CSS does not warn about Vue's selectors", async () => {
  const customLogger = recordingLogger()
  const root = project({
    'App.vue': '<template><p /></template><style scoped>p :deep(a) { top: 0 } p:typo { top: 0 }</style>',
  })
  const { css } = await build(root, { css: { transformer: 'lightningcss' }, customLogger })
  assert.match(css, /p\[data-v-\w+\] a/)
  assert.deepEqual(customLogger.messages.join().match(/(?<=\[lightningcss\] ')\w+/g), ['typo'])
})

test('errors in blocks point into the file', async () => {
  await assert.rejects(build(project({ 'App.vue': '<template src="./gone.html" />' })), /App\.vue[^]*gone\.html/)
  await assert.rejects(
    build(project({ 'App.vue': '\n<template lang="pug">\n  div\n    p(a="\n</template>' })),
    /App\.vue\S*:5:3/,
  )
  await assert.rejects(
    build(project({ 'App.vue': '<template><p /></template>\n<style scoped>\n\n  p {</style>' })),
    /App\.vue\S*:4:3/,
  )
})

test('an error in the HTML that Pug made points at its line', async () => {
  for (const script of ['<script setup>1</script>', '<script>export default {}</script>']) {
    const root = project({ 'App.vue': `${script}\n\n<template lang="pug">\np(v-else)\n</template>` })
    await assert.rejects(build(root), /App\.vue\S*:4:3/)
  }
})

test('a style error has its line on the dev server, with and without source maps', async (t) => {
  const root = project({ 'App.vue': '<template><p /></template>\n\n<style scoped>\n\n  p {</style>' })
  for (const devSourcemap of [false, true]) {
    const server = await serve(t, root, { css: { devSourcemap } })
    const error = await server.transformRequest('/App.vue?vue&type=style&index=0&lang.css').catch((thrown) => thrown)
    assert.equal(error.loc.line, 5, `devSourcemap ${devSourcemap}`)
  }
})

test('the dev server reads no file for a ?vue request that server.fs forbids', async (t) => {
  const outside = emptyFolder()
  const secret = '<template>SECRET</template><style>.SECRET { top: 0 }</style>'
  write(outside, { 'Secret.vue': secret })
  const root = project({ '.env': 'SECRET=1', 'Open.vue': secret })
  const server = await serve(t, root, { server: { fs: { allow: [root] } } })
  const { pluginContainer } = server.environments.client

  const queries = [
    'type=style&index=0&lang.css',
    'type=style&index=0&src=true&inline&lang.css',
    'type=template&lang.js',
    'type=script&lang.js',
  ]
  const files = [
    `${outside}/Secret.vue`,
    `${root}/../${outside.split('/').at(-1)}/Secret.vue`,
    `${root}/.env`,
    'relative.vue',
  ]
  for (const file of files) {
    for (const query of queries) {
      await assert.rejects(pluginContainer.load(`${file}?vue&${query}`), { code: 'ERR_DENIED_ID' })
      assert.doesNotMatch(await (await fetch(`${server.url}@fs/${file}?vue&${query}`)).text(), /SECRET/)
    }
  }
  assert.match(await (await fetch(`${server.url}Open.vue?vue&${queries[0]}`)).text(), /SECRET/)
})
