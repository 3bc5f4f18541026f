// Whatever a component needs, it is opened once, and users' functions see it once.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as vite7 from 'vite7'
import { createCompiler } from '../../lib/compile.js'
import { build, cacheStats, opened, project, renderBuilt, vue } from './support/project.js'

const timesOpened = (root) => opened.filter((file) => file === `${root}/App.vue`).length

test('Pug, custom elements, a transform, resolvers and maps take one compile', async () => {
  const root = project({
    'App.vue': `<script setup>const count = ref(2)</script>
<template lang="pug">
x-meter(data-test="a")
kit-card(v-for="row in count" v-unknown) {{ double(row) }}
not-in-kit
</template>`,
    'kit.js': `import { h } from 'vue'\nexport const KitCard = (_, { slots }) => h('b', slots.default())`,
    'use/double.js': 'export const double = (n) => n * 2',
  })
  const [visits, tags, asked] = [[], [], []]
  const compilerOptions = {
    isCustomElement: (tag) => (tags.push(tag), tag.startsWith('x-')),
    nodeTransforms: [
      (node) => {
        if (node.type === 0) visits.push('root')
        if (node.props) node.props = node.props.filter(({ name }) => name !== 'data-test')
      },
    ],
  }
  const fromKit = (name) => (asked.push(name), name === 'KitCard' ? { from: `${root}/kit.js`, name } : undefined)
  const plugin = vue({
    template: { compilerOptions },
    components: { resolvers: [fromKit] },
    imports: { presets: ['vue'], dirs: ['use'], resolvers: [(name) => void asked.push(name)] },
  })
  const { js } = await build(root, {
    plugins: [plugin],
    build: { sourcemap: true, rollupOptions: { external: ['vue'] } },
  })
  assert.equal(timesOpened(root), 1)
  assert.deepEqual(visits, ['root'])
  assert.deepEqual(tags, ['x-meter', 'kit-card', 'not-in-kit'])
  // A loop's variable and a custom element are not open.
  assert.deepEqual(asked.filter((name) => !['document', 'window'].includes(name)).sort(), ['KitCard', 'NotInKit'])
  assert.match(js, /createElementVNode\("x-meter", null,/)
  assert.match(js, /resolveComponent\("not-in-kit"\)/)
  assert.match(js, /n \* 2/)
})

test('a script that goes to esbuild is compiled once', async () => {
  const root = project({
    'App.vue': `<script setup lang="ts">enum Size { Small = 7 }</script><template><p>{{ Size.Small }}</p></template>`,
  })
  const requests = []
  const spy = { name: 'spy', transform: (_, id) => void requests.push(id) }
  assert.equal(await renderBuilt(root, { plugins: [vue(), spy] }, vite7), '<p>7</p>')
  assert.ok(requests.some((id) => id.includes('App.vue?vue&type=script')))
  assert.equal(timesOpened(root), 1)
})

test("a shared src template changes its request, and not the user's text", async () => {
  const text = '?vue&type=template&src=true'
  const component = `<script setup>const text = '${text}'</script><template src="./shared.html" />`
  const root = project({
    'App.vue': `<script setup>import A from './A.vue'; import B from './B.vue'</script><template><A /><B /></template>`,
    'A.vue': component,
    'B.vue': component,
    'shared.html': '<p>{{ text }}</p>',
  })
  assert.equal(await renderBuilt(root), `<!--[-->${`<p>${text.replaceAll('&', '&amp;')}</p>`.repeat(2)}<!--]-->`)
})

test('the cache tells answers apart', () => {
  const compiler = createCompiler({ cache: true, needs: { customElements: true } })
  function compiled(answer) {
    const unit = compiler.open('<template><x-a /></template>')
    assert.deepEqual(unit.next(), { kind: 'customElements', tags: ['x-a'] })
    assert.throws(() => unit.finish(), /still needs an answer/)
    unit.supply(answer)
    assert.equal(unit.next(), undefined)
    return unit.finish().code.includes('resolveComponent')
  }
  const before = cacheStats()
  assert.deepEqual([[], ['x-a'], [], ['x-a']].map(compiled), [true, false, true, false])
  assert.deepEqual([cacheStats().hits - before.hits, cacheStats().misses - before.misses], [2, 2])
})

test('units that wait side by side keep their own text, and one that is closed takes no answer', () => {
  const compiler = createCompiler({ needs: { customElements: true } })
  const units = Array.from({ length: 50 }, (_, index) => compiler.open(`<template><p>row ${index}</p></template>`))
  const closed = units.pop()
  closed.close()
  assert.throws(() => closed.supply([]), /no longer waits/)
  for (const [index, unit] of [...units.entries()].reverse()) {
    unit.supply([])
    assert.match(unit.finish().code, new RegExp(`"row ${index}"`))
  }
})
