// What `components` takes over from unplugin-vue-components. Real libraries' resolvers are in test/slow/libraries.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import Components from 'unplugin-vue-components/vite'
import { hasStyle, open, openBuilt, showsText } from '../../plugin/support/browser.js'
import {
  build,
  eventually,
  project,
  recordingLogger,
  renderBuilt,
  serve,
  vue,
  write,
} from '../../plugin/support/project.js'

const texts = (html) => html.match(/(?<=<b[^>]*>)[^<]+/g)
const kit = {
  'kit/index.js': `import { h } from 'vue'
    export const Button = () => h('b', 'button')
    export const Mark = { mounted: (element) => (element.title = 'marked'), getSSRProps: () => ({ title: 'marked' }) }`,
  'kit/card.js': `import { h } from 'vue'\nexport default () => h('b', 'card')`,
  'kit/button.css': 'b { order: 1; top: 1px }',
}

function kitConfig(root, more) {
  const asked = []
  const resolvers = [
    async (name) => (asked.push(name), name === 'KitCard' ? `${root}/kit/card.js` : undefined),
    [
      {
        type: 'component',
        resolve: (name) =>
          name === 'KitButton' && {
            from: `${root}/kit/index.js`,
            name: 'Button',
            sideEffects: `${root}/kit/button.css`,
          },
      },
      {
        type: 'directive',
        resolve: (name) => (
          asked.push(`v${name}`),
          name === 'KitMark' && { from: `${root}/kit/index.js`, name: 'Mark' }
        ),
      },
    ],
  ]
  return { asked, plugins: [vue({ components: { resolvers, ...more } })] }
}

test('resolvers import components, styles and directives for every kind of template, and are asked once', async (t) => {
  const root = project({
    ...kit,
    'src/components/InPug.vue':
      '<script setup>const a = 1</script><template lang="pug">kit-card(v-kit-mark)</template>',
    'src/components/InFile.vue': '<template src="./file.html" />',
    'src/components/file.html': '<KitButton />',
    'src/components/InTsx.vue': '<script setup lang="tsx">const a = 1</script><template><kit-card /></template>',
    'App.vue': `<template><kit-button /><KitButton /><component is="KitCard" /><InPug /><InFile /><InTsx />
      <b v-kit-mark>own</b></template><style>b { order: 2 }</style>`,
  })
  const expected = ['button', 'button', 'card', 'card', 'button', 'card', 'own']
  const html = await renderBuilt(root, kitConfig(root))
  assert.deepEqual(texts(html), expected)
  assert.match(html, /<b title="marked">own/)

  const [built, served] = [kitConfig(root), kitConfig(root)]
  for (const page of [await openBuilt(t, root, built), await open(t, (await serve(t, root, served)).url)]) {
    await showsText(page, 'b', expected)
    await showsText(page, '[title=marked]', ['card', 'own'])
    await hasStyle(page, 'b', 'top', '1px')
    await hasStyle(page, 'b', 'order', '2')
    assert.deepEqual(page.problems, [])
  }
  for (const { asked } of [built, served]) assert.deepEqual(asked.sort(), ['KitButton', 'KitCard', 'vKitMark'])
})

test('styles come in the order that unplugin-vue-components gives them', async () => {
  const styled = (name) => `<template><b /></template><style>.${name} { top: 0 }</style>`
  const root = project({
    ...kit,
    'src/components/One.vue': styled('one'),
    'src/components/two_b.vue': styled('two'),
    'App.vue': '<template><One /><KitButton /><two_b /></template><style>.app { top: 0 }</style>',
  })
  const resolvers = [
    (name) => name === 'KitButton' && { from: `${root}/kit/card.js`, sideEffects: `${root}/kit/button.css` },
  ]
  const theirs = await build(root, { plugins: [vue(), Components({ resolvers, dts: false })] })
  assert.equal((await build(root, { plugins: [vue({ components: { resolvers } })] })).css, theirs.css)
})

