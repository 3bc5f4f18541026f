// Vapor components in Chromium: what Vue's own compiler cannot compile, the plugin's options, and the hand-overs.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { open, openBuilt, showsText } from '../plugin/support/browser.js'
import { useExample } from '../plugin/support/example.js'
import { build, project, recordingLogger, renderBuilt, serve, vue } from '../plugin/support/project.js'
import { example, KINDS } from '../vapor/example.js'
import { modulesWith, VAPOR_MAIN } from '../vapor/support.js'

const modules = await modulesWith()

test('what the official compiler crashes on, or emits broken code for, does what it says', async (t) => {
  const files = {
    'main.js': VAPOR_MAIN,
    'a.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="5" height="5"/>',
    'App.vue': `<script setup lang="ts" vapor>
import { reactive, ref } from 'vue'
const rest = { alt: 'spread' }
const grid = [{ c: 'c' }], cell = [0]
const count = ref(0)
const form = reactive<{ user?: { name: string } }>({ user: { name: 'Ana' } })
const bump = () => count.value++
</script>
<template>
  <img src="./a.svg" v-bind="rest">
  <img srcset="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw== 9x, ./a.svg 1x">
  <p v-for="{ a, b = a + 1 } in [{ a: 1 }, { a: 1, b: 5 }]" @click="b = 0">{{ { b }.b }}</p>
  <button @click="bump as any">{{ 1 + count }} {{ 1 + count }} {{ [1 + count][0] }}</button>
  <i>{{ grid[cell[0]].c }}{{ grid[cell[0]].c }}</i>
  <input v-model="form.user?.name"><b>{{ form.user?.name }}</b>
  <Transition><!-- nothing yet --></Transition>
</template>`,
  }
  const page = await openBuilt(t, project(files, modules))
  await page.waitForFunction(() => document.images[0].naturalWidth === 5)
  assert.match(await page.getAttribute('[srcset]', 'srcset'), /^data:image\/gif\S+ 9x, data:image\/svg\S+ 1x$/)
  assert.equal(await page.getAttribute('img', 'alt'), 'spread')
  await showsText(page, 'p', ['2', '5'])
  await showsText(page, 'i', 'cc')
  await page.click('p')
  await page.click('button')
  await showsText(page, 'button', '2 2 2')
  await page.fill('input', 'Bo')
  await showsText(page, 'b', 'Bo')
  assert.deepEqual(page.problems, [])
})

test('components, imports, Pug, a template in another file and custom elements reach Vapor components', async (t) => {
  const files = {
    'main.js': VAPOR_MAIN,
    'App.vue': `<script setup>const own = ref('own')</script>
      <template><my-tag :title="own">{{ shared }}</my-tag><FromPug /><from-file v-if="own" /></template>`,
    'parts/FromPug.vue': `<script setup>const word = 'pug'</script>\n<template lang="pug">\np {{ word }}\n</template>`,
    'parts/FromFile.vue': '<template src="./file.html" />',
    'parts/file.html': '<p>file</p>',
    'state/shared.js': `import { ref } from 'vue'\nexport const shared = ref('shared')`,
  }
  const options = {
    features: { vapor: true },
    components: { dirs: ['parts'] },
    imports: { presets: ['vue'], dirs: ['state'] },
    template: { compilerOptions: { isCustomElement: (tag) => tag === 'my-tag' } },
  }
  const root = project(files, modules)
  const served = await open(t, (await serve(t, root, { plugins: [vue(options)] })).url)
  await showsText(served, 'my-tag[title=own], p', ['shared', 'pug', 'file'])
  const built = await openBuilt(t, root, { plugins: [vue(options)] })
  await showsText(built, 'my-tag[title=own], p', ['shared', 'pug', 'file'])
  assert.deepEqual([...served.problems, ...built.problems], [])
})

test("a user's transform changes a Vapor template", async (t) => {
  const dropsTestIds = (node) => void (node.props &&= node.props.filter(({ name }) => name !== 'data-test'))
  const files = {
    'main.js': VAPOR_MAIN,
    'App.vue': '<script vapor>const a = 1</script><template><p data-test>{{ a }}</p></template>',
  }
  const config = () => ({ plugins: [vue({ template: { compilerOptions: { nodeTransforms: [dropsTestIds] } } })] })
  const root = project(files, modules)
  await showsText(await openBuilt(t, root, { ...config(), mayHandOver: true }), 'p:not([data-test])', '1')
  await showsText(await open(t, (await serve(t, root, config())).url), 'p:not([data-test])', '1')
})

test('on a Vue that has not been compared, its own compiler gets the Vapor components and says so', async (t) => {
  const earlier = '3.6.0-rc.1'
  const kind = KINDS['mixed, under a Vapor root']
  const root = example(kind, kind.start[0], await modulesWith(earlier))
  const handOvers = (logger) => logger.messages.filter((line) => /vue\/compiler-sfc compiles the Vapor/.test(line))
  const config = (options) => ({ plugins: [vue(options)], customLogger: recordingLogger() })

  const [served, built, trusted] = [config(), config(), config({ verifiedVue: earlier })]
  await useExample(await open(t, (await serve(t, root, served)).url))
  await useExample(await openBuilt(t, root, { ...built, mayHandOver: true }))
  assert.match(await renderBuilt(root, { mayHandOver: true }), /Hello, Vuelo!/)
  await build(root, trusted)
  assert.deepEqual(
    [served, built, trusted].map(({ customLogger }) => handOvers(customLogger).length),
    [1, 1, 0],
  )
  assert.match(handOvers(built.customLogger)[0], /3\.6\.0-rc\.1.*vuelo verify.*verifiedVue/)
})

test('and those components get their auto-imported tags', async (t) => {
  const files = {
    'main.js': VAPOR_MAIN,
    'src/components/TheLabel.vue': '<template vapor><b><slot /></b></template>',
    'App.vue': '<script vapor>const a = ref(1)</script><template><TheLabel>{{ a }}</TheLabel></template>',
  }
  const config = () => ({ plugins: [vue({ components: {}, imports: { presets: ['vue'], vueTemplate: false } })] })
  const root = project(files, await modulesWith('3.6.0-rc.1'))
  await showsText(await openBuilt(t, root, { ...config(), mayHandOver: true }), 'b', '1')
  await showsText(await open(t, (await serve(t, root, config())).url), 'b', '1')
})
