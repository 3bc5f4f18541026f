// Published loaders and plugins, in the rules that their own guides give, beside vue-loader.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { describe, test } from 'node:test'
import { build, BUNDLERS, run, serve } from '../../e2e/webpack/support.js'
import { hasStyle, open, openFolder, showsText } from '../../plugin/support/browser.js'
import { shell } from '../../plugin/support/install.js'
import { MAIN, project, repository, write } from '../../plugin/support/project.js'

const modules = `${import.meta.dirname}/node_modules`
shell('npm install --ignore-scripts --no-save --no-audit', import.meta.dirname)

const require = createRequire(import.meta.url)
const resolveLoader = { modules: [`${repository}/node_modules`, modules] }
const tsconfig = (options) =>
  JSON.stringify({
    compilerOptions: { module: 'esnext', moduleResolution: 'bundler', skipLibCheck: true, types: [], ...options },
    files: ['size.ts'],
  })
const tsLoader = { loader: 'ts-loader', options: { appendTsSuffixTo: [/\.vue$/] } }
const babel = {
  loader: 'babel-loader',
  options: { presets: [[`${modules}/@babel/preset-env`, { targets: 'chrome 70' }]] },
}

/** Shows whether the project's loader has lowered a script and a template. */
const lowering = (lang) => ({
  'App.vue': `<script setup ${lang}>
    import Plain from './Plain.vue'
    const state = (code = () => 0) => (String(code).includes('?' + '?') ? 'kept' : 'lowered')
    const script = state(() => window.length ?? 0)
    </script><template><p>{{ script }} {{ state(() => script.length ?? 0) }}</p><Plain /></template>`,
  'Plain.vue': `<script ${lang}>export default { data: () => ({ n: 0 }) }</script>
    <template><p>{{ String(() => n ?? 1).includes('?' + '?') ? 'kept' : 'lowered' }}</p></template>`,
})
const LOWERED = ['lowered lowered', 'lowered']

const TYPED = {
  'tsconfig.json': tsconfig({ target: 'es2017', strict: true }),
  'size.ts': 'export const enum Size { Big = 2 }\nexport interface Props { label?: string; item?: { n: number } }',
  'App.vue': `<script setup lang="ts">
    import { ref } from 'vue'
    import { type Props, Size } from './size'
    const props = withDefaults(defineProps<Props>(), { label: 'size' })
    const emit = defineEmits<{ pick: [n: number] }>()
    const text = ref('a')
    const found = ref<{ n: number } | undefined>({ n: Size.Big })
    const length: number = props.item?.n ?? props.label.length
    let clicks = 0
    </script>
    <template>
      <p @click="clicks++, emit('pick', found!.n)" @focus="($event.target as HTMLElement).blur()">
        {{ label }} {{ found!.n }} {{ length }} {{ \`two
lines\`.length }}
      </p>
      <input v-for="n in 2" :key="n" v-model="text" />
    </template>`,
}

