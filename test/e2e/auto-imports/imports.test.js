// The `imports` option, checked by running the result.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import vueJsx from '@vitejs/plugin-vue-jsx'
import { rollup } from 'rollup'
import AutoImport from 'unplugin-auto-import/vite'
import * as vite8 from 'vite'
import * as vite7 from 'vite7'
import { openBuilt, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { build, eventually, project, recordingLogger, renderBuilt, vue, write } from '../../plugin/support/project.js'
import { compilerOptions, vueTscOutput } from '../../plugin/support/vue-tsc.js'

const config = (imports, more) => ({ plugins: [vue({ imports, ...more }), vueJsx()] })
const texts = (html) => html.match(/(?<=<b>)[^<]+/g)
const USUAL = { presets: ['vue'], dirs: ['use'] }
const library = {
  'use/words.ts': `export const shout = (text: string): string => text.toUpperCase(), word = ref<string>('word')
    export interface Box<T> { value: T }
    export class Stack { size = 2 }
    export enum Step { Big = 10 }
    export const neverUsed = () => 'never used'`,
  'use/use-double.js': 'export default (n) => computed(() => n * 2)',
  'use/index.ts': `export * from './words'\nexport { default as useDouble } from './use-double.js'
    export { hidden as shown } from './deep/hidden'`,
  'use/deep/hidden.ts': `export const hidden = 'shown'`,
}

test('scripts, templates and modules of every kind get their imports', async (t) => {
  const parts = {
    'Setup.vue': `<script lang="ts">const base = ref(Step.Big)</script>
      <script setup lang="ts">const n = useDouble(base.value)</script><template><b>{{ n }} {{ shout(word) }}</b></template>`,
    'Options.vue': `<script>export default defineComponent({ mixins: [{ data: () => ({ word: 'mixin' }) }] })</script>
      <template><b>{{ shout(word) }}</b></template>`,
    'Bare.vue': '<template><b v-for="word in [shown]">{{ word }} {{ new Stack().size }}</b></template>',
    'Pug.vue': '<script setup>const n = ref(1)</script><template lang="pug">b {{ shout(word) + n }}</template>',
    'Src.vue': '<script src="./src.ts" lang="ts"></script><template src="./src.html" />',
    'Tsx.vue': `<script setup lang="tsx">const Inner = () => <b>{shown}</b></script>
      <template><Inner /><b>{{ word }}</b></template>`,
    'Jsx.jsx': 'export default defineComponent(() => () => <b>{shout(word.value)}</b>)',
  }
  const names = Object.keys(parts).map((file) => file.slice(0, -4))
  const root = project({
    ...library,
    ...parts,
    'src.ts': 'export default { setup: () => ({ n: useDouble(2 as number) }) }',
    'src.html': '<b>{{ n }} {{ word }}</b>',
    'App.vue': `<script setup>${Object.keys(parts)
      .map((file, index) => `import My${names[index]} from './${file}'`)
      .join('\n')}
      </script><template>${names.map((name) => `<My${name} />`).join('')}<input v-model="word"></template>`,
  })
  const expected = ['20 WORD', 'MIXIN', 'shown 2', 'WORD1', '4 word', 'shown', 'word', 'WORD']
  assert.deepEqual(texts(await renderBuilt(root, config(USUAL))), expected)
  assert.deepEqual(texts(await renderBuilt(root, config(USUAL, { splitTypeScript: true }), vite7)), expected)
  const page = await openBuilt(t, root, config(USUAL))
  await showsText(page, 'b', expected)
  await page.fill('input', 'typed')
  await showsText(
    page,
    'b',
    expected.map((text) => text.replace('WORD', 'TYPED').replace('word', 'typed')),
  )
  assert.doesNotMatch((await build(root, config(USUAL))).js, /never used/)

  // Nothing calls `buildStart` for a server that does not listen.
  const optimizeDeps = { noDiscovery: true }
  const server = await vite8.createServer({
    root,
    configFile: false,
    cacheDir: '.cache',
    optimizeDeps,
    ...config(USUAL),
  })
  t.after(() => server.close())
  assert.deepEqual(texts(await (await server.ssrLoadModule('/server.js')).render()), expected)
})

/** Bundles `input` with Rollup, and gives the names that a resolver was asked for. */
async function askedFor(files, input) {
  const asked = []
  const plugins = [vue({ imports: { resolvers: [(name) => void asked.push(name)] } })]
  await (await rollup({ input: `${project(files)}/${input}`, external: ['vue'], plugins })).close()
  return asked.sort()
}

test('only a value that no scope declares is looked up, and each name once', async () => {
  const code = `import { h as imported } from 'vue'
    const text = 'inString' + \`inTemplate \${free1}\` // inComment
    const object = { key: free1, free2, method() {}, [free3]: /inRegExp/ }
    object.property = hoisted + later(imported, text)
    function later(parameter, { destructured = free4 }, ...rest) { return parameter + destructured + rest }
    if (object) { var hoisted; let block = 1; block++ }
    label: for (const item of []) { try { item } catch (caught) { caught; break label } }
    const named = class Self { field = Self; #own = free5 }
    { const free6 = named }
    free6()`
  const expected = ['free1', 'free2', 'free3', 'free4', 'free5', 'free6']
  assert.deepEqual(await askedFor({ 'a.js': `import './b.js'\n${code}`, 'b.js': 'free1' }, 'a.js'), expected)
  const component = `<script lang="ts">const plain = inPlain as OnlyType<typeof onlyQueried></script>
    <script setup lang="ts">${code}\ndefineProps<{ prop?: string }>()\nplain</script>
    <template><i v-for="local in text" :title="prop + local.member + inMarkup" @click="(event) => event" /></template>`
  assert.deepEqual(await askedFor({ 'A.vue': component }, 'A.vue'), [...expected, 'inMarkup', 'inPlain'])
})

test('packages are left alone, and so is everything while the option is off', async () => {
  const root = project({
    'lib/node_modules/dep/index.js': 'export default typeof ref',
    'lib/node_modules/dep/Dep.vue':
      '<script setup>const own = typeof ref</script><template><b>{{ own }}</b></template>',
    'App.vue': `<script setup>import dep from './lib/node_modules/dep/index.js'
      import Dep from './lib/node_modules/dep/Dep.vue'
      const own = typeof ref</script><template><b>{{ own }} {{ dep }}</b><Dep /></template>`,
  })
  assert.deepEqual(texts(await renderBuilt(root, config(USUAL))), ['function undefined', 'undefined'])
  for (const off of [undefined, { ...USUAL, ignore: [/^re/] }]) {
    assert.deepEqual(texts(await renderBuilt(root, config(off))), ['undefined undefined', 'undefined'])
  }
})

test("presets declare the names that unplugin-auto-import's do", async () => {
  const presets = [
    ...'vue vue-router pinia vue-i18n vitest quasar vee-validate'.split(' '),
    { 'some-lib': ['plain', ['default', 'renamed'], ['*', 'whole']] },
    { from: 'other-lib', imports: ['Shape'], type: true },
  ]
  const root = project({ 'App.vue': '<template>a</template>' })
  const theirs = AutoImport({ imports: presets, dts: `${root}/theirs.d.ts` })
  await build(root, { plugins: [vue({ imports: { presets, dts: 'ours.d.ts' } }), theirs] })
  const declared = (file) => {
    const text = fs.readFileSync(`${root}/${file}`, 'utf8').replaceAll('"', "'")
    const types = [...text.matchAll(/export type \{ (.*) \}/g)].flatMap(([, names]) => names.split(', '))
    return [...text.replace(/\['(\w+)'\]/g, '.$1').match(/const .*/g), ...types].sort()
  }
  assert.deepEqual(declared('ours.d.ts'), declared('theirs.d.ts'))
})

test('mistakes are errors that name their cause', async () => {
  const root = project({
    ...library,
    'App.vue': '<script setup>unknown(word)</script>',
    'more/b.js': 'export let word',
  })
  write(root, { 'broken/c.ts': '\nexport const = 1', 'star/d.js': "export * from './gone.js'" })
  for (const [imports, message] of [
    [{ dirs: ['use', 'more'] }, /Two exports are named word: in .*more\/b.js and .*use\/words.ts/],
    [{ dirs: ['broken'] }, /broken\/c.ts.*2:1[34]/],
    [{ presets: ['veu'] }, /no preset "veu"/],
    [{ resolvers: [() => assert.fail('out of luck')] }, /resolver failed on unknown: out of luck/],
  ]) {
    await assert.rejects(build(root, config(imports)), message)
  }
  const customLogger = recordingLogger()
  await build(root, { ...config({ dirs: ['star'] }), customLogger, logLevel: 'warn' })
  assert.match(customLogger.messages.join(), /export \* from ".\/gone.js"` in .*d.js finds no file/)
})

test('source maps still lead to the right place', async () => {
  const files = {
    ...library,
    'App.vue': `<script setup lang="ts">\nimport './plain'\nconst n = ref(1)\nconsole.log(shout('in script'))\n</script>
<template><b :title="shout('in template')">{{ n }}</b></template>`,
    'plain.ts': `type T = 1\nconsole.log(shout('in module'))`,
  }
  const { output } = await build(project(files), { ...config(USUAL), build: { sourcemap: true } })
  const { code, map } = output.find(({ type }) => type === 'chunk')
  const place = (text, needle) => {
    const lines = text.slice(0, text.indexOf(needle) - 1).split('\n')
    return { line: lines.length, column: lines.at(-1).length }
  }
  for (const [needle, file] of Object.entries({
    'in script': 'App.vue',
    'in template': 'App.vue',
    'in module': 'plain.ts',
  })) {
    const { source, line, column } = originalPositionFor(new TraceMap(map), place(code, needle))
    // As in Vue's maps, what follows a name in a template belongs to the end of that name.
    const expected = place(files[file], needle === 'in template' ? `'${needle}` : needle)
    assert.deepEqual([source.split('/').at(-1), { line, column }], [file, expected])
  }
})

test('exports that are added, moved or doubled take effect with no restart', async (t) => {
  const files = {
    'Child.vue':
      SCRIPT.replace("import { ref } from 'vue'", "import { kind } from './kind.js'") +
      TEMPLATE.replace('<p>', '<b>{{ late ?? "none" }} {{ kind }}</b><p>'),
    'kind.js': 'export const kind = typeof later',
    'use/a.js': 'export const early = 1',
  }
  const hot = await hotPage(t, files, config({ ...USUAL, dts: true }))
  await showsText(hot.page, 'b', 'none undefined')
  await hot.save('use/a.js', 'export const late = "here"')
  await showsText(hot.page, 'b', 'here undefined')
  await hot.save('use/b.js', 'export const later = 1')
  await showsText(hot.page, 'b', 'here number')
  assert.match(fs.readFileSync(`${hot.root}/auto-imports.d.ts`, 'utf8'), /const later: /)

  await hot.save('use/c.js', 'export const late = "moved"')
  assert.match(await hot.page.locator('vite-error-overlay .message-body').textContent(), /Two exports are named late/)
  await hot.save('use/a.js', undefined)
  await showsText(hot.page, 'b', 'moved number')
  await eventually(async () => assert.equal(await hot.page.locator('vite-error-overlay').count(), 0))
})

for (const [name, bundler] of Object.entries({ 'Vite 8': vite8, 'Vite 7': vite7 })) {
  test(`a watched build in ${name} finds a new export`, async (t) => {
    const root = project({ 'entry.js': 'export default [first, second]', 'use/a.js': '' })
    const build = { lib: { entry: 'entry.js', formats: ['es'], fileName: 'out' }, watch: {} }
    const watcher = await bundler.build({
      root,
      configFile: false,
      logLevel: 'silent',
      ...config({ dirs: 'use' }),
      build,
    })
    t.after(() => watcher.close())
    for (const [file, name] of Object.entries({ 'use/a.js': 'first', 'use/b.js': 'second' })) {
      // A watcher that is still starting misses a write, so the write is repeated.
      const repeat = setInterval(write, 300, root, { [file]: `export const ${name} = 'the ${name}'` })
      const check = () => assert.match(fs.readFileSync(`${root}/dist/out.js`, 'utf8'), new RegExp(`the ${name}`))
      await eventually(check).finally(() => clearInterval(repeat))
    }
  })
}

test('vue-tsc accepts the declarations, and checks scripts and templates by them', async () => {
  const root = project({
    ...library,
    'App.vue': `<script setup lang="ts">
      const box: Box<Ref<Step>> = { value: ref(Step.Big) }, stack: Stack = new Stack(), n = useDouble(1)
      </script><template>{{ shout(word) }} {{ shown.length }} {{ box }} {{ stack }} {{ n }}</template>`,
    'tsconfig.json': JSON.stringify({
      compilerOptions: { ...compilerOptions, allowJs: true },
      include: ['*.vue', 'types/*.ts'],
    }),
  })
  // `skipLibCheck` would hide the errors of a `.d.ts` file.
  await build(root, config({ ...USUAL, dts: 'types/imports.ts' }))
  write(root, {
    'Wrong.vue': `<script setup lang="ts">const box: Box<string> = { value: 1 }</script>\n<template>{{ word.value }}</template>`,
  })
  const stdout = vueTscOutput(root)
  const errors = stdout.match(/^\S+: error \w+/gm)
  assert.deepEqual(
    errors.map((error) => error.replace(/,\d+/, '')),
    ['Wrong.vue(1): error TS2322', 'Wrong.vue(2): error TS2551'],
  )
})
