// Frameworks that bring @vitejs/plugin-vue themselves, switched to Vuelo by the override in this folder's package.json.
import assert from 'node:assert/strict'
import { execSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { before, describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { hasStyle, open, openBuilt, openFolder, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { eventually, project, repository, vue, write } from '../../plugin/support/project.js'

const modules = path.join(import.meta.dirname, 'node_modules')
const skip = parseInt(process.versions.node) < 22 && 'these packages need Node 22 or later'

const COUNTER = `<script setup lang="ts">
import { onMounted, ref } from 'vue'
const hydrated = ref(false)
onMounted(() => (hydrated.value = true))
const { start = 0 } = defineProps<{ start?: number }>()
const n = ref<number>(start)
</script>
<template><button class="counter" :class="{ hydrated }" @click="n++">count {{ n }}</button></template>
<style scoped>button { order: 3 }</style>`

/** Runs a framework's command, and fails unless the native compiler ran in it. */
function run(root, script, ...args) {
  const counter = `import { cacheStats } from '${pathToFileURL(`${repository}/index.js`)}'
    process.on('exit', () => console.log('native compiles:', cacheStats().misses))`
  const flags = ['--import', `data:text/javascript,${encodeURIComponent(counter)}`, path.join(modules, script), ...args]
  const env = { ...process.env, NODE_ENV: 'production', NUXT_TELEMETRY_DISABLED: '1', NO_COLOR: '1' }
  const { status, stdout, stderr } = spawnSync(process.execPath, flags, { cwd: root, env, encoding: 'utf8' })
  const output = stdout + stderr
  assert.equal(status, 0, output)
  assert.match(output, /native compiles: [1-9]/)
  return output
}

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

async function clickCounter(page) {
  await page.locator('.counter.hydrated').waitFor()
  await page.click('.counter')
  await showsText(page, '.counter', 'count 6')
  await hasStyle(page, '.counter', 'order', '3')
}

function nuxtApp(native) {
  const experimental = native ? { compilerComponentResolution: false, templateDiagnostics: false } : {}
  const config = { compatibilityDate: '2026-01-01', buildDir: '.nuxt', experimental, devtools: { enabled: false } }
  const files = {
    'nuxt.config.js': `export default ${JSON.stringify(config)}`,
    'app/app.vue': '<template><NuxtPage /></template>',
    'app/components/ClickCounter.vue': COUNTER,
    'app/pages/index.vue':
      '<template><div><ClickCounter :start="5" /><NuxtLink to="/about">About</NuxtLink></div></template>',
    'app/pages/about.vue': `<script setup lang="ts">definePageMeta({ note: 'from meta' })
      const { data } = await useAsyncData('word', async () => 'fetched')</script>
      <template><h1>{{ data }} {{ $route.meta.note }}</h1></template>`,
  }
  return project(files, modules)
}

describe('frameworks', { skip }, () => {
  before(() => execSync('npm install --ignore-scripts --no-save', { cwd: import.meta.dirname, stdio: 'pipe' }))

  for (const [version, name] of [
    [1, 'vitepress1'],
    [2, 'vitepress'],
  ]) {
    test(`a VitePress ${version} site`, async (t) => {
      const files = {
        'index.md': `# Hello\n\n<script setup>import Counter from './Counter.vue'</script>\n\n<Counter :start="5" />\n\n[Next](./next)`,
        'next.md': `---\ntitle: Second\n---\n# {{ $frontmatter.title }} page\n\n${'Some *static* text.\n\n'.repeat(30)}`,
        'Counter.vue': COUNTER,
      }
      const root = project(files, modules)
      run(root, `${name}/bin/vitepress.js`, 'build')
      const dist = `${root}/.vitepress/dist`
      assert.match(fs.readFileSync(`${dist}/index.html`, 'utf8'), /count 5/)
      const lean = fs.readdirSync(`${dist}/assets`).find((file) => /^next\.md.*lean\.js$/.test(file))
      assert.doesNotMatch(fs.readFileSync(`${dist}/assets/${lean}`, 'utf8'), /Some/)

      const page = await openFolder(t, root, dist)
      await clickCounter(page)
      await page.click('text=Next')
      await page.getByRole('heading', { name: 'Second page' }).waitFor()
      assert.deepEqual(page.problems, [])
    })
  }

  for (const native of [false, true]) {
    test(`a Nuxt app, with ${native ? 'native templates' : 'its default template transforms'}`, async (t) => {
      const root = nuxtApp(native)
      const output = run(root, 'nuxt/bin/nuxt.mjs', 'build')
      assert.equal(output.includes('vue/compiler-sfc compiles the templates'), !native)

      const env = { ...process.env, HOST: '127.0.0.1', PORT: await freePort() }
      const server = spawn(process.execPath, ['.output/server/index.mjs'], { cwd: root, env })
      t.after(() => server.kill())
      const [url] = /http:\S+/.exec(await once(server.stdout, 'data'))
      const html = await (await fetch(url)).text()
      assert.match(html, /<button class="counter" data-v-\w+>count 5</)
      assert.match(html, /<style>[^<]*button\[data-v-\w+\]\{order:3\}/)

      const page = await open(t, url)
      await clickCounter(page)
      await page.click('text=About')
      await showsText(page, 'h1', 'fetched from meta')
      assert.deepEqual(page.problems, [])
    })
  }

  test("hot reload on Nuxt's dev server", async (t) => {
    const root = nuxtApp(false)
    const port = await freePort()
    const flags = [`${modules}/nuxt/bin/nuxt.mjs`, 'dev', '--no-fork', '--host', '127.0.0.1', '--port', port]
    const env = { ...process.env, NODE_ENV: 'development', NUXT_TELEMETRY_DISABLED: '1' }
    const server = spawn(process.execPath, flags, { cwd: root, env, stdio: 'ignore' })
    t.after(() => server.kill())
    const url = `http://127.0.0.1:${port}/`
    await eventually(async () => assert.match(await (await fetch(url)).text(), /count 5/), 120_000)
    const page = await open(t, url)
    await clickCounter(page)
    write(root, {
      'app/components/ClickCounter.vue': COUNTER.replace('count {{', 'clicks {{').replace('order: 3', 'order: 4'),
    })
    await showsText(page, '.counter', 'clicks 6')
    await hasStyle(page, '.counter', 'order', '4')
  })

  for (const astAutoImport of [true, false]) {
    test(`@quasar/vite-plugin, astAutoImport ${astAutoImport}`, async (t) => {
      const { quasar, transformAssetUrls } = await import('@quasar/vite-plugin')
      const files = {
        'main.js': `import { createApp } from 'vue'\nimport { Quasar } from 'quasar'\nimport App from './App.vue'
          createApp(App).use(Quasar).mount('#app')`,
        'App.vue': `<script setup lang="ts">import { ref } from 'vue'\nconst n = ref<number>(0)</script>
          <template><q-btn :label="n" @click="n++" /><p v-ripple>ripple</p></template>`,
      }
      const plugins = [vue({ template: { transformAssetUrls } }), quasar({ astAutoImport, sassVariables: false })]
      const page = await openBuilt(t, project(files, modules), { plugins })
      await page.click('button.q-btn')
      await showsText(page, '.q-btn__content', '1')
      assert.ok(await page.$eval('p', (element) => '__qripple' in element))
    })
  }

  for (const optimizeTranslationDirective of [false, true]) {
    test(`@intlify/unplugin-vue-i18n, optimizeTranslationDirective ${optimizeTranslationDirective}`, async (t) => {
      const { default: i18n } = await import('@intlify/unplugin-vue-i18n/vite')
      const files = {
        'main.js': `import { createApp } from 'vue'\nimport { createI18n } from 'vue-i18n'\nimport App from './App.vue'
          createApp(App).use(createI18n({ legacy: false, locale: 'es' })).mount('#app')`,
        'App.vue': `<script setup lang="ts">import { useI18n } from 'vue-i18n'\nconst { t } = useI18n()\nuseI18n({ useScope: 'global' })</script>
          <template><p>{{ t('hello') }}</p><p>{{ t('yes') }}</p><p v-t="'bye'" /></template>
          <i18n>{ "es": { "hello": "hola" } }</i18n>
          <i18n locale="es" src="./es.json" />
          <i18n global lang="yaml">\nes:\n  bye: adiós\n</i18n>`,
        'es.json': '{ "yes": "sí" }',
      }
      const page = await openBuilt(t, project(files, modules), {
        plugins: [vue(), i18n({ optimizeTranslationDirective })],
      })
      await showsText(page, 'p', ['hola', 'sí', 'adiós'])
    })
  }

  test("hot reload under UnoCSS's vue-scoped mode", async (t) => {
    const { default: uno } = await import('@unocss/vite')
    const plugins = [
      uno({ mode: 'vue-scoped', configFile: false, rules: [[/^order-(\d)$/, ([, order]) => ({ order })]] }),
      vue(),
    ]
    const hot = await hotPage(t, { 'Child.vue': SCRIPT + TEMPLATE.replace('<p>', '<p class="order-1">') }, { plugins })
    await hot.edit('order-1', 'order-2')
    await hasStyle(hot.page, 'p', 'order', '2')
    await hot.keptState()
  })
})