const CASES = {
  'webpack-plugin-vuetify': {
    files: {
      'main.js': `import { createVuetify } from 'vuetify'\n${MAIN.replace('.mount', '.use(createVuetify()).mount')}`,
      'App.vue': `<script setup>import Plain from './Plain.vue'</script>
        <template><p><v-btn>go</v-btn></p><v-img src="./dot.svg" eager /><Plain /></template>`,
      'Plain.vue': '<template><p><v-chip v-ripple>chip</v-chip></p></template>',
      'dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7" />',
    },
    // Vuetify reads `process.env` as it loads.
    settings: ({ create }) => ({
      plugins: [
        new (require('webpack-plugin-vuetify').VuetifyPlugin)(),
        new create.DefinePlugin({ 'process.env': '({})' }),
      ],
    }),
    shows: ['go', 'chip'],
    async check(page) {
      await showsText(page, 'button.v-btn, .v-chip', ['go', 'chip'])
      await page.waitForFunction(() => document.querySelector('.v-img img')?.naturalWidth === 7)
    },
  },
  "vue-i18n's loader": {
    files: {
      'main.js': `import { createI18n } from 'vue-i18n'\n${MAIN.replace('.mount', ".use(createI18n({ legacy: false, locale: 'es' })).mount")}`,
      'App.vue': `<script setup>import { useI18n } from 'vue-i18n'\nconst { t } = useI18n()</script>
        <template><p>{{ t('a') }} {{ t('b') }} {{ t('c') }}</p></template>
        <i18n>{ "es": { "a": "uno" } }</i18n><i18n lang="yaml" locale="es">b: dos</i18n><i18n src="./more.json"></i18n>`,
      'more.json': '{ "es": { "c": "tres" } }',
    },
    settings: () => ({
      rules: [{ resourceQuery: /blockType=i18n/, type: 'javascript/auto', loader: '@intlify/vue-i18n-loader' }],
    }),
    shows: 'uno dos tres',
  },
  'babel-loader behind thread-loader': {
    files: lowering(''),
    settings: () => ({
      rules: [
        { test: /\.js$/, exclude: /node_modules/, use: [{ loader: 'thread-loader', options: { workers: 1 } }, babel] },
      ],
    }),
    shows: LOWERED,
  },
  'esbuild-loader, for both languages': {
    files: lowering('lang="ts"'),
    settings: () => ({
      rules: [{ test: /\.[jt]s$/, exclude: /node_modules/, loader: 'esbuild-loader', options: { loader: 'ts' } }],
    }),
    shows: LOWERED,
  },
  "ts-loader's target": {
    files: { ...lowering('lang="ts"'), 'tsconfig.json': tsconfig({ target: 'es2017' }), 'size.ts': '' },
    settings: () => ({
      rules: [{ test: /\.ts$/, ...tsLoader, options: { ...tsLoader.options, transpileOnly: true } }],
    }),
    shows: LOWERED,
  },
  "ts-loader's checks and const enums": {
    files: TYPED,
    settings: () => ({ rules: [{ test: /\.ts$/, ...tsLoader }] }),
    shows: 'size 2 4 9',
  },
  'pug-plain-loader, in a oneOf': {
    files: {
      'App.vue': `<script setup>import Far from './Far.vue'\nconst a = 1</script>\n<template lang="pug">\n  include ./part\n  Far\n</template>`,
      'part.pug': 'p near {{ a }}',
      'Far.vue': '<template lang="pug" src="./far.pug"></template>',
      'far.pug': 'p far',
    },
    settings: () => ({
      rules: [
        { test: /\.pug$/, oneOf: [{ resourceQuery: /^\?vue/, use: 'pug-plain-loader' }, { use: 'null-loader' }] },
      ],
    }),
    shows: ['near 1', 'far'],
  },
  'null-loader for styles': {
    files: { 'App.vue': '<template><p>a</p></template><style scoped>p { order: 1 }</style>' },
    settings: () => ({ css: ['null-loader'] }),
    shows: 'a',
    check: (page) => hasStyle(page, 'p', 'order', '0'),
  },
}

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  describe(name, () => {
    for (const [title, { files, settings, shows, check }] of Object.entries(CASES)) {
      for (const mode of ['production', 'development']) {
        for (const loader of ['vue-loader', 'vuelo/webpack']) {
          test(`${title}, in ${mode} under ${loader}`, async (t) => {
            const root = project({ 'package.json': '{}', ...files }, modules)
            const folder = await build(bundler, root, { loader, mode, resolveLoader, ...settings(bundler) })
            const page = await openFolder(t, root, folder)
            assert.deepEqual(page.problems, [])
            await showsText(page, 'p', shows)
            await check?.(page)
          })
        }
      }
    }

    test("hot reload keeps the state under esbuild-loader's default target", async (t) => {
      const app = `<script setup>import { ref } from 'vue'\nconst n = ref(0)</script>
        <template><button @click="n++">count {{ n }}</button></template>`
      const root = project({ 'App.vue': app }, modules)
      const rules = [{ test: /\.js$/, exclude: /node_modules/, loader: 'esbuild-loader', options: { loader: 'js' } }]
      const page = await open(t, await serve(t, bundler, root, { resolveLoader, rules }))
      await page.click('button')
      write(root, { 'App.vue': app.replace('count', 'total') })
      await showsText(page, 'button', 'total 1')
    })
  })
}

// Rspack does not show ts-loader's errors, under either loader.
for (const mode of ['production', 'development']) {
  test(`ts-loader reports a type error in a script, in ${mode}`, async () => {
    const root = project(
      { ...TYPED, 'App.vue': TYPED['App.vue'].replace('let clicks', 'const wrong: string = 1; let clicks') },
      modules,
    )
    const { errors } = await run(BUNDLERS.webpack, root, {
      mode,
      resolveLoader,
      rules: [{ test: /\.ts$/, ...tsLoader }],
    })
    assert.deepEqual(
      errors.map((error) => /TS\d+/.exec(error)?.[0]),
      ['TS2322'],
    )
  })
}