test('what no resolver takes is looked up at run time, and local registration wins', async () => {
  const root = project({
    ...kit,
    'server.js': `import { createSSRApp, h } from 'vue'
      import { renderToString } from 'vue/server-renderer'
      import App from './App.vue'
      const app = createSSRApp(App).component('Listed', () => h('b', 'listed')).component('Late'.trim(), () => h('b', 'late'))
      export const render = () => renderToString(app.directive('own', { getSSRProps: () => ({ id: 'own' }) }))`,
    'src/components/Mixed.vue': `<script>import { h } from 'vue'
      export default { mixins: [{ components: { KitCard: () => h('b', 'mixin') } }] }</script>
      <template><KitCard /><KitButton /></template>`,
    'App.vue': `<script>import { h } from 'vue'
      const directives = { kitMark: 0 }
      export default {
        components: { KitCard: () => h('b', 'local') },
        directives: { kitMark: { getSSRProps: () => ({ title: 'local' }) } },
      }</script><template><Listed /><Late /><KitCard /><Mixed /><i v-own v-kit-mark /></template>`,
  })
  const [config, customLogger] = [kitConfig(root, { globals: ['Listed'] }), recordingLogger()]
  const html = await renderBuilt(root, { ...config, customLogger, logLevel: 'warn' })
  assert.deepEqual(texts(html), ['listed', 'late', 'local', 'mixin', 'button'])
  assert.match(html, /<i id="own" title="local">/)
  assert.ok(!config.asked.includes('Listed'))
  assert.deepEqual(customLogger.messages.join().match(/known by the name <\w+>/g), ['known by the name <Late>'])
})

test('a dev server adds to the declared names, and a build writes those that it met', async (t) => {
  const root = project({ ...kit, 'App.vue': '<template><KitCard v-kit-mark /></template>' })
  const declared = () => fs.readFileSync(`${root}/components.d.ts`, 'utf8').match(/(?<=^ {4})v?Kit\w+/gm)
  await build(root, kitConfig(root, { dts: true }))
  assert.deepEqual(declared(), ['KitCard', 'vKitMark'])
  write(root, { 'App.vue': '<template><KitButton /></template>' })
  const server = await serve(t, root, kitConfig(root, { dts: true }))
  await server.transformRequest('/App.vue')
  await eventually(() => assert.deepEqual(declared(), ['KitButton', 'KitCard', 'vKitMark']))
  await server.close()
  await build(root, kitConfig(root, { dts: true }))
  assert.deepEqual(declared(), ['KitButton'])
})

test('files get the names that unplugin-vue-components gives them', async () => {
  const files =
    `ui/Top.vue ui/user/UserCard.vue ui/user/list/index.vue ui/user/list/user-list-row.vue ui/shared/Chip.vue
    ui/my_form/field.vue ui/Chart.tsx ui/old/Gone.vue more/Top.vue more/(group)/Extra.vue`.split(/\s+/)
  const root = project({ ...Object.fromEntries(files.map((file) => [file, ''])), 'App.vue': '<template>a</template>' })
  const declared = (file) => {
    const text = fs.readFileSync(`${root}/${file}`, 'utf8')
    return [...text.matchAll(/^ {4}"?(\w+)"?: typeof import\(.(.*)\.\w+.\)/gm)].map(([, ...pair]) => pair.join()).sort()
  }
  for (const options of [
    { dirs: 'ui', extensions: ['vue', 'tsx'], excludeNames: [/Chi/, 'MyGone'], prefix: 'my' },
    { dirs: ['ui'], deep: false, extensions: ['vue', 'tsx'] },
    { dirs: ['ui', '!ui/old'], directoryAsNamespace: true, globalNamespaces: ['shared'] },
    { dirs: ['ui'], directoryAsNamespace: true, collapseSamePrefixes: true },
    { dirs: ['ui/*/list', 'more'] },
    { dirs: ['more/(group)', '**/old'] },
    { globs: ['ui/**/*.{vue,tsx}', '!ui/user/**'], globsExclude: ['**/Gone.vue'] },
  ]) {
    const theirs = Components({ ...options, dts: 'theirs.d.ts', dtsTsx: false, types: [] })
    fs.rmSync(`${root}/theirs.d.ts`, { force: true })
    await build(root, { plugins: [vue({ components: { ...options, dts: 'ours.d.ts', types: [] } }), theirs] })
    await eventually(
      () => assert.deepEqual(declared('ours.d.ts'), declared('theirs.d.ts'), JSON.stringify(options)),
      3000,
    )
  }
  await build(root, {
    plugins: [vue({ components: { dirs: ['ui', 'more'], allowOverrides: true, dts: 'ours.d.ts' } })],
  })
  assert.ok(declared('ours.d.ts').includes('Top,./more/Top'))
})
