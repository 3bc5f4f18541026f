// Real component libraries through their own resolvers, against the official plugin with the two unplugins.
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { after, test } from 'node:test'
import official from '@vitejs/plugin-vue'
import AutoImport from 'unplugin-auto-import/vite'
import { AntDesignVueResolver, ElementPlusResolver, NaiveUiResolver } from 'unplugin-vue-components/resolvers'
import Components from 'unplugin-vue-components/vite'
import { hasStyle, open, openFolder, showsText } from '../../plugin/support/browser.js'
import { build, PAGE, serve, vue, write } from '../../plugin/support/project.js'
import { compilerOptions, vueTscOutput } from '../../plugin/support/vue-tsc.js'

const here = import.meta.dirname
if (!fs.existsSync(`${here}/node_modules`)) execSync('npm install --no-audit', { cwd: here, stdio: 'pipe' })
const { VantResolver } = await import('@vant/auto-import-resolver')
const { default: IconsResolver } = await import('unplugin-icons/resolver')
const { default: Icons } = await import('unplugin-icons/vite')

// The app lies in this folder, so that it sees these packages and the project's one copy of Vue.
const root = fs.mkdtempSync(path.join(here, 'app-'))
process.chdir(root)
after(() => (process.chdir(here), fs.rmSync(root, { recursive: true })))

write(root, {
  'index.html': PAGE,
  'main.js': `import App from './App.vue'\ncreateApp(App).use(createPinia()).mount('#app')`,
  'tsconfig.json': JSON.stringify({
    compilerOptions: { ...compilerOptions, types: ['unplugin-icons/types/vue'] },
    vueCompilerOptions: { checkUnknownComponents: true, checkUnknownDirectives: true },
    include: ['*.vue', '*.d.ts'],
  }),
  'stores/total.ts': `export const useTotal = defineStore('total', () => useCounter(5))`,
  'App.vue': `<script setup lang="ts">
const total = useTotal()
const tell = () => (ElMessage('element says'), showToast({ message: 'vant says', duration: 0 }))
</script>
<template>
  <el-button type="primary" @click="tell">element {{ total.count }}</el-button>
  <n-button @click="total.inc()">naive</n-button>
  <van-button type="primary">vant</van-button>
  <a-button>ant</a-button>
  <i-mdi-home />
  <p v-loading="true">busy</p>
</template>
<style>.el-button { padding: 1px }</style>`,
})

const presets = ['vue', 'pinia', '@vueuse/core']
const imports = () => ({ dirs: ['stores'], resolvers: [ElementPlusResolver(), VantResolver()] })
const components = () => ({
  resolvers: [
    ElementPlusResolver(),
    NaiveUiResolver(),
    VantResolver(),
    AntDesignVueResolver({ importStyle: false }),
    IconsResolver(),
  ],
})
const ours = () => [
  vue({ imports: { ...imports(), presets, dts: true }, components: { ...components(), dts: true } }),
  Icons({ compiler: 'vue3' }),
]

async function use(page) {
  await page.click('.n-button', { timeout: 120_000 })
  await showsText(page, 'button', ['element 6', 'naive', 'vant', 'ant'])
  await page.dispatchEvent('.el-button', 'click')
  await showsText(page, '.el-message, .van-toast', ['element says', 'vant says'])
  await hasStyle(page, '.el-button', 'padding-left', '1px')
  await hasStyle(page, '.el-message', 'position', 'fixed')
  await hasStyle(page, '.van-button', 'height', '44px')
  assert.equal(await page.locator('#app > svg, p > .el-loading-mask, button.ant-btn').count(), 3)
  assert.deepEqual(page.problems, [])
}

test('a build works, with the styles and the names that the unplugins give', async (t) => {
  const unplugins = [
    AutoImport({ ...imports(), imports: presets, dts: 'theirs.txt' }),
    Components({ ...components(), dts: false }),
  ]
  const vite = await import('vite')
  const reference = { root, configFile: false, logLevel: 'silent', build: { minify: false, write: false } }
  const { output } = await vite.build({
    ...reference,
    plugins: [official(), ...unplugins, Icons({ compiler: 'vue3' })],
  })
  const { css } = await build(root, { plugins: ours() })
  const rules = (text) =>
    text
      .split('}')
      .map((rule) => rule.trim())
      .sort()
  assert.deepEqual(rules(css), rules(output.find(({ fileName }) => fileName.endsWith('.css')).source))
  const names = (file) =>
    fs
      .readFileSync(file, 'utf8')
      .match(/(?<=^ {2}const )\w+/gm)
      .sort()
  assert.deepEqual(names('auto-imports.d.ts'), names('theirs.txt'))
  await use(await openFolder(t, root))
})

test('vue-tsc knows the resolved components, directives and functions', () => {
  write(root, {
    'Wrong.vue': '<script setup lang="ts">ElMessage.shout()</script>\n<template><el-button size="vast" /></template>',
  })
  const stdout = vueTscOutput(root)
  assert.deepEqual(stdout.match(/^\S+\(\d+/gm), ['Wrong.vue(1', 'Wrong.vue(2'], stdout)
})

test('the dev server works', async (t) => {
  const styles = ['base', 'button', 'loading', 'message'].map((name) => `element-plus/es/components/${name}/style/css`)
  const include = ['element-plus/es', 'naive-ui', 'vant/es', 'ant-design-vue/es', ...styles]
  const optimizeDeps = { noDiscovery: true, include }
  await use(await open(t, (await serve(t, root, { plugins: ours(), optimizeDeps })).url))
})
