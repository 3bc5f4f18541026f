// Names that could be taken for the wrong thing.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import vueJsx from '@vitejs/plugin-vue-jsx'
import * as vite5 from 'vite5'
import { open, openBuilt, showsText } from '../../plugin/support/browser.js'
import { build, project, renderBuilt, serve, vue, write } from '../../plugin/support/project.js'

const says = (text) => `<template><b>${text}</b></template>`
const words = (html) =>
  html
    .replace(/<[^>]*>/g, ' ')
    .trim()
    .split(/\s+/)
    .join(' ')
const KIT = `import { h } from 'vue'
  export const Button = () => h('b', 'kit-button'), Tree = () => h('b', 'kit-tree')
  export { Button as '3d' }
  export const Tip = { getSSRProps: () => ({ id: 'kit' }) }`
const resolvers = [
  (name) => ['Button', 'Tree'].includes(name) && { from: '/kit.js', name },
  (name) => name === 'Solid' && { from: '/kit.js', name: '3d' },
  { type: 'directive', resolve: () => ({ from: '/kit.js', name: 'Tip' }) },
]
const tree = (tag) => `<script setup>defineProps(['depth'])</script>
  <template><b>{{ depth }}</b><${tag} v-if="depth" :depth="depth - 1" /></template>`

const C = 'src/components'
const CASES = {
  'a wrapper in index.vue': [
    { [`${C}/Button/index.vue`]: '<template>our <Button /></template>' },
    '<Button />',
    'our kit-button',
  ],
  'a wrapper with the same file name': [
    { [`${C}/Button.vue`]: '<template>our <Button /></template>' },
    '<Button />',
    'our kit-button',
  ],
  'a recursion, though a resolver knows the name': [
    { [`${C}/Tree.vue`]: tree('Tree') },
    '<Tree :depth="2" />',
    '2 1 0',
  ],
  'a recursion in index.vue': [{ [`${C}/Branch/index.vue`]: tree('Branch') }, '<Branch :depth="1" />', '1 0'],
  'a recursion beside a namesake': [
    { [`${C}/files/Node.vue`]: tree('Node'), [`${C}/Node.vue`]: says('other') },
    '<FilesNode :depth="1" />',
    '1 0',
  ],
  'a namesake in another folder': [
    {
      [`${C}/Badge.vue`]: says('plain'),
      [`${C}/staff/Badge.vue`]: `<script setup>defineProps(['label'])</script>
        <template>staff <Badge v-if="label" :label="label" /></template>`,
    },
    '<StaffBadge label="a" />',
    'staff plain',
  ],
  'template refs': [
    {
      [`${C}/SearchBox.vue`]: says('search'),
      [`${C}/UserCard.vue`]: says('card'),
      [`${C}/Form.vue`]: `<script setup>import { ref, useTemplateRef } from 'vue'
        const searchBox = ref(), userCard = useTemplateRef('card')</script>
        <template><search-box /><search-box ref="searchBox" /><user-card ref="card" /></template>`,
    },
    '<Form />',
    'search search card',
  ],
  'a variable that is a component': [
    {
      [`${C}/MyIcon.vue`]: says('file'),
      [`${C}/Form.vue`]: `<script setup>import { computed, h } from 'vue'
        const myIcon = computed(() => () => h('b', 'variable'))</script><template><my-icon v-if="myIcon" /></template>`,
    },
    '<Form />',
    'variable',
  ],
  'a string in :is': [
    { [`${C}/StarIcon.vue`]: says('star') },
    '<component :is="\'star-icon\'" /><component :is="`Button`" />',
    'star kit-button',
  ],
  'tags with one variable': [
    { [`${C}/x-y.vue`]: says('dash'), [`${C}/x_y.vue`]: says('line') },
    '<x-y /><x_y />',
    'dash line',
  ],
  'an export that is no identifier': [{}, '<Solid />', 'kit-button'],
  'folders in other scripts': [
    {
      [`${C}/用户/Card.vue`]: says('user'),
      [`${C}/订单/Card.vue`]: says('order'),
      [`${C}/café/Card.vue`]: says('café'),
    },
    '<component is="用户Card" /><component is="订单Card" /><café-card />',
    'user order café',
  ],
}

for (const [name, [files, template, expected]] of Object.entries(CASES)) {
  test(name, async () => {
    const root = project({ ...files, 'kit.js': KIT, 'App.vue': `<template>${template}</template>` })
    const plugins = [vue({ components: { resolvers, directoryAsNamespace: true } })]
    assert.equal(words(await renderBuilt(root, { plugins })), expected)
  })
}

test("a mixin's directive wins over a resolver's", async () => {
  const own = "{ tip: { getSSRProps: () => ({ id: 'own' }) } }"
  for (const [options, expected] of [
    [`{ mixins: [{ directives: ${own} }] }`, 'own'],
    [`{ directives: { ...${own} } }`, 'own'],
    ['{ mixins: [{}] }', 'kit'],
  ]) {
    const root = project({
      'kit.js': KIT,
      'App.vue': `<script>export default ${options}</script><template><p v-tip /></template>`,
    })
    assert.equal(await renderBuilt(root, { plugins: [vue({ components: { resolvers } })] }), `<p id="${expected}"></p>`)
  }
})

test('a module that wraps its own name gets the global, or the preset', async () => {
  const root = project({
    'use/parseInt.js': 'export default (text) => parseInt(text) + 1',
    'use/unref.js': 'export default (value) => `own ${unref(value)}`',
    'use/index.js': "export { default as parseInt } from './parseInt.js'",
    'App.vue': '<script setup>const text = unref(ref(parseInt("1")))</script><template>{{ text }}</template>',
  })
  assert.equal(await renderBuilt(root, { plugins: [vue({ imports: { presets: 'vue', dirs: 'use' } })] }), 'own 2')
})

