// Components that the official compiler refuses or breaks, built by Vite and run by Vue.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { Window } from 'happy-dom'
import { build, project, vue } from '../plugin/support/project.js'

const window = new Window()
for (const name of ['window', 'document', 'Element', 'SVGElement', 'Event']) globalThis[name] = window[name]
const { createApp, nextTick } = await import('vue')

const folder = `${import.meta.dirname}/beyond`
const files = Object.fromEntries(
  fs.readdirSync(folder).map((name) => [name, fs.readFileSync(`${folder}/${name}`, 'utf8')]),
)

const setup = (script, template = '<p />', attributes = '') =>
  `<script setup lang="ts" ${attributes}>\n${script}\n</script>\n<template>${template}</template>`

/** Each handler, and the calls that a click makes. */
const HANDLERS = [
  ['go(1) // why', ['1']],
  ['go // why', ['event']],
  ['/* why */ go', ['event']],
  ['// why\ngo(1)', ['1']],
  ['() => go(1) // why', ['1']],
  ['go(1) // one\ngo(2) // two', ['1', '2']],
  ['if (go) go(1)', ['1']],
  ['go as () => void', ['event']],
  ['(go as any) as any', ['event']],
  ['go satisfies Function', ['event']],
  ['tools.go as any', ['event']],
  ['(() => go(1)) as any', ['1']],
  ['({ n = 3 } = {} as any); go(n)', ['3']],
  ['({ count = 4 } = {} as any); go(count)', ['4']],
  ['go(import.meta.env.MODE)', ['production']],
]
const TOOLS = `import { getCurrentInstance, ref } from 'vue'
const { go } = getCurrentInstance()!.appContext.config.globalProperties
const tools = { go }, count = ref(0)
let n = 0`
HANDLERS.forEach(([handler], index) => (files[`handler-${index}.vue`] = setup(TOOLS, `<a @click="${handler}" />`)))

/** Each gives an optional Boolean `open` and a required `label`. */
const PROPS = {
  conditional: setup(`type Of<T> = T extends { props: infer P } ? P : never
    defineProps<Of<{ props: { label: string; open?: boolean } }>>()`),
  undecided: setup(
    `defineProps<{ label: string } & (T extends true ? { open: boolean } : {})>()`,
    undefined,
    'generic="T extends boolean"',
  ),
  constraint: setup(`defineProps<Omit<P, 'other'>>()`, undefined, `generic="T, P extends Base<T>"`).replace(
    'defineProps',
    `import type { Base } from './kinds'\ndefineProps`,
  ),
  namespace: setup(
    `import type * as All from './kinds-barrel'\ninterface Own extends Omit<All.Kinds.Base<1>, 'other'> {}\ndefineProps<Own>()`,
  ),
  renamed: setup(`import type { Twice } from './kinds-barrel'\ndefineProps<Pick<Twice<1>, 'label' | 'open'>>()`),
  options: setup(`import type { ExtractPublicPropTypes } from 'vue'\nimport { options } from './kinds-barrel'
    defineProps<ExtractPublicPropTypes<typeof options>>()`),
  library: setup(
    `import type { DetailsHTMLAttributes } from 'vue'\ndefineProps<Pick<DetailsHTMLAttributes, 'open'> & { label: string }>()`,
  ),
}
for (const [name, source] of Object.entries(PROPS)) files[`kind-${name}.vue`] = source
Object.assign(files, {
  'kinds.ts': `export * from './kinds-barrel'
    export interface Base<T> { label: string; open?: boolean; other: T }
    const shared = { open: Boolean }
    export const options = { label: { type: String, required: true }, ...shared } as const`,
  'kinds-barrel.ts': `import type { Base as Once } from './kinds'
    export type { Once as Twice }
    export * as Kinds from './kinds'
    export * from './kinds'`,
  'events.vue': setup(
    `const emit = defineEmits<{ [K in keyof { a: 1; b: 1 } as \`pick-\${K}\`]: [] }>()`,
    `<a @click="emit('pick-b')" />`,
  ),
  'wrapped-cast.vue': `<script lang="ts">export default (({ name: 'Wrapped' }) as object)</script><template><p /></template>`,
  'wrapped-beside-setup.vue': `<script>export default ({ name: 'Wrapped' });</script><script setup>1</script><template><p /></template>`,
})
const components = Object.keys(files).filter((name) => name.endsWith('.vue'))
files['all.js'] = `${components.map((name, index) => `import C${index} from './${name}'`).join('\n')}
export default { ${components.map((name, index) => `'${name.slice(0, -4)}': C${index}`)} }`

for (const isInlined of [true, false]) {
  const root = project(files)
  await build(root, {
    plugins: [vue({ features: { prodDevtools: !isInlined } })],
    build: { lib: { entry: 'all.js', formats: ['es'], fileName: 'all' }, rolldownOptions: { external: ['vue'] } },
  })
  const { default: all } = await import(pathToFileURL(`${root}/dist/all.js`))

  function mount(name, props) {
    const calls = []
    const app = createApp(all[name], props)
    const record = (label) => (value) =>
      void calls.push(value instanceof window.Event ? 'event' : String(value ?? label))
    Object.assign(app.config.globalProperties, { go: record('go'), a: record('a'), b: record('b') })
    app.config.errorHandler = (error) => calls.push(error)
    const instance = app.mount(window.document.createElement('div'))
    return {
      instance,
      props: { ...instance.$props },
      attrs: { ...instance.$attrs },
      click: () => (instance.$el.click(), calls),
    }
  }

  describe(isInlined ? 'with inlined templates' : 'with render functions', () => {
    for (const [name, given, expected] of [
      ['props-from-conditional-type', { values: ['a'] }],
      ['props-from-extract-prop-types', { min: 1 }],
      ['props-from-generic-constraint', { label: 'a' }, { label: 'a', open: false }],
      ['props-from-namespace-import', { a: 'a' }],
      ['props-from-renaming-barrel', { a: 'a' }],
      ['abstract-method-beside-props-destructure', { a: 'a' }],
      ...Object.keys(PROPS).map((name) => [`kind-${name}`, { label: 'a', open: '' }, { label: 'a', open: true }]),
    ]) {
      test(`${name} takes its props, and no others`, () => {
        const { props, attrs } = mount(name, { ...given, value: 'other' })
        assert.deepEqual({ props, attrs }, { props: expected ?? given, attrs: { value: 'other' } })
      })
    }

    for (const [name, calls, title = name] of [
      ['line-comment-in-handler', ['go']],
      ['line-comment-after-statements', ['a', 'b']],
      ['handler-statements-without-semicolons', ['a', 'b']],
      ['cast-as-handler', []],
      ['shorthand-default-in-assignment', []],
      ...HANDLERS.map(([handler, calls], index) => [`handler-${index}`, calls, JSON.stringify(handler)]),
    ]) {
      test(`a click runs ${title}`, () => assert.deepEqual(mount(name).click(), calls))
    }

    test('events come from a mapped type', async () => {
      let picked = 0
      const { click, attrs } = mount('events', { onPickB: () => picked++ })
      click()
      await nextTick()
      assert.deepEqual({ picked, attrs }, { picked: 1, attrs: {} })
    })

    test('import.meta is read in a template', () => {
      assert.equal(mount('import-meta-in-template').instance.$el.textContent, 'production')
    })

    test('a default export may be in parentheses', () => {
      for (const name of ['parenthesised-default-export', 'wrapped-cast', 'wrapped-beside-setup']) {
        assert.equal(mount(name).instance.$options.name, 'Wrapped')
      }
    })
  })
}
