// Each piece of doctor's advice is followed as it is printed, and must leave the bundle as it was.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { vuelo } from '../cli/support.js'
import { openFolder } from '../plugin/support/browser.js'
import { manifest, shell } from '../plugin/support/install.js'
import { emptyFolder, MAIN, PAGE, repository, write } from '../plugin/support/project.js'

const SASS = '1.93.2'
const ENV = { npm_config_ignore_scripts: 'true', npm_config_audit: 'false', NODE_ENV: '' }

const part = (name) => `<template><b class="m-3">${name} {{ count }}</b></template>
<script setup>const count = ref(0)</script>
<style lang="scss">@use 'sass:math'; b { @for $i from 1 through 200 { &.n#{$i} { top: math.div($i, 3) * 1px } } content: '${name}' }</style>`

const FILES = {
  'index.html': PAGE,
  'main.js': `${MAIN}\nconsole.log(computed(() => 1))`,
  'App.vue': `<script setup>import Box from 'kit/Box.vue'</script><template><First /><Box /><Second /></template>`,
  'src/components/First.vue': part('first'),
  'src/components/Second.vue': part('second'),
}

/** npm removes what the manifest does not list, so this follows each install. */
function addUnlisted(root) {
  write(root, {
    'node_modules/kit/package.json': '{ "name": "kit", "version": "1.0.0" }',
    'node_modules/kit/Box.vue': '<template><b class="p-7">kit</b></template>',
  })
  fs.rmSync(`${root}/node_modules/vuelo`, { force: true })
  fs.symlinkSync(repository, `${root}/node_modules/vuelo`, 'junction')
}

function installed(files, packages) {
  const root = emptyFolder()
  const devDependencies = { vue: manifest.devDependencies.vue, sass: SASS, ...packages }
  write(root, { ...FILES, ...files, 'package.json': JSON.stringify({ type: 'module', devDependencies }) })
  shell('npm install', root, ENV)
  addUnlisted(root)
  return root
}

function bundleOf(root) {
  shell('node node_modules/vite/bin/vite.js build', root, ENV)
  const names = fs.readdirSync(`${root}/dist/assets`).sort((a, b) => a.at(-3).localeCompare(b.at(-3)))
  return names.map((name) => fs.readFileSync(`${root}/dist/assets/${name}`, 'utf8'))
}

const reportOn = (root) => JSON.parse(vuelo(root, ['doctor', '--json']).stdout)

function runCure(root, { cure }) {
  shell(cure.split(' #')[0], root, ENV)
  addUnlisted(root)
}

test('beside UnoCSS, Sass and both auto-import plugins', async (t) => {
  const PLUGINS = {
    'unplugin-vue-components': { factory: 'Components', options: 'dts: false' },
    'unplugin-auto-import': { factory: 'AutoImport', options: "dts: false, imports: ['vue']" },
  }
  const callOf = ({ factory, options }) => `${factory}({ ${options} })`
  const config = (given) => `import Uno from 'unocss/vite'
    import AutoImport from 'unplugin-auto-import/vite'
    import Components from 'unplugin-vue-components/vite'
    import vue from 'vuelo'
    export default { plugins: [vue({ ${Object.values(given)} }), Uno(),
      ${Object.keys(PLUGINS).flatMap((name) => (name in given ? [] : callOf(PLUGINS[name])))}] }`
  const pinned = ['vite', ...Object.keys(PLUGINS)].map((name) => [name, manifest.devDependencies[name]])
  const root = installed(
    { 'vite.config.js': config({}), 'main.js': `import 'virtual:uno.css'\n${FILES['main.js']}` },
    { ...Object.fromEntries(pinned), unocss: '66.14.0' },
  )
  const pageOf = async () => (await openFolder(t, root)).innerHTML('#app')
  let before = bundleOf(root)
  const page = await pageOf()
  assert.match(before.join(), /\.m-3\{[^]*\.p-7\{/)
  assert.match(page, /first 0.*kit.*second 0/)

  const { advice } = reportOn(root)
  assert.deepEqual(advice.map(({ plugin }) => plugin).sort(), ['Sass', ...Object.keys(PLUGINS).sort()])
  const times = advice.map(({ milliseconds }) => milliseconds)
  assert.deepEqual(
    times,
    times.toSorted((a, b) => b - a),
  )

  const given = {}
  for (const one of advice) {
    if (one.plugin === 'Sass') runCure(root, one)
    else given[one.plugin] = /^vue\(\{ (.*) \}\)$/.exec(one.cure)[1].replace(/\/\*.*\*\//, PLUGINS[one.plugin].options)
    write(root, { 'vite.config.js': config(given) })
    const after = bundleOf(root)
    // That plugin leaves a `const _component_First = First` for each tag, where Vuelo uses the import itself.
    const compared = ([js, css]) => (one.plugin === 'unplugin-vue-components' ? css : [js, css])
    assert.deepEqual(compared(after), compared(before), one.cure)
    assert.equal(await pageOf(), page)
    before = after
  }
  const { stdout } = vuelo(root, ['doctor'])
  assert.match(stdout, /Sass \(2 calls; .*its own process[^]*the rest of the build.*\n$/)
})

test('on Vite 5, where sass-embedded needs a setting too, and not where the options rule it out', () => {
  const config = (scss) => ({
    'vite.config.js': `import vue from 'vuelo'
      export default { plugins: [vue({ components: {}, imports: { presets: 'vue' } })], css: { preprocessorOptions: { scss: ${scss} } } }`,
  })
  const root = installed(config("{ includePaths: ['src'] }"), { vite: '5.4.21' })
  assert.deepEqual(reportOn(root).advice, [])

  write(root, config('{}'))
  const before = bundleOf(root)
  const [sass] = reportOn(root).advice
  assert.match(sass.cure, /sass-embedded@1\.93\.2 # and set css\.preprocessorOptions\.scss\.api to 'modern-compiler'$/)
  runCure(root, sass)
  write(root, config("{ api: 'modern-compiler' }"))
  assert.deepEqual(bundleOf(root), before)
  assert.deepEqual(reportOn(root).advice, [])
})
