// The unplugins' options, each beside the unplugin itself.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import AutoImport from 'unplugin-auto-import/vite'
import Components from 'unplugin-vue-components/vite'
import { build, project, renderBuilt, vue } from '../../plugin/support/project.js'

const FILES = {
  'use/one.js': 'export const useOne = 1\nexport default 1',
  'use/Use-URL.thing.ts': 'export default 1\nexport class Stack {}\nexport interface Box {}',
  'use/user.d.ts': 'export interface User {}',
  'use/star.js': "export * from 'scule'",
  'use/deep/index.mjs': 'export default 1',
  'use/deep/more/two.ts': 'export const useTwo = 2\nexport type Two = 2',
  'App.vue': '<script setup>const a = fromResolver</script><template>{{ a }}</template>',
}

test('`imports` knows the names that unplugin-auto-import knows', async () => {
  const root = project(FILES)
  const resolvers = [(name) => name === 'fromResolver' && { from: 'vue', name: 'ref' }]
  const own = ['!use/star.js']
  for (const options of [
    { dirs: ['use', ...own], resolvers },
    { dirs: ['use/*', 'use/deep', '!use/Use-*', ...own], defaultExportByFilename: true },
    { dirs: ['use/**', '!use/deep/more', ...own] },
    { dirs: ['./use/*/more', 'use/one.js'] },
    { dirs: [{ glob: 'use/deep/**', types: false }, { glob: 'use/*.ts' }] },
    { dirs: [{ glob: 'use/deep/more', types: true }, 'use', ...own], dirsScanOptions: { types: false } },
    { dirs: ['use/**'], dirsScanOptions: { fileFilter: (file) => file.endsWith('.ts') } },
    { imports: ['vuex', 'vitepress', 'uni-app', '@vueuse/head'], ignore: ['useStore'] },
    { imports: [{ from: 'lib', imports: [['a', 'b'], { name: 'T', type: true }] }], packagePresets: ['scule'] },
  ]) {
    const written = (name) => ({
      eslintrc: { enabled: true, filepath: `${root}/${name}.json`, globalsPropValue: 'readonly' },
      biomelintrc: { enabled: true, filepath: `${root}/${name}-biome.json` },
    })
    const read = (name) => JSON.parse(fs.readFileSync(`${root}/${name}.json`, 'utf8'))
    await build(root, { plugins: [vue({ imports: { ...options, ...written('ours') } })] })
    await build(root, { plugins: [vue(), AutoImport({ ...options, ...written('theirs'), dts: false })] })
    assert.deepEqual(read('ours'), read('theirs'), JSON.stringify(options))
    assert.deepEqual(read('ours-biome').javascript.globals, [...new Set(read('theirs-biome').javascript.globals)])
  }
})

test('`include`, `exclude` and the opt-out comments choose the modules that the unplugins choose', async () => {
  const script = (comment = '') => `${comment}\nexport default typeof useOne`
  const component = (comment = '') =>
    `<script setup>${comment}\nconst kind = typeof useOne</script><template>{{ kind }}<Kid /></template>`
  const files = {
    'a.js': script(),
    'b.js': script('// @unimport-disable'),
    'old/c.js': script(),
    'A.vue': component(),
    'B.vue': component('// @imports-disable'),
    'C.vue': component('/* unplugin-vue-components disabled */'),
    'old/D.vue': component(),
  }
  const imports = Object.keys(files).map((file, index) => `import M${index} from './${file}'`)
  const root = project({
    ...files,
    'use/one.js': 'export const useOne = 1',
    'src/components/Kid.vue': '<template>+</template>',
    'App.vue': `<script setup>${imports.join('\n')}</script><template>{{ [M0, M1, M2].join() }}<M3 /><M4 /><M5 /><M6 /></template>`,
  })
  const seen = new Set()
  for (const scope of [
    {},
    { exclude: [/\/old\//, /node_modules/] },
    { include: [/\.vue$/] },
    { include: ['**/old/**'] },
  ]) {
    const [forNames, forTags] = [
      { ...scope, dirs: ['use'], dts: false },
      { ...scope, dts: false },
    ]
    const theirs = await renderBuilt(root, { plugins: [vue(), AutoImport(forNames), Components(forTags)] })
    assert.equal(await renderBuilt(root, { plugins: [vue({ imports: forNames, components: forTags })] }), theirs)
    seen.add(theirs)
  }
  assert.equal(seen.size, 4)
})

test('`vueDirectives`, `importPathTransform` and `export *` from a package work', async () => {
  const root = project({
    ...FILES,
    'directives/v-mark.js': "export default { getSSRProps: () => ({ id: 'marked' }) }",
    'src/components/Kid.vue': '<template>old</template>',
    'src/themed/Kid.vue': '<template>themed</template>',
    'App.vue': `<template><p v-mark>{{ kebabCase('aB') }} <Kid /></p></template>`,
  })
  const imports = {
    dirs: ['use', 'directives'],
    vueDirectives: { isDirective: (from) => from.includes('/directives/') },
  }
  const components = { importPathTransform: (path) => path.replace('/components/', '/themed/') }
  assert.match(await renderBuilt(root, { plugins: [vue({ imports, components })] }), /<p id="marked">a-b themed/)
})

test('all that is refused is in one message, with what to write and no stack', async () => {
  const options = { components: { version: 2, dir: 'a', eslintrc: {}, globals: [1] }, imports: { injectAtEnd: false } }
  const error = await build(project(FILES), { plugins: [vue(options)] }).then(assert.fail, (thrown) => thrown)
  assert.match(
    error.message,
    /components.version .*Vue 2.*\n.*components.dir .*Write `dirs`.*\n.*Move it to `imports`.*\n.*components.globals .*\n.*imports.injectAtEnd/,
  )
  assert.doesNotMatch(error.stack, /^\s+at /m)
})
