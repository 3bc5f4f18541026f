// From an empty cache, Vite bundles once what auto-imports reach, and the page loads once.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import vueJsx from '@vitejs/plugin-vue-jsx'
import { createServer } from 'vite'
import VueRouter from 'vue-router/vite'
import { pluginAround } from '../../../plugin/index.js'
import { Requests } from '../../../plugin/rollup/requests.js'
import { open, showsText } from '../../plugin/support/browser.js'
import { emptyFolder, eventually, PAGE, project, repository, serve, vue, write } from '../../plugin/support/project.js'

const showsMessageOf = (worker, imports = '') => `<script setup>${imports}
  const text = ref(), worker = ${worker}
  worker.onmessage = ({ data }) => (text.value = data)</script><template><b>{{ text }}</b></template>`

/** Makes a component of a file in which indented lines are samples of code. */
const markdown = {
  name: 'markdown',
  enforce: 'pre',
  transform(text, id) {
    if (!id.endsWith('.md')) return
    const [script, prose] = text.split('\n---\n')
    const html = prose.replace(/^ {4}(.*)/gm, (_, sample) => `<pre>${sample.replaceAll('<', '&lt;')}</pre>`)
    return `<script setup lang="ts">${script}</script><template>${html}</template>`
  },
}

const layouts = {
  name: 'layouts',
  resolveId: (id) => (id === 'virtual:layouts' ? `\0${id}` : undefined),
  load: (id) =>
    id === '\0virtual:layouts' ? "export default import.meta.glob(['/layouts/*.vue', '!**/_*'])" : undefined,
}

const PAGES = {
  'resolved.vue': '<template><kit-button v-kit-tip /></template>',
  'component.vue': '<template><Outer /></template>',
  'composable.vue':
    '<script setup lang="ts">const text: string = useOuter()</script><template><b>{{ text }}</b></template>',
  'template.vue': '<template><b>{{ fromPreset }}</b></template>',
  'pug.vue': '<template lang="pug">kit-indented</template>',
  'file.vue': '<template src="./file.html" />',
  'jsx.tsx': 'export default () => <kit-jsx />',
  'look-up.vue': `<script>export default { render: () => h(resolveComponent('KitFound')) }</script>`,
  'layout.vue': `<script setup>import layouts from 'virtual:layouts'
    const Layout = defineAsyncComponent(Object.values(layouts)[0])</script><template><Layout /></template>`,
  'markdown.vue': '<template><Prose /></template>',
  'computed.vue': `<script setup>const name = 'one'
    const Part = defineAsyncComponent(() => import(\`../parts/\${name}.vue\`))</script><template><Part /></template>`,
  'aliased.vue': `<script setup>const name = 'one'
    const Part = defineAsyncComponent(() => import(\`@/views/\${name}/index.vue\`))</script><template><Part /></template>`,
  'worker-url.vue': showsMessageOf("new Worker(new URL('../workers/url.js', import.meta.url), { type: 'module' })"),
  'worker-query.vue': showsMessageOf('new Own()', "import Own from '../workers/query.ts?worker'"),
}
const FILES = {
  ...Object.fromEntries(Object.entries(PAGES).map(([name, text]) => [`pages/${name}`, text])),
  'index.html': `${PAGE}<script type="module">window.text = fromPage</script>`,
  'pages/file.html': '<kit-html />',
  'pages/broken.js': 'export default () => notInstalled',
  'routes.js': "export const routes = shallowReactive(import.meta.glob('./pages/*.{vue,tsx,js}'))",
  'App.vue': `<script setup>import { routes } from './routes.js'
    const page = shallowRef()
    window.visit = async (name) => void (page.value = (await routes['./pages/' + name]()).default)
    </script><template><component :is="page" v-if="page" /><b v-else>home</b></template>`,
  'src/components/Outer.vue': '<template><Inner /></template>',
  'src/components/Inner.vue':
    "<script setup>import text from 'in-component'</script><template><b>{{ text }}</b></template>",
  'src/components/Unused.vue': "<script setup>import 'unused'</script><template><kit-unused /></template>",
  'src/components/Prose.md': [
    "import text from 'in-markdown'\nimport type { Shape } from 'unused'\nimport { title } from '../../note.md'",
    "<kit-prose :title='[text, title]' />\n    import 'unused'\n    <kit-unused />",
  ].join('\n---\n'),
  'note.md': "import 'in-note'</script><script lang='ts'>export const title = 1\n---\nA note",
  'layouts/wide.vue': '<template><kit-layout /></template>',
  'layouts/_draft.vue': '<template><kit-unused /></template>',
  'pages/unvisited.vue': `<script setup>
    // import(\`../old/\${name}.js\`)
    const texts = import.meta.glob('../old/*.js', { query: '?raw' })
    </script><template><Unparsable /><Lacking /></template>`,
  'old/a.js': "import 'unused'",
  'src/components/Unparsable.vue': '<script setup>const = 1</script>',
  'src/components/Lacking.vue': "<script setup>import 'not-installed'\nimport '@/Gone.vue'</script>",
  'parts/one.vue': '<template><kit-part /></template>',
  'parts/other.js': "import 'unused'",
  'src/views/one/index.vue': '<template><kit-view /></template>',
  'workers/url.js': 'postMessage(fromWorker)',
  'workers/query.ts': "import text from 'in-worker-query'\npostMessage(text)",
  'use/outer.ts': 'export const useOuter = () => useInner()',
  'use/inner.js': "import text from 'in-composable'\nexport const useInner = () => text",
  'use/unused.js': "export { default as neverUsed } from 'unused'",
}
const REACHED = [
  'button',
  'button-style',
  'found',
  'html',
  'in-component',
  'in-composable',
  'in-markdown',
  'in-note',
  'in-page',
  'in-worker-query',
  'in-worker-url',
  'indented',
  'jsx',
  'layout',
  'part',
  'preset',
  'prose',
  'tip',
  'view',
]

