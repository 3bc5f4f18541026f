import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { project, write } from '../plugin/support/project.js'
import { modulesWith, vuelo } from './support.js'

const VUELO = JSON.stringify(import.meta.resolve('vuelo'))
const config = (plugin, options, others) => `import fs from 'node:fs'
  import vue from ${plugin}
  const idle = () => ({ name: 'idle', transform() {} })
  const deploy = { name: 'deploy', closeBundle: () => fs.writeFileSync('deployed', '') }
  const busy = { name: 'busy', async buildStart() {
    await new Promise(setImmediate)
    for (const end = performance.now() + 200; performance.now() < end; );
  } }
  const waiting = { name: 'waiting', buildStart: () => new Promise((resolve) => setTimeout(resolve, 50)) }
  export default { plugins: [vue(${options}), ${others}] }`

const APP = { 'App.vue': '<template><p>a</p></template>' }

const reportOn = (root) => JSON.parse(vuelo(root, ['doctor', '--json']).stdout)

test('says whether Vuelo is active, writes nothing, and advises no filter for a hook that returns nothing', () => {
  const root = project({ ...APP, 'vite.config.js': config(VUELO, '', 'idle(), deploy') }, modulesWith({}))
  const before = fs.readdirSync(root)
  const { stdout, status } = vuelo(root, ['doctor'])
  assert.match(stdout, /^Vuelo is active\.\nVuelo: 1 compiled natively, 0 handed over/)
  assert.match(stdout, /the rest of the build.*\n$/)
  assert.deepEqual([status, fs.readdirSync(root)], [0, before])

  // The summary of the run before must not be taken for this one's.
  fs.writeFileSync(`${root}/vite.config.js`, config('"@vitejs/plugin-vue"', '', ''))
  const inactive = vuelo(root, ['doctor'])
  assert.match(inactive.stdout, /^Vuelo compiled nothing in this build\. Its Vue plugin is another one/)
  assert.equal(inactive.status, 1)
})

test('on Vite 7, says what was handed over, whose time it was, and which option replaces a plugin', () => {
  const options = '{ template: { compilerOptions: { nodeTransforms: [(_, context) => void context.temps] } } }'
  const plugins = 'busy, waiting, Components({ dts: false })'
  const imported = `import Components from ${JSON.stringify(import.meta.resolve('unplugin-vue-components/vite'))}\n`
  const files = { ...APP, 'vite.config.js': imported + config(VUELO, options, plugins) }
  const report = JSON.parse(vuelo(project(files, modulesWith({ vite: 'vite7' })), ['doctor', '--json']).stdout)
  assert.match(JSON.stringify(report.summary.handedOver), /App\.vue.*context\.temps/)
  const timeOf = (name) => report.plugins.find((plugin) => plugin.name === name).milliseconds
  assert.ok(timeOf('busy') >= 200 && timeOf('waiting') < timeOf('busy'), JSON.stringify(report.plugins))
  assert.match(report.advice.map(({ plugin, cure }) => `${plugin} ${cure}`).join(), /components vue\(\{ components:/)
})

test('names Sass, Less, Stylus and PostCSS, each with its own time', () => {
  const styles = `<style lang="scss">a { b { top: 0 } }</style><style lang="sass">a\n  top: 0</style>
    <style lang="less">a { top: spin() }</style><style lang="stylus">a\n  top 0</style>`
  const root = project({
    'App.vue': APP['App.vue'] + styles,
    'vite.config.js': `import less from 'less'\nimport vue from ${VUELO}
      const spin = (time) => { for (const end = performance.now() + time; performance.now() < end; ); return 0 }
      less.functions.functionRegistry.add('spin', () => new less.tree.Dimension(spin(300)))
      const slow = { postcssPlugin: 'slow', async Once() { await new Promise(setImmediate); spin(100) } }
      export default { plugins: [vue()], css: { postcss: { plugins: [slow] } } }`,
  })
  const { plugins, advice } = reportOn(root)
  const { Sass, Less, Stylus, PostCSS } = Object.fromEntries(plugins.map((plugin) => [plugin.name, plugin]))
  assert.deepEqual([Sass.calls, Less.calls, Stylus.calls, PostCSS.calls], [2, 1, 1, 4])
  assert.ok(Less.milliseconds >= 300 && PostCSS.milliseconds >= 400, JSON.stringify(plugins))
  assert.deepEqual(advice, [], 'this project has sass-embedded')
})

test('does not advise an option that would do less than the plugin, or that the config could not take', () => {
  const imports = `import AutoImport from 'unplugin-auto-import/vite'\nimport Components from 'unplugin-vue-components/vite'\n`
  const plugins = "Components({ dts: false }), AutoImport({ dts: false, imports: 'vue' })"
  const root = project({
    'App.vue': `<script setup>import { resolveComponent } from 'vue'\nconst Found = resolveComponent("Box"), a = ref()</script>
      <template><Found :a /></template>`,
    'src/components/Box.vue': APP['App.vue'],
    'vite.config.js': imports + config(VUELO, '', plugins),
  })
  const advised = () => reportOn(root).advice.map(({ plugin }) => plugin)
  assert.deepEqual(advised(), ['unplugin-auto-import'])
  write(root, {
    'App.vue': '<script setup lang="ts">const a = ref()</script><template><Box :a /></template>',
    'vite.config.js': imports + config(VUELO, '{ splitTypeScript: true }', plugins),
  })
  assert.equal(advised().length, 2, 'a script in a module of its own is within reach')

  write(root, { 'vite.config.js': config(VUELO, '', "{ name: 'unplugin-auto-import', transform() {} }") })
  assert.deepEqual(advised(), [], 'as from a preset')
  write(root, { 'vite.config.js': imports + config('"@vitejs/plugin-vue"', '', plugins) })
  assert.deepEqual(advised(), [], 'without Vuelo')
})
