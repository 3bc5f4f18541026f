// Each option, checked by what the built app does.
import assert from 'node:assert/strict'
import crypto from 'node:crypto'
import { describe, test } from 'node:test'
import * as vueCompiler from 'vue/compiler-sfc'
import * as vite7 from 'vite7'
import { build, project, recordingLogger, renderBuilt, serve, vue, write } from './support/project.js'

const render = (source, options, files) =>
  renderBuilt(project({ 'App.vue': source, ...files }), { plugins: [vue(options)] })
const withTemplate = (compilerOptions) => ({ template: { compilerOptions } })

/** The client code of `App.vue`, with every import left out of the bundle. */
async function compiled(source, options, config, vite) {
  const rollupOptions = {
    input: 'App.vue',
    external: [/^vue$/, /\.png$/, /^elsewhere$/],
    preserveEntrySignatures: 'strict',
  }
  const root = project({ 'App.vue': source })
  return build(root, { plugins: [vue(options)], ...config, build: { rollupOptions } }, vite)
}

describe('template options', () => {
  test('delimiters, whitespace and comments', async () => {
    const source = '<template><p>[[ 1 + 1 ]]   {{ a }}<!--note--></p></template>'
    assert.equal(await render(source, withTemplate({ delimiters: ['[[', ']]'] })), '<p>2 {{ a }}</p>')
    const kept = withTemplate({ delimiters: ['[[', ']]'], whitespace: 'preserve', comments: true })
    assert.equal(await render(source, kept), '<p>2   {{ a }}<!--note--></p>')
  })

  test('isCustomElement is asked once for each tag', async () => {
    const asked = []
    const isCustomElement = (tag) => asked.push(tag) && tag.startsWith('Tres') && tag !== 'TresCanvas'
    const source = `<script setup>import TresCanvas from './Canvas.vue'</script>
      <template><TresCanvas><TresMesh /><TresMesh /></TresCanvas></template>`
    const html = await render(source, withTemplate({ isCustomElement }), {
      'Canvas.vue': '<template><TresMesh><slot /></TresMesh></template>',
    })
    assert.equal(html, '<TresMesh><!--[--><TresMesh></TresMesh><TresMesh></TresMesh><!--]--></TresMesh>')
    assert.equal(asked.filter((tag) => tag === 'TresMesh').length, 1)
  })

  test('hoistStatic, cacheHandlers and runtimeModuleName', async () => {
    const source = '<template><div><p>still</p><b @click="n++" /></div></template>'
    assert.match((await compiled(source)).js, /_cache\[1\]/)
    const { js } = await compiled(
      source,
      withTemplate({ hoistStatic: false, cacheHandlers: false, runtimeModuleName: 'elsewhere' }),
    )
    assert.doesNotMatch(js, /_cache\[/)
    assert.match(js, /from "elsewhere"/)
  })

  test('transformAssetUrls in a build', async () => {
    const source = '<template><img src="./a.png"><img src="/b.png"><x-pic url="./c.png" /></template>'
    const imported = async (transformAssetUrls) =>
      (await compiled(source, { template: { transformAssetUrls } })).js.match(/(?<=from ".*)\w(?=\.png)/g)
    assert.deepEqual(await imported(undefined), ['a', 'b'])
    assert.deepEqual(await imported(false), ['a'])
    assert.deepEqual(await imported({ 'x-pic': ['url'] }), ['c'])
    assert.deepEqual(await imported({ tags: { 'x-pic': 'url' } }), ['c'])
    assert.deepEqual(await imported({ base: null, includeAbsolute: false }), ['a'])
    assert.match((await compiled(source, { template: { transformAssetUrls: { base: '/cdn' } } })).js, /"\/cdn\/a.png"/)
  })

  test('asset URLs on the dev server start with its origin and base', async (t) => {
    const root = project({ 'deep/Picture.vue': '<template><img src="./a.png"></template>' })
    const server = await serve(t, root, { base: '/app/', server: { origin: 'http://assets.test' } })
    assert.match((await server.transformRequest('/deep/Picture.vue')).code, /"http:\/\/assets.test\/app\/deep\/a.png"/)
  })

  test('preprocessOptions and preprocessCustomRequire', async () => {
    const pug = '<template lang="pug">p= greeting</template>'
    assert.equal(await render(pug, { template: { preprocessOptions: { greeting: 'hola' } } }), '<p>hola</p>')
    const shout = { render: (text, _, done) => done(null, `<p>${text.toUpperCase()}</p>`) }
    const source = '<template lang="shout">hola</template>'
    assert.equal(await render(source, { template: { preprocessCustomRequire: () => shout } }), '<p>HOLA</p>')
    await assert.rejects(render(source), /shout/)
  })
})

describe('JavaScript transforms', () => {
  const renameTag = (node) => void (node.tag === 's' && (node.tag = 'strong'))
  const tip = ({ exp }) => ({
    props: [{ type: 16, key: { type: 4, content: 'title', isStatic: true, loc: exp.loc }, value: exp }],
  })
  const options = () => withTemplate({ nodeTransforms: [renameTag], directiveTransforms: { tip } })
  const script = `<script setup lang="ts">import { ref } from 'vue'\nconst word = ref<string>('hola')</script>`
  const html = '<div><s v-tip="word">{{ (word as string) }}</s></div>'
  const files = {
    'App.vue': `<script setup>import A from './A.vue'; import B from './B.vue'; import C from './C.vue'; import D from './D.vue'</script>
      <template><main><A /><B /><C /><D /></main></template>`,
    'A.vue': `${script}<template>${html}</template>`,
    'B.vue': `${script}<template lang="pug">div: s(v-tip="word") {{ word }}</template>`,
    'C.vue': `${script}<template src="./c.html" />`,
    'c.html': html.replace(' as string', ''),
    'D.vue': `<script>export default { data: () => ({ word: 'hola' }) }</script><template>${html.replace(' as string', '')}</template>`,
  }
  const expected = `<main>${'<div><strong title="hola">hola</strong></div>'.repeat(4)}</main>`

  test('run in a build, natively', async () => {
    const customLogger = recordingLogger()
    assert.equal(await renderBuilt(project(files), { plugins: [vue(options())], customLogger }), expected)
    assert.equal(customLogger.messages.filter((message) => message.includes('compiler-sfc')).length, 0)
  })

  test('run on the dev server', async (t) => {
    const server = await serve(t, project(files), { plugins: [vue(options())] })
    assert.equal(await (await server.ssrLoadModule('/server.js')).render(), expected)
  })

  test('run in the compiler that the options name', async () => {
    const compiler = {
      ...vueCompiler,
      compileTemplate: (given) => vueCompiler.compileTemplate({ ...given, scoped: true }),
    }
    const config = { plugins: [vue({ ...options(), compiler })], mayHandOver: true }
    assert.match(await renderBuilt(project({ 'App.vue': '<template><s /></template>' }), config), /<strong data-v-/)
  })

  test('leave template errors their position', async () => {
    await assert.rejects(render('<template>\n\n<p v-else /></template>', options()), /App.vue:3:4/)
  })
})

describe('script options and features', () => {
  test('globalTypeFiles', async () => {
    const root = project({
      'App.vue': '<script setup lang="ts">defineProps<Shared>()</script><template><p>{{ on }}</p></template>',
      'globals.d.ts': 'declare interface Shared { on?: boolean }',
    })
    const plugins = [vue({ script: { globalTypeFiles: [`${root}/globals.d.ts`] } })]
    assert.equal(await renderBuilt(root, { plugins }), '<p>false</p>')
  })

  test('hoistStatic and propsDestructure', async () => {
    const source = `<script setup>const LIMIT = 3; const { a } = defineProps(['a']); defineExpose({ get: () => a + LIMIT })</script>`
    assert.match((await compiled(source)).js, /__props\.a/)
    assert.doesNotMatch((await compiled(source, { features: { propsDestructure: false } })).js, /__props\.a/)
    assert.doesNotMatch((await compiled(source, { script: { propsDestructure: false } })).js, /__props\.a/)
    assert.match((await compiled(source, { script: { hoistStatic: false } })).js, /setup\([^]*LIMIT = 3/)
  })

  test('componentIdGenerator', async () => {
    const source = '<template><p /></template><style scoped>p { top: 0 }</style>'
    const hash = (text) => crypto.hash('sha256', text).slice(0, 8)
    const salted = (file, text, isProduction, getHash) => getHash(`salt ${file} ${text.length} ${isProduction}`)
    for (const [componentIdGenerator, id] of [
      [undefined, hash(`App.vue${source}`)],
      ['filepath', hash('App.vue')],
      [salted, hash(`salt App.vue ${source.length} true`)],
    ]) {
      assert.equal(await render(source, { features: { componentIdGenerator } }), `<p data-v-${id}></p>`)
      assert.match(
        (await compiled(source, { features: { componentIdGenerator } })).css,
        new RegExp(`p\\[data-v-${id}\\]`),
      )
    }
  })

  test("the runtime's flags come from the features, then from the user's defines", () => {
    const flags = (features, define) => Object.values(vue({ features }).config({ define }).define)
    assert.deepEqual(flags(), [true, false, false])
    assert.deepEqual(flags({ optionsAPI: false, prodDevtools: true, prodHydrationMismatchDetails: true }), [
      false,
      true,
      true,
    ])
    assert.deepEqual(flags({ prodDevtools: false }, { __VUE_OPTIONS_API__: 'false', __VUE_PROD_DEVTOOLS__: 'true' }), [
      false,
      true,
      false,
    ])
  })

  test('prodDevtools keeps the file name, without its folder', async () => {
    const source = '<script setup>const a = 1</script><template>{{ a }}</template>'
    assert.doesNotMatch((await compiled(source)).js, /__file/)
    assert.match((await compiled(source, { features: { prodDevtools: true } })).js, /"__file", "App.vue"/)
  })

  test('splitTypeScript shows other plugins the typed script', async () => {
    const source = '<script setup lang="ts">const n: number = 7</script><template><p>{{ n }}</p></template>'
    for (const splitTypeScript of [false, true]) {
      const seen = []
      const spy = { name: 'spy', enforce: 'pre', transform: (code, id) => void (id.endsWith('.ts') && seen.push(code)) }
      const html = await renderBuilt(project({ 'App.vue': source }), { plugins: [spy, vue({ splitTypeScript })] })
      assert.equal(html, '<p>7</p>')
      assert.equal(seen.join().includes('n: number'), splitTypeScript)
    }
  })

  test("Vite's own TypeScript options reach the script", async () => {
    const source = `<script setup lang="ts">
      const tag = (target: any, key: string) => void (target.tagged = key)
      class Model { @tag field = 1 }
      </script><template><p>{{ new Model().tagged }}</p></template>`
    const root = project({ 'App.vue': source })
    assert.equal(await renderBuilt(root, { oxc: { decorator: { legacy: true } } }), '<p>field</p>')
    const esbuild = { tsconfigRaw: { compilerOptions: { experimentalDecorators: true } } }
    assert.equal(await renderBuilt(root, { esbuild }, vite7), '<p>field</p>')
  })

  test('style.trim', async () => {
    const source = '<template><p /></template><style>a { top: 0 }   b { top: 0 }</style>'
    assert.match((await compiled(source)).css, /}\nb/)
    assert.match((await compiled(source, { style: { trim: false } })).css, /} {3}b/)
  })

  test('include and exclude', async () => {
    const root = project({
      'App.vue': `<script setup>import A from './a.sfc'; import text from './Plain.vue'</script><template><p><A />{{ text }}</p></template>`,
      'a.sfc': '<template><i /></template>',
      'Plain.vue': `export default 'left alone'`,
    })
    const plugins = [vue({ include: [/\.vue$/, '**/*.sfc'], exclude: /Plain/ })]
    assert.equal(await renderBuilt(root, { plugins }), '<p><i></i>left alone</p>')
  })
})

describe('what cannot be honoured is refused by name', () => {
  for (const [options, name] of [
    [{ script: { fs: {} } }, 'script.fs'],
    [{ script: { babelParserPlugins: [['pipelineOperator', {}]] } }, 'pipelineOperator'],
    [{ style: { modules: true } }, 'style.modules'],
    [withTemplate({ compatConfig: { MODE: 2 } }), 'template.compilerOptions.compatConfig'],
  ]) {
    test(name, () =>
      assert.rejects(render('<template><p /></template>', options), ({ message }) => message.includes(name)),
    )
  }

  test('a Vapor component', () => assert.rejects(render('\n<script setup vapor>1</script>'), /App.vue:2[^]*Vapor/))

  test('an old Vue', async () => {
    const root = project({})
    write(root, { 'old/node_modules/vue/package.json': '{"name":"vue","version":"3.4.38"}', 'old/index.html': '' })
    await assert.rejects(build(`${root}/old`), /needs Vue 3\.5\.\d+ or later, and this project has 3\.4\.38/)
  })
})