/** Each package exports its name, and those of the kit a component that shows it. */
function application() {
  const modules = `${emptyFolder()}/node_modules`
  for (const name of [...REACHED, 'unused', 'listed']) {
    const exported = /^(in-|preset)/.test(name) ? `'${name}'` : `() => h('b', '${name}')`
    write(modules, {
      [`${name}/package.json`]: `{ "name": "${name}", "type": "module", "main": "index.js" }`,
      [`${name}/index.js`]: `import { h } from 'vue'\nexport default ${exported}`,
    })
  }
  for (const name of ['vue', 'pug'])
    fs.symlinkSync(`${repository}/node_modules/${name}`, `${modules}/${name}`, 'junction')
  return project(FILES, modules)
}

function config(root) {
  const fromKit = (name) => name.startsWith('Kit') && name.slice(3).toLowerCase()
  const resolvers = [
    (name) => name === 'KitButton' && { from: 'button', sideEffects: 'button-style' },
    fromKit,
    { type: 'directive', resolve: fromKit },
  ]
  const presets = [
    'vue',
    {
      preset: [['default', 'fromPreset']],
      'in-page': [['default', 'fromPage']],
      'in-worker-url': [['default', 'fromWorker']],
      unused: ['other'],
      missing: ['notInstalled'],
    },
  ]
  const components = { resolvers, extensions: ['vue', 'md'], include: /\.(vue|tsx|md)$/, dts: true }
  return {
    plugins: [
      markdown,
      layouts,
      vue({ include: /\.(vue|md)$/, components, imports: { presets, dirs: 'use', dts: true } }),
      vueJsx(),
    ],
    resolve: { alias: { '@': `${root}/src` } },
    optimizeDeps: { include: ['listed'] },
  }
}

const metadataOf = (root) => JSON.parse(fs.readFileSync(`${root}/.cache/deps/_metadata.json`, 'utf8'))
const declared = (root) => fs.readFileSync(`${root}/components.d.ts`, 'utf8').match(/(?<=^ {4})v?Kit\w+/gm)

