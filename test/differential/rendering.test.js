// Stateful components must render the same HTML on the server, whichever compiler built them.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import official from '@vitejs/plugin-vue'
import { build, createServer } from 'vite'
import vuelo, { compile } from '../../index.js'
import { project } from '../plugin/support/project.js'

const HOSTILE = `"><script>alert('\`\${1}\\')</script>&`

const COMPONENTS = {
  Controls: `<script setup lang="ts">
    import { reactive, ref } from 'vue'
    enum Size { Small = 's', Large = 'l' }
    const form = reactive({ name: 'Ada', size: Size.Large, tags: ['b'], agreed: true })
    const type = ref('checkbox')
    </script>
    <template>
      <input v-model.trim="form.name"><textarea v-model="form.name" />
      <input v-for="size in Size" :key="size" v-model="form.size" type="radio" :value="size">
      <input v-model="form.agreed" :type><input v-model="form.tags" type="checkbox" value="b">
      <select v-model="form.tags" multiple><optgroup><option v-for="tag of 'ab'" :value="tag">{{ tag }}</option></optgroup></select>
    </template>`,
  Card: `<script setup lang="ts">
    const { title = 'Untitled', wide } = defineProps<{ title?: string; wide?: boolean }>()
    const open = defineModel<boolean>('open', { default: true })
    const accent = 'teal'
    </script>
    <template>
      <section v-show="open" class="card" :class="{ wide }" style="margin: 0">
        <slot name="head" :title>{{ title }}</slot><slot />
      </section>
    </template>
    <style scoped>.card { color: v-bind(accent) } :slotted(p) { margin: 0 }</style>`,
  Slots: `<script>
    import { h } from 'vue'
    import Card from './Card.vue'
    export default {
      components: { Card, Plain: (_, { slots }) => h('nav', slots.default()) },
      directives: { mark: { getSSRProps: ({ value, arg }) => ({ [arg]: value }) } },
      data: () => ({ rows: [{ id: 1 }, { id: 2 }], slot: 'head' }),
      computed: { total() { return this.rows.length } },
    }
    </script>
    <template>
      <Card wide class="outer" :open="false"><template #[slot]="{ title }">{{ title }} of {{ total }}</template></Card>
      <Plain><Card v-for="{ id } in rows" :key="id"><p v-if="id > 1" v-mark:data-id="id" /><p v-else>first</p></Card></Plain>
    </template>`,
  Waiting: `<script setup>const word = await Promise.resolve('loaded')</script><template><b>{{ word }}</b></template>`,
  BuiltIns: `<script setup>
    import Waiting from './Waiting.vue'
    let tag = 'ol'
    </script>
    <template>
      <Suspense><Waiting /><template #fallback>wait</template></Suspense>
      <Teleport to="#modal"><Transition appear><p>{{ tag }}</p></Transition></Teleport>
      <TransitionGroup :tag><li v-for="n in 2" :key="n">{{ n }}</li></TransitionGroup>
      <KeepAlive><component :is="tag" v-once /></KeepAlive>
    </template>`,
  Escaping: `<script setup>
    import { ref } from 'vue'
    const text = ref(${JSON.stringify(HOSTILE).replace('</', '<\\/')})
    </script>
    <template>
      <p :title="text" :class="text" :style="{ content: text }" v-bind="{ lang: text }">{{ text }}</p>
      <p :title="text" v-text="text" /><textarea v-model="text" /><input v-model="text">
      <p title='"&gt;&lt;script&gt;\`\${1}\\'>&lt;script&gt;\`\${1}\\ {{ '\\x3cscript>' }}</p>
    </template>`,
}

const root = project({
  ...Object.fromEntries(Object.entries(COMPONENTS).map(([name, source]) => [`${name}.vue`, source])),
  'server.js': `import { createSSRApp } from 'vue'
    import { renderToString } from 'vue/server-renderer'
    const components = import.meta.glob('./*.vue', { eager: true, import: 'default' })
    export async function render(name) {
      const context = {}
      const html = await renderToString(createSSRApp(components['./' + name + '.vue']), context)
      return { html, teleports: context.teleports, modules: [...context.modules] }
    }`,
})
const config = (plugin) => ({ root, configFile: false, logLevel: 'silent', plugins: [plugin()] })

const LOADERS = {
  async 'a dev server'(t, plugin) {
    process.env.NODE_ENV = 'development'
    const optimizeDeps = { noDiscovery: true }
    const server = await createServer({
      ...config(plugin),
      optimizeDeps,
      server: { middlewareMode: true, ws: false, watch: null },
    })
    t.after(() => server.close())
    return server.ssrLoadModule('/server.js')
  },
  async 'a build'(_, plugin, outDir) {
    process.env.NODE_ENV = 'production'
    await build({ ...config(plugin), build: { ssr: 'server.js', outDir } })
    return import(pathToFileURL(`${root}/${outDir}/server.js`))
  },
}

for (const [setting, load] of Object.entries(LOADERS)) {
  test(`rendering in ${setting}`, async (t) => {
    const [expected, actual] = [await load(t, official, 'official'), await load(t, vuelo, 'vuelo')]
    for (const name of Object.keys(COMPONENTS)) {
      await t.test(name, async () => assert.deepEqual(await actual.render(name), await expected.render(name)))
    }
    await t.test('state shows in the HTML', async () => {
      assert.match((await actual.render('Controls')).html, /<option value="b" selected>/)
      assert.match((await actual.render('Slots')).html, /Untitled of 2/)
    })
    await t.test("users' text stays text", async () => {
      const { html } = await actual.render('Escaping')
      assert.doesNotMatch(html, /<script/)
      assert.ok(html.includes('>&lt;script&gt;`${1}\\ &lt;script&gt;</p>'), html)
      assert.equal(html.split('&quot;&gt;&lt;script&gt;alert(&#39;`${1}\\&#39;)&lt;/script&gt;&amp;').length - 1, 9)
    })
  })
}

test('v-model assigns through a cast, where Vue emits code that does not parse', () => {
  const { code } = compile(
    `<script setup lang="ts">let a = ''</script><template><input v-model="(a as string)"></template>`,
    { isProduction: true },
  )
  assert.ok(code.includes('_isRef(a) ? (a).value = $event : a = $event'), code)
})

test('a rest parameter is refused where the server would put its own after it', () => {
  const { errors } = compile('<template><List v-slot="...all">a</List></template>', { ssr: true })
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['slot-rest'],
  )
})

test('a directive with an empty value keeps its place among the arguments', () => {
  assert.match(
    compile('<template><p v-focus.now="" /></template>', { ssr: true }).code,
    /_directive_focus, void 0, void 0, \{/,
  )
})
