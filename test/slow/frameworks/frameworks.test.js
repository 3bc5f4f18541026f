// Frameworks that bring @vitejs/plugin-vue themselves, or add transforms to it.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { before, describe, test } from 'node:test'
import { build as bundle } from 'vite'
import { hasStyle, openBuilt, openFolder, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { manifest, shell } from '../../plugin/support/install.js'
import { emptyFolder, project, recordingLogger, repository, vue, write } from '../../plugin/support/project.js'
import { sample } from '../../plugin/support/samples.js'
import { installFrameworks, modules, needsNewerNode } from './install.js'
import { nuxtTests } from './nuxt.js'
import { assertNative, clickCounter, COUNTER, DOT, run } from './support.js'

const skip = needsNewerNode && 'these packages need Node 22 or later'

const SWAPPING = sample('.vitepress/config.js')

/** A logger, and a check that it was told of no template that went to Vue's compiler. */
function watchingForHandOvers(t) {
  const customLogger = recordingLogger()
  t.after(() => assert.doesNotMatch(customLogger.messages.join(), /compiler-sfc/))
  return customLogger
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
      assertNative(run(root, `${modules}/${name}/bin/vitepress.js`, 'build'))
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
    assertNative(run(root, `${modules}/astro/bin/astro.mjs`, 'build'))
    assert.match(fs.readFileSync(`${root}/dist/index.html`, 'utf8'), /count 5/)
    await clickCounter(await openFolder(t, root))
  })

  describe('Nuxt 4', () => nuxtTests(modules))
  describe('Nuxt 4 with compatibilityVersion 5', () =>
    nuxtTests(modules, { compatibilityVersion: 5, apis: [undefined] }))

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
        'dot.svg': DOT,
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