for (const version of ['vite', 'vite7', 'vite6', 'vite5']) {
  test(`${version}: one bundling run and one page load, through lazy routes`, async (t) => {
    const [root, vite] = [application(), await import(version)]
    const server = await serve(t, root, config(root), vite)
    const page = await open(t, server.url)
    await showsText(page, 'b', 'home')
    const first = await eventually(() => metadataOf(root))
    assert.deepEqual(Object.keys(first.optimized).sort(), [...REACHED, 'listed', 'vue'].sort())
    const tags = 'Button Found Html Indented Jsx Layout Part Prose Unused View'.split(' ').map((name) => `Kit${name}`)
    await eventually(() => assert.deepEqual(declared(root), [...tags, 'vKitTip']))

    await page.evaluate(() => (window.neverReloaded = true))
    const texts = ['button', 'in-component', 'in-composable', 'preset', 'indented', 'html', 'jsx']
    texts.push('found', 'layout', 'prose', 'part', 'view', 'in-worker-url', 'in-worker-query')
    for (const [index, name] of Object.keys(PAGES).entries()) {
      await page.evaluate((route) => window.visit(route), name)
      await showsText(page, 'b', texts[index])
    }
    assert.equal(await page.evaluate(() => window.neverReloaded), true)
    write(root, { 'use/added.js': 'export const added = 1' })
    await eventually(() => assert.match(fs.readFileSync(`${root}/auto-imports.d.ts`, 'utf8'), /added/))
    await sleep(300)
    await page.close()
    await server.close()

    // A new file leaves the cache as it is.
    write(root, { 'src/components/Added.vue': '<template>added</template>' })
    const written = fs.statSync(`${root}/.cache/deps/_metadata.json`).mtimeMs
    await (await serve(t, root, config(root), vite)).transformRequest('/App.vue')
    assert.deepEqual([metadataOf(root), fs.statSync(`${root}/.cache/deps/_metadata.json`).mtimeMs], [first, written])
  })
}

test("the scan follows a file-based router's pages, on the compiler's threads too", async (t) => {
  const root = project({
    'main.js': "import { routes } from 'vue-router/auto-routes'\ndocument.body.innerHTML = `<b>${routes.length}</b>`",
    'src/pages/lazy.vue': '<template><Hash /></template>',
  })
  const requests = new Requests({ components: { resolvers: [() => 'hash-sum'] } })
  requests.project.usesThreads = true
  const server = await serve(t, root, {
    plugins: [VueRouter({ root, dts: false }), pluginAround(requests)],
    optimizeDeps: {},
  })
  await showsText(await open(t, server.url), 'b', '1')
  await eventually(() => assert.ok(metadataOf(root).optimized['hash-sum']))
})

for (const middlewareMode of [false, true]) {
  test(`declarations that are missing are completed with no scan, ${middlewareMode ? 'in middleware mode' : 'on a server'}`, async (t) => {
    const root = application()
    const own = { configFile: false, root, logLevel: 'silent', optimizeDeps: { noDiscovery: true } }
    const address = { middlewareMode, ws: false, host: '127.0.0.1', port: 0 }
    const server = await createServer({ ...config(root), ...own, server: address })
    t.after(() => server.close())
    if (!middlewareMode) await server.listen()
    await eventually(() =>
      assert.ok(['KitButton', 'KitIndented', 'KitProse', 'vKitTip'].every((name) => declared(root)?.includes(name))),
    )
  })
}

test('two Vuelo plugins each read their own components, and leave the others to Vite', async (t) => {
  const root = project({
    'App.vue': `<script setup>window.later = () => [import('./a.one.vue'), import('./b.vue')]</script><template><b>home</b></template>`,
    'a.one.vue': '<template><Any /></template>',
    'b.vue': "<script setup>import 'scule'</script><template><Any /></template>",
  })
  const resolving = (from) => ({ components: { resolvers: [() => from] } })
  const plugins = [
    vue({ ...resolving('hash-sum'), include: /\.one\.vue$/ }),
    vue({ ...resolving('picomatch'), exclude: /\.one\.vue$/ }),
  ]
  await showsText(await open(t, (await serve(t, root, { plugins, optimizeDeps: {} })).url), 'b', 'home')
  const { optimized } = await eventually(() => metadataOf(root))
  assert.deepEqual(Object.keys(optimized).sort(), ['hash-sum', 'picomatch', 'scule', 'vue'])
})
