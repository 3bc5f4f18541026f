// Vite and other plugins find some expressions by their text, in code that a printer has usually tidied for them.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import replace from '@rollup/plugin-replace'
import official from '@vitejs/plugin-vue'
import * as vite8 from 'vite'
import * as vite5 from 'vite5'
import * as vite6 from 'vite6'
import * as vite7 from 'vite7'
import { hasStyle, open, openFolder, showsText } from '../../plugin/support/browser.js'
import { project, serve, vue } from '../../plugin/support/project.js'

const APP = `<script setup lang="ts">
const text = (url: URL) => fetch(url).then((response) => response.text())
const reply = (worker: Worker) => new Promise((resolve) => (worker.onmessage = worker.onerror = ({ data }) => resolve(data)))
const page = 'a'
window.result = Promise.all([
  (<any>import.meta)
    .env! // a comment
    .VITE_NAME,
  Object.keys((import.meta as any).glob<{ default: string }>(('./pages/*.js') as string)),
  text(new (URL as any)(('./a.txt' satisfies string), (import.meta as any)
    .url)),
  reply(new
    Worker(
      (new URL(
        './worker.js',
        import.meta.url!,
      ) as URL),
      { type: ('module' as const) },
    )),
  import((\`./pages/\${page}.js\`) as string).then((module) => module.default),
  (BUILD as any)
    .id,
  (process as any).env!.REPLACED,
  typeof(SIDE as any),
])
</script>
<template><p /></template>`

const EXPECTED = ['hello', ['./pages/a.js'], 'the asset', 'from a', 'from a', 7, 'replaced', 'client']

const FILES = {
  '.env': 'VITE_NAME=hello\nVITE_COLOR=blue',
  'a.txt': 'the asset',
  'pages/a.js': `export default 'from a'`,
  'worker.js': `import a from './pages/a.js'\npostMessage(a)`,
}

const config = (plugin) => ({
  define: { 'BUILD.id': '7' },
  plugins: [
    plugin(),
    replace({ preventAssignment: true, values: { 'process.env.REPLACED': '"replaced"', 'typeof SIDE': '"client"' } }),
  ],
})

async function built(t, root, plugin, vite) {
  process.env.NODE_ENV = 'production'
  await vite.build({ root, configFile: false, logLevel: 'silent', build: { minify: false }, ...config(plugin) })
  return openFolder(t, root)
}

for (const [version, vite] of Object.entries({ 5: vite5, 6: vite6, 7: vite7, 8: vite8 })) {
  test(`Vite ${version} finds names across casts and line breaks, as it does after the official plugin`, async (t) => {
    // Left unmounted, the app needs no Vue to be bundled.
    const root = project({
      ...FILES,
      'App.vue': APP,
      'main.js': `import App from './App.vue'\nApp.setup({}, { expose() {} })`,
    })
    for (const plugin of [official, vue]) {
      const page = await built(t, root, plugin, vite)
      assert.deepEqual(await page.evaluate('window.result'), EXPECTED, plugin === vue ? 'Vuelo' : 'official')
    }
  })
}

test('the dev server finds them too, in templates and styles as well, and sees that a module accepts updates', async (t) => {
  const root = project({
    ...FILES,
    'App.vue': APP.replace('<p />', '<Env />').replace('const page', `import Env from './Env.vue'\nconst page`),
    'Env.vue': `<script setup lang="ts">
      (import.meta as any).hot!
        .accept(('./pages/a.js') as string, () => {})
      </script>
      <template><p>{{ (import.meta as any)
        .env.VITE_NAME }}</p></template>
      <style>p { color: v-bind('(import.meta as any).env.VITE_COLOR') }</style>`,
  })
  const server = await serve(t, root, config(vue))
  const page = await open(t, server.url)
  await showsText(page, 'p', 'hello')
  await hasStyle(page, 'p', 'color', 'rgb(0, 0, 255)')
  assert.deepEqual(await page.evaluate('window.result'), EXPECTED)
  const { acceptedHmrDeps } = await server.moduleGraph.getModuleByUrl('/Env.vue')
  assert.deepEqual(
    [...acceptedHmrDeps].map(({ url }) => url),
    ['/pages/a.js'],
  )
})
