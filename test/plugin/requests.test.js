// Whose request a module is, where files, plugins and builds are shared.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { rolldown } from 'rolldown'
import { rollup } from 'rollup'
import { build, emptyFolder, project, renderBuilt, serve, summary, vue, write } from './support/project.js'

const app = (...names) =>
  `<script setup>${names.map((name) => `import ${name} from './${name}.vue'`).join('\n')}</script>
  <template><div>${names.map((name) => `<${name} />`).join('')}</div></template>`

async function rendersInBoth(t, root, plugins, html) {
  assert.equal(await renderBuilt(root, { plugins: plugins() }), html)
  const server = await serve(t, root, { plugins: plugins() })
  assert.equal(await (await server.ssrLoadModule('/server.js')).render(), html)
}

test('exclude sees the query', async (t) => {
  const root = project({
    'App.vue': `<script setup>import info from './Card.vue?meta'</script><template><p>{{ info }}</p></template>`,
    'Card.vue': '<template><b>card</b></template>',
  })
  const meta = { name: 'meta', load: (id) => (id.endsWith('?meta') ? 'export default "meta text"' : null) }
  await rendersInBoth(t, root, () => [vue({ exclude: /\?meta/ }), meta], '<p>meta text</p>')
})

test('components that share a src template or script each keep their own', async (t) => {
  const root = project({
    'App.vue': app('A', 'B', 'C', 'D'),
    'row.html': '<p>{{ label }}</p>',
    'A.vue': `<script setup>const label = 'A'</script><template src="./row.html" />`,
    'B.vue': `<script setup>defineProps({ label: { default: 'B' } })</script><template src="./row.html" />`,
    'logic.js': 'export default { data: () => ({ n: 1 }) }',
    'C.vue': '<script src="./logic.js" /><template><i>{{ n }}</i></template>',
    'D.vue': '<script src="./logic.js" /><template><u>{{ n }}</u></template>',
  })
  await rendersInBoth(t, root, () => [vue()], '<div><p>A</p><p>B</p><i>1</i><u>1</u></div>')
})

const split = {
  'App.vue': `${app('Other')}<style scoped>.a { top: 0 }</style><style scoped src="./a.css" />`,
  'Other.vue': '<template><p /></template><style scoped>.b { top: 0 }</style><style scoped src="./b.css" />',
  'a.css': '.c { top: 0 }',
  'b.css': '.d { top: 0 }',
}
const twoPlugins = () => [vue({ exclude: /Other\.vue$/ }), vue({ include: /Other\.vue$/ })]
const scopedOnce = (css) =>
  assert.equal(css.replace(/data-v-\w+/g, 'id').match(/\.\w\S+/g).sort().join(), '.a[id],.b[id],.c[id],.d[id]')

test('two plugins split by exclude scope each style once', async () => {
  scopedOnce((await build(project(split), { plugins: twoPlugins() })).css)
})

for (const [name, bundler] of Object.entries({ Rollup: rollup, Rolldown: rolldown })) {
  async function bundle(root, plugins) {
    const built = await bundler({ input: `${root}/App.vue`, external: ['vue'], plugins })
    return summary((await built.generate({}).finally(() => built.close())).output)
  }

  test(`two plugins split by exclude emit each style once in ${name}`, async () => {
    scopedOnce((await bundle(project(split), twoPlugins())).css)
  })

  test(`one plugin object serves two ${name} builds at once`, async () => {
    const root = project({ 'App.vue': '<template><p /></template><style scoped>p { order: THEME }</style>' })
    const plugin = vue({ isProduction: true })
    const themed = (value) => ({
      name: 'theme',
      transform: (text, id) => (id.endsWith('.vue') ? { code: text.replace('THEME', value), map: null } : null),
    })
    const builds = await Promise.all(['1', '2'].map((value) => bundle(root, [themed(value), plugin])))
    builds.forEach(({ js, css }, index) =>
      assert.match(css, new RegExp(`p\\[${/data-v-\w+/.exec(js)}\\] \\{ order: ${index + 1}`)),
    )
  })
}

for (const include of [undefined, ['**/*.vue'], /\.(?:vue|[$]md)$/i]) {
  test(`a module that is not a component calls no hook, with include ${include}`, async () => {
    const root = project({
      'main.js': `import a from './App.vue?macro=a/b'; import b from './b.js?x'; import c from './App.vue?raw'
        import './c.css?vue-like'; console.log(a, b, c)`,
      'App.vue': '<template><p /></template><style>p { top: 0 }</style>',
      'b.js': 'export default 1',
      'c.css': 'a { top: 0 }',
    })
    const plugin = vue({ include })
    const seen = []
    const { handler } = plugin.transform
    plugin.transform.handler = function (code, id, options) {
      seen.push(id.slice(root.length))
      return handler.call(this, code, id, options)
    }
    await build(root, { plugins: [plugin] })
    assert.deepEqual(seen, ['/App.vue?macro=a/b', '/App.vue?vue&type=style&index=0&lang.css'])
  })
}

test('a type file outside the root is given to the watcher once', async (t) => {
  const outside = emptyFolder()
  write(outside, { 'types.ts': 'export interface Props { a: string }' })
  const source = `<script setup lang="ts">import type { Props } from '${outside}/types'; defineProps<Props>()</script>`
  const server = await serve(t, project({ 'A.vue': source, 'B.vue': source, 'C.vue': source }))
  const add = t.mock.method(server.watcher, 'add')
  for (const name of 'ABC') await server.transformRequest(`/${name}.vue`)
  const added = add.mock.calls.map((call) => call.arguments[0])
  assert.deepEqual(added.filter((file) => file === `${outside}/types.ts`), [`${outside}/types.ts`])
})

test("a build tells Vite the language of each component's script, whether or not it requests a block", async () => {
  const root = project({
    'App.vue': app('Setup', 'Plain', 'Styled', 'Bare'),
    'Setup.vue': `<script setup lang="ts">import { n } from './n.js'</script><template><p>{{ n }}</p></template>`,
    'Plain.vue': '<script lang="ts">export default {}</script><template><p /></template>',
    'Styled.vue': '<script setup lang="ts">const n = 1</script><template><p /></template><style>p { top: 0 }</style>',
    'Bare.vue': '<template><p /></template>',
    'n.ts': 'export const n: number = 1',
  })
  const languages = {}
  const reader = {
    name: 'reader',
    buildEnd() {
      for (const name of ['App', 'Setup', 'Plain', 'Styled', 'Bare']) {
        languages[name] = this.getModuleInfo(`${root}/${name}.vue`).meta.vite.lang
      }
    },
  }
  await build(root, { plugins: [vue(), reader] })
  assert.deepEqual(languages, { App: 'js', Setup: 'ts', Plain: 'ts', Styled: 'ts', Bare: 'js' })
})