test("the application's components stay out of packages, unless `exclude` lets them in", async () => {
  const root = project({
    [`${C}/Icon.vue`]: says('app'),
    'lib/node_modules/kit/Panel.vue': '<template><Icon /></template>',
    'App.vue': `<script setup>import Panel from './lib/node_modules/kit/Panel.vue'</script><template><Panel /></template>`,
  })
  assert.doesNotMatch((await build(root, { plugins: [vue({ components: {} })] })).js, /"app"/)
  assert.equal(words(await renderBuilt(root, { plugins: [vue({ components: { exclude: [] } })] })), 'app')
})

test('JSX and calls of resolveComponent get their components, where `include` takes them', async () => {
  const root = project({
    'kit.js': KIT,
    [`${C}/StarIcon.vue`]: says('star'),
    [`${C}/InBlock.vue`]: '<script lang="tsx">export default () => <star-icon /></script>',
    [`${C}/ByCall.vue`]: `<script setup>import { resolveComponent } from 'vue'
      const found = resolveComponent('StarIcon')</script><template><component :is="found" /></template>`,
    [`${C}/InFile.tsx`]: 'export default () => <p><Button /><star-icon /></p>',
    'App.vue': '<template><InBlock /><ByCall /><InFile /></template>',
  })
  const components = { resolvers, extensions: ['vue', 'tsx'], include: [/\.vue$/, /\.vue\?vue/, /\.tsx$/] }
  for (const vite of [undefined, vite5]) {
    assert.equal(
      words(await renderBuilt(root, { plugins: [vue({ components }), vueJsx()] }, vite)),
      'star star kit-button star',
    )
  }
})

test('a worker gets its imports, on the dev server and in a build', async (t) => {
  const root = project({
    'use/triple.js': 'export const triple = (n) => n * 3',
    'job.js': 'postMessage(triple(4))',
    'App.vue': `<script setup>const n = ref()
      new Worker(new URL('./job.js', import.meta.url), { type: 'module' }).onmessage = ({ data }) => (n.value = data)
      </script><template><b>{{ n }}</b></template>`,
  })
  const config = () => ({ plugins: [vue({ imports: { presets: 'vue', dirs: 'use' } })] })
  await showsText(await openBuilt(t, root, config()), 'b', '12')
  await showsText(await open(t, (await serve(t, root, config())).url), 'b', '12')
  assert.match((await build(root, config(), vite5)).js, /\* 3/)
})

test('one file is one export, whatever links lead to it, and a path may have any character', async () => {
  const root = project({ 'App.vue': '<script setup>const n = useOne()</script><template>{{ n }} <Two /></template>' })
  write(root, {
    'shared/index.js': "export * from './one.js'",
    'shared/one.js': 'export const useOne = () => 1',
    'old (1) [a]/x/(parts)/Two.vue': says('two'),
  })
  fs.symlinkSync(`${root}/shared`, `${root}/use`, 'junction')
  const options = { imports: { dirs: ['use', 'shared'] }, components: { dirs: `${root}/old (1) [a]/*/(parts)` } }
  assert.equal(words(await renderBuilt(root, { plugins: [vue(options)] })), '1 two')
})

const EXPORTS = {
  'a value and a type with one name': { 'use/a.ts': "export const word = 'right'\nexport type word = string" },
  'a default import that is exported again': {
    'lib/a.js': "export default 'right'\nexport const word = 'wrong'",
    'use/index.js': "import word from '../lib/a.js'\nexport { word }",
    'use/other.js': "export { default as word } from '../lib/a.js'",
  },
  'a barrel with a side effect': {
    'lib/a.js': "export let word = 'wrong'\nexport const set = (to) => (word = to)",
    'use/index.js': "import { set } from '../lib/a.js'\nexport { word } from '../lib/a.js'\nset('right')",
  },
  "a package's export in two files": {
    'use/a.js': "export { unref } from 'vue'",
    'use/b.js': "export { unref } from 'vue'",
    'use/c.js': "export const word = unref('right')",
  },
  'a named export beside a file of that name': {
    'use/index.js': "export const word = 'right'",
    'use/word.js': "export default 'wrong'",
  },
}

for (const [name, files] of Object.entries(EXPORTS)) {
  test(name, async () => {
    const root = project({ ...files, 'App.vue': '<template>{{ word }}</template>' })
    assert.equal(await renderBuilt(root, { plugins: [vue({ imports: { dirs: 'use' } })] }), 'right')
  })
}

test('what only looks like a clash is none, and an alias does not hide a file from itself', async () => {
  const root = project({
    'src/components/Card/Card.vue': says('card'),
    'src/components/Card/index.ts': "export { default } from './Card.vue'",
    'src/parseInt.js': 'export default (text) => parseInt(text) + 1',
    'a/user.js': 'export default 1',
    'b/user.js': 'export default 2',
    'App.vue': `<script>export default { mixins: [{ data: () => ({ user: parseInt('1') }) }] }</script>
      <template><Card />{{ user }}</template>`,
  })
  const imports = { dirs: ['a', 'b'], presets: { '@/parseInt': [['default', 'parseInt']] } }
  const plugins = [vue({ imports, components: { extensions: ['vue', 'ts'] } })]
  assert.equal(words(await renderBuilt(root, { plugins, resolve: { alias: { '@': `${root}/src` } } })), 'card 2')
})

test('one plugin object gives each root its own components', async () => {
  const plugins = [vue({ components: {} })]
  for (const word of ['one', 'two']) {
    const root = project({ [`${C}/Kid.vue`]: says(word), 'App.vue': '<template><Kid /></template>' })
    assert.equal(words(await renderBuilt(root, { plugins })), word)
  }
})
