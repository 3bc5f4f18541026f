// Frameworks that bring @vitejs/plugin-vue themselves, or add transforms to it.
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { before, describe, test } from 'node:test'
import { build as bundle } from 'vite'
import { hasStyle, open, openBuilt, openFolder, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { manifest, shell } from '../../plugin/support/install.js'
import {
  emptyFolder,
  eventually,
  project,
  recordingLogger,
  repository,
  vue,
  write,
} from '../../plugin/support/project.js'
import { installFrameworks, modules, needsNewerNode } from './install.js'

const skip = needsNewerNode && 'these packages need Node 22 or later'

const COUNTER = `<script setup lang="ts">
import { onMounted, ref } from 'vue'
const hydrated = ref(false)
onMounted(() => (hydrated.value = true))
const { start = 0 } = defineProps<{ start?: number }>()
const n = ref<number>(start)
</script>
<template><button class="counter" :class="{ hydrated }" @click="n++">count {{ n }}</button></template>
<style scoped>button { order: 3 }</style>`

const SWAPPING = `import swap from 'vuelo/swap'\nexport default { vite: { plugins: [swap()] } }`

/** Runs a framework's command, and gives what it printed. */
function run(root, script, ...args) {
  const quiet = { NUXT_TELEMETRY_DISABLED: '1', ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' }
  const options = {
    cwd: root,
    env: { ...process.env, ...quiet, NODE_ENV: 'production', VUELO_DEBUG: '1' },
    encoding: 'utf8',
  }
  const { status, stdout, stderr } = spawnSync(process.execPath, [path.join(modules, script), ...args], options)
  assert.equal(status, 0, stdout + stderr)
  return stdout + stderr
}

function assertNative(output) {
  assert.equal(output.match(/Vuelo \S+ compiles the Vue components/g)?.length, 1, output)
  assert.match(output, /Vuelo: [1-9]\d* compiled natively, 0 handed over/)
}

/** A logger, and a check that it was told of no template that went to Vue's compiler. */
function watchingForHandOvers(t) {
  const customLogger = recordingLogger()
  t.after(() => assert.doesNotMatch(customLogger.messages.join(), /compiler-sfc/))
  return customLogger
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

function nuxtConfig(nuxtModules, experimental = {}) {
  const fixed = { compatibilityDate: '2026-01-01', buildDir: '.nuxt', buildId: 'one', devtools: { enabled: false } }
  return { 'nuxt.config.js': `export default ${JSON.stringify({ ...fixed, modules: nuxtModules, experimental })}` }
}

const NUXT_APP = {
  ...nuxtConfig(['vuelo/nuxt']),
  'app/app.vue': '<template><NuxtPage /></template>',
  // The official plugin gives a TypeScript script a module of its own, which shows in the chunks.
  'app/components/ClickCounter.vue': COUNTER.replace(' lang="ts"', '')
    .replace('<{ start?: number }>()', "(['start'])")
    .replace('<number>', ''),
  'app/components/Late.vue': `<script setup>const text = ref('asleep'); onMounted(() => (text.value = 'awake'))</script>
    <template><p class="late">{{ text }}</p></template>`,
  'app/components/Chart.client.vue': '<template><p class="chart">in the browser <slot /></p></template>',
  'app/components/Secret.vue': '<template><i>never on the server</i></template>',
  'app/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" />',
  'app/pages/index.vue': `<template><div>
    <ClickCounter :start="5" /><img src="../dot.svg" /><NuxtLink to="/about">About</NuxtLink><NuxtLink to="/nowhere" no-prefetch external>Out</NuxtLink>
    <LazyLate v-if="true" hydrate-on-interaction="click" /><Chart>too</Chart>
    <ClientOnly><Secret /><template #fallback><b>waiting</b></template></ClientOnly>
  </div></template>`,
  'app/pages/about.vue': `<script setup>definePageMeta({ note: 'from meta' })
    const { data } = await useAsyncData('word', async () => 'fetched')</script>
    <template><h1>{{ data }} {{ $route.meta.note }}</h1></template>`,
  'app/pages/broken.vue': '<template>\n<NuxtLink to="/missing">Gone</NuxtLink></template>',
}

/** Builds a Nuxt app and serves it. Gives the log, the home page and the client's files. */
async function nuxtBuild(t, root) {
  const log = run(root, 'nuxt/bin/nuxt.mjs', 'build')
  const env = { ...process.env, HOST: '127.0.0.1', PORT: await freePort() }
  const server = spawn(process.execPath, ['.output/server/index.mjs'], { cwd: root, env })
  t.after(() => server.kill())
  const [url] = /http:\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }))
  const html = await (await fetch(url)).text()
  const folder = `${root}/.output/public/_nuxt`
  const names = fs.readdirSync(folder).filter((name) => /\.(js|css)$/.test(name))
  return {
    log,
    url,
    html,
    chunks: Object.fromEntries(names.map((name) => [name, fs.readFileSync(`${folder}/${name}`, 'utf8')])),
  }
}

describe('frameworks', { skip }, () => {
  before(installFrameworks)

  for (const [version, name] of [
    [1, 'vitepress1'],
    [2, 'vitepress'],
  ]) {
    test(`a VitePress ${version} site`, async (t) => {
      const files = {
        'index.md': `# Hello\n\n<script setup>import Counter from './Counter.vue'</script>\n\n<Counter :start="5" />\n\n[Next](./next)`,
        'next.md': `---\ntitle: Second\n---\n# {{ $frontmatter.title }} page\n\n${'Some *static* text.\n\n'.repeat(30)}`,
        'Counter.vue': COUNTER,
        '.vitepress/config.js': SWAPPING,
      }
      const root = project(files, modules)
      assertNative(run(root, `${name}/bin/vitepress.js`, 'build'))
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

  test('an Astro site', async (t) => {
    const files = {
      'astro.config.js': `import vue from '@astrojs/vue'\n${SWAPPING.replace('{ vite', '{ integrations: [vue()], vite')}`,
      // Astro bundles its integrations only if they are listed.
      'package.json': JSON.stringify({ type: 'module', dependencies: { astro: '*', '@astrojs/vue': '*', vue: '*' } }),
      'src/Counter.vue': COUNTER,
      'src/pages/index.astro': `---\nimport Counter from '../Counter.vue'\n---\n<html><head></head><body><Counter start={5} client:load /></body></html>`,
    }
    const root = project(files, modules)
    assertNative(run(root, 'astro/bin/astro.mjs', 'build'))
    assert.match(fs.readFileSync(`${root}/dist/index.html`, 'utf8'), /count 5/)
    await clickCounter(await openFolder(t, root))
  })

  test("a Nuxt app has the official plugin's HTML, chunks and warnings", async (t) => {
    const root = project({ ...NUXT_APP, ...nuxtConfig([]) }, modules)
    const official = await nuxtBuild(t, root)
    assert.doesNotMatch(official.log, /Vuelo/)
    write(root, nuxtConfig(['vuelo/nuxt']))
    const { log, url, html, chunks } = await nuxtBuild(t, root)
    assertNative(log)
    for (const text of [official.log, log]) assert.match(text, /broken\.vue:2:11/)
    assert.equal(html, official.html)
    assert.deepEqual(chunks, official.chunks)
    assert.match(html, /<button class="counter" data-v-\w+>count 5<.*asleep.*waiting/)
    assert.match(html, /<style>[^<]*button\[data-v-\w+\]\{order:3\}/)
    assert.doesNotMatch(html, /never on the server|in the browser/)

    const page = await open(t, url)
    await clickCounter(page)
    await showsText(page, '.chart', 'in the browser too')
    await showsText(page, 'i', 'never on the server')
    await showsText(page, '.late', 'asleep')
    await page.click('.late')
    await showsText(page, '.late', 'awake')
    await page.click('text=About')
    await showsText(page, 'h1', 'fetched from meta')
    assert.deepEqual(page.problems, [])
  })

  test("Nuxt's auto-imported types give props, with no tsconfig", async (t) => {
    const files = {
      ...nuxtConfig(['vuelo/nuxt']),
      'app/utils/badge.ts': 'export interface BadgeProps { label: string, round?: boolean }',
      'app/components/Badge.vue': `<script setup lang="ts">defineProps<BadgeProps>()</script>
        <template><b>{{ label }} {{ round }}</b></template>`,
      'app/app.vue': '<template><Badge label="new" round /></template>',
    }
    assert.match((await nuxtBuild(t, project(files, modules))).html, /<b>new true<\/b>/)
  })

  for (const viteEnvironmentApi of [false, true]) {
    test(`hot reload on Nuxt's dev server, viteEnvironmentApi ${viteEnvironmentApi}`, async (t) => {
      const counter = 'app/components/ClickCounter.vue'
      const root = project(
        { ...NUXT_APP, ...nuxtConfig(['vuelo/nuxt'], { viteEnvironmentApi }), [counter]: COUNTER },
        modules,
      )
      const port = await freePort()
      const flags = [`${modules}/nuxt/bin/nuxt.mjs`, 'dev', '--no-fork', '--host', '127.0.0.1', '--port', port]
      const env = {
        ...process.env,
        NODE_ENV: 'development',
        NUXT_TELEMETRY_DISABLED: '1',
        NO_COLOR: '1',
        VUELO_DEBUG: '1',
      }
      const server = spawn(process.execPath, flags, { cwd: root, env })
      t.after(() => server.kill())
      let log = ''
      for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text))
      const url = `http://127.0.0.1:${port}/`
      await eventually(async () => assert.match(await (await fetch(url)).text(), /count 5/), 240_000)
      const page = await open(t, url)
      await clickCounter(page)
      write(root, { [counter]: COUNTER.replace('count {{', 'clicks {{').replace('order: 3', 'order: 4') })
      await showsText(page, '.counter', 'clicks 6')
      await hasStyle(page, '.counter', 'order', '4')
      await eventually(() => assertNative(log))
    })
  }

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
      const page = await openBuilt(t, project(files, modules), { plugins, customLogger: watchingForHandOvers(t) })
      await page.click('button.q-btn')
      await showsText(page, '.q-btn__content', '1')
      assert.ok(await page.$eval('p', (element) => '__qripple' in element))
    })
  }

  test("a Quasar app has the official plugin's chunks and HTML", async (t) => {
    const { quasar, transformAssetUrls } = await import('@quasar/vite-plugin')
    const { default: official } = await import('@vitejs/plugin-vue')
    const root = project(
      {
        'main.js': `import { createApp } from 'vue'\nimport { Quasar } from 'quasar'\nimport App from './App.vue'
          createApp(App).use(Quasar).mount('#app')`,
        'App.vue': `<script setup>import { defineAsyncComponent } from 'vue'
          const Panel = defineAsyncComponent(() => import('./Panel.vue'))</script>
          <template><q-card><q-btn v-for="n in 2" :key="n" :label="n" /><Panel /></q-card></template>`,
        'Panel.vue':
          '<template><q-item v-ripple clickable><q-avatar><img src="./dot.svg" /></q-avatar></q-item></template>',
        'dot.svg': NUXT_APP['app/dot.svg'],
      },
      modules,
    )
    const sides = []
    for (const plugin of [official, vue]) {
      process.env.NODE_ENV = 'production'
      const plugins = [plugin({ template: { transformAssetUrls } }), quasar({ sassVariables: false })]
      const { output } = await bundle({
        root,
        configFile: false,
        logLevel: 'warn',
        plugins,
        customLogger: watchingForHandOvers(t),
      })
      const page = await openFolder(t, root)
      await page.locator('.q-item img').waitFor()
      sides.push({
        files: output.map((file) => [file.fileName, file.code ?? file.source]),
        html: await page.innerHTML('#app'),
      })
    }
    assert.deepEqual(sides[1], sides[0])
  })

  test("Vue Macros' shortVmodel", async (t) => {
    const { transformShortVmodel } = await import('@vue-macros/short-vmodel/api')
    const nodeTransforms = ['$', '::'].map((prefix) => transformShortVmodel({ prefix }))
    const files = {
      'App.vue': `<script setup>import { reactive, ref } from 'vue'\nimport Field from './Field.vue'
        const word = ref('a'), form = reactive({ text: 'b' })</script>
        <template><input id="one" $="word" /><Field ::text="form.text" /><p>{{ word }} {{ form.text }}</p></template>`,
      'Field.vue': `<script setup>const text = defineModel('text')</script><template><input id="two" ::="text" /></template>`,
    }
    const plugins = [vue({ template: { compilerOptions: { nodeTransforms } } })]
    const page = await openBuilt(t, project(files, modules), { plugins, customLogger: watchingForHandOvers(t) })
    await page.fill('#one', 'x')
    await page.fill('#two', 'y')
    await showsText(page, 'p', 'x y')
  })

  describe('the package override', () => {
    const NAME = '@vitejs/plugin-vue'
    const packed = (folder) => {
      const destination = emptyFolder()
      shell(`npm pack --ignore-scripts --pack-destination "${destination}"`, folder)
      return `file:${destination}/${fs.readdirSync(destination)[0]}`
    }
    let [tarball, dependencies] = []
    before(() => {
      const framework = emptyFolder()
      write(framework, {
        'package.json': JSON.stringify({
          name: 'framework',
          version: '1.0.0',
          type: 'module',
          dependencies: { [NAME]: '^6.0.0' },
        }),
        'index.js': `export const isVuelo = 'compile' in (await import('${NAME}'))`,
      })
      dependencies = { framework: packed(framework) }
      // Some versions of npm run `prepare` in spite of `--ignore-scripts`, which would build the addon again.
      const copy = emptyFolder()
      for (const name of manifest.files.filter((name) => fs.existsSync(`${repository}/${name}`))) {
        fs.cpSync(`${repository}/${name}`, `${copy}/${name}`, { recursive: true, dereference: true })
      }
      write(copy, { 'package.json': JSON.stringify({ ...manifest, scripts: {} }) })
      tarball = packed(copy)
    })
    const pnpm = (folder, script) => ({ command: `node "${folder}/pnpm/bin/${script}" install`, yaml: true })
    for (const [manager, { command, yaml, fields }] of Object.entries({
      npm: {
        command: 'npm install --no-audit',
        fields: () => ({ devDependencies: { [NAME]: tarball }, overrides: { [NAME]: `$${NAME}` } }),
      },
      'pnpm 10': pnpm(`${repository}/node_modules`, 'pnpm.cjs'),
      'pnpm 11': pnpm(modules, 'pnpm.mjs'),
      Yarn: {
        command: `node "${repository}/node_modules/@yarnpkg/cli-dist/bin/yarn.js" install`,
        fields: () => ({ resolutions: { [NAME]: tarball } }),
      },
    })) {
      test(manager, () => {
        const root = emptyFolder()
        write(root, { 'package.json': JSON.stringify({ private: true, dependencies, ...fields?.() }) })
        if (yaml) write(root, { 'pnpm-workspace.yaml': `overrides:\n  '${NAME}': ${tarball}\n` })
        const registry = shell('npm config get registry', root).trim()
        const yarn = {
          YARN_NPM_REGISTRY_SERVER: registry,
          YARN_NODE_LINKER: 'node-modules',
          YARN_ENABLE_IMMUTABLE_INSTALLS: '0',
        }
        shell(command, root, yarn)
        assert.equal(shell(`node -e "import('framework').then((it) => console.log(it.isVuelo))"`, root).trim(), 'true')
      })
    }
  })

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
        customLogger: watchingForHandOvers(t),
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
