// What other plugins and frameworks rely on.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { parseVueRequest as officialParse } from '@vitejs/plugin-vue'
import { cacheStats, compile, parseVueRequest, setCacheLimit } from 'vuelo'
import { build, project, renderBuilt, repository, serve, vue } from './support/project.js'

const pluginApi = (config) => config.plugins.find(({ name }) => name === 'vite:vue').api

test('parseVueRequest agrees with the official one', () => {
  for (const id of [
    '/a/App.vue',
    '/a/App.vue?',
    '/a b/Ñ.vue?vue&type=style&index=2&scoped=abc&lang.css',
    'C:/a/App.vue?macro=true&vue&type=script&setup=true&lang.ts',
    '/a.vue?raw&url&locale=es%20MX',
  ]) {
    assert.deepEqual(parseVueRequest(id), officialParse(id))
  }
})

test('api.options may be edited in place or replaced, as late as the first transform', async () => {
  const root = project({ 'App.vue': '<template><p>[[ 1 + 1 ]]</p></template>' })
  const template = { compilerOptions: { delimiters: ['[[', ']]'] } }
  for (const edit of [
    (api) => (api.options.template = template),
    (api) => (api.options = { ...api.options, template }),
  ]) {
    let api
    const editor = {
      name: 'editor',
      enforce: 'pre',
      configResolved: (config) => void (api = pluginApi(config)),
      transform: () => void edit(api),
    }
    assert.equal(await renderBuilt(root, { plugins: [editor, vue()] }), '<p>2</p>')
    assert.equal(api.options.root, root)
    assert.equal(api.options.compiler.parse('<template>a</template>').descriptor.template.content, 'a')
    assert.ok(!('include' in api.options))
  }
})

test('an edit deep inside api.options counts from the next component on', async (t) => {
  const source = '<template><p>[[ 1 + 1 ]] (( 2 + 2 ))<x-a one="./1.png" /><x-b two="./2.png" /></p></template>'
  const root = project({ 'A.vue': source, 'B.vue': source, 'C.vue': source, '1.png': '', '2.png': '' })
  const [delimiters, tags] = [['[[', ']]'], { 'x-a': ['one'], 'x-b': ['two'] }]
  const server = await serve(t, root, {
    plugins: [vue({ template: { compilerOptions: { delimiters }, transformAssetUrls: { base: null, tags } } })],
  })
  const found = async (url) => {
    const { code } = await server.transformRequest(url)
    return [/toDisplayString\((\d)/.exec(code)[1], code.match(/\d\.png\?import/g).length]
  }
  assert.deepEqual(await found('/A.vue'), ['1', 2])
  delimiters.splice(0, 2, '((', '))')
  assert.deepEqual(await found('/B.vue'), ['2', 2])
  delete tags['x-b']
  assert.deepEqual(await found('/C.vue'), ['2', 1])
})

test('a build compiles on other threads only with cores to spare, and gives the same bundle', () => {
  const buildWith = (cores) => {
    const script = `
      import { syncBuiltinESMExports } from 'node:module'
      import os from 'node:os'
      os.availableParallelism = () => ${cores}
      syncBuiltinESMExports()
      const { addon } = await import('./lib/addon.js')
      const { compileBatch } = addon.Compiler.prototype
      let batches = 0
      addon.Compiler.prototype.compileBatch = function (jobs) {
        batches++
        return compileBatch.call(this, jobs)
      }
      const { build } = await import('vite')
      const { output } = await build({ root: 'examples/departures', logLevel: 'silent', build: { write: false } })
      console.log(JSON.stringify({ usesThreads: batches > 0, files: output.map((file) => file.code ?? file.source) }))`
    return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: repository }))
  }
  const [few, many] = [buildWith(2), buildWith(8)]
  assert.deepEqual([few.usesThreads, many.usesThreads], [false, true])
  assert.deepEqual(many.files, few.files)
})

test('api.include may be set until the options hook has run', async () => {
  const plugin = vue()
  plugin.api.include = /\.(vue|sfc)$/
  const root = project({
    'App.vue': `<script>export { default } from './a.sfc'</script>`,
    'a.sfc': '<template><i /></template>',
  })
  assert.equal(await renderBuilt(root, { plugins: [plugin] }), '<i></i>')
  assert.throws(() => (plugin.api.include = /x/), /include/)
  assert.throws(() => (plugin.api.exclude = /x/), /exclude/)
})

test('a build loads neither the JavaScript compiler nor TypeScript, and the import loads no library', () => {
  const script = `
    import { createRequire } from 'node:module'
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).filter((file) => file.includes('node_modules'))
    await import('vuelo')
    const atImport = loaded()
    await (await import('vite')).build({ root: 'examples/departures', logLevel: 'silent', build: { write: false } })
    console.log(JSON.stringify([atImport, loaded().filter((file) => /@vue.compiler-|typescript/.test(file))]))`
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: repository })
  assert.deepEqual(JSON.parse(output), [[], []])
})

test('the ids that Nuxt and vue-router send', async (t) => {
  const source = `<script setup lang="tsx">const a = 1</script><template><p /></template><style scoped>p { top: 0 }</style>`
  const root = project({ 'App.vue': source, 'Plain.vue': '<template><i /></template>' })
  const server = await serve(t, root)
  const { pluginContainer } = server.environments.client
  const plugin = pluginContainer.plugins.find(({ name }) => name === 'vite:vue')
  const load = (query) => pluginContainer.load(`${root}/App.vue?${query}`)

  assert.equal(await load('definePage&vue&lang.tsx'), null)
  assert.equal(await plugin.transform.handler.call({}, source, `${root}/App.vue?definePage&vue&lang.tsx`), undefined)
  assert.match((await load('macro=true&vue&type=script&setup=true&lang.tsx')).code, /_defineComponent/)
  assert.equal((await load('vue&type=style&index=0&scoped=1&inline&used&lang.css')).code, 'p { top: 0 }')
  assert.match((await server.transformRequest('/Plain.vue?macro=true')).code, /_sfc_render/)
})

test('?raw gives the text', async () => {
  const root = project({
    'App.vue': `<script setup>import text from './Other.vue?raw'</script><template><p>{{ text }}</p></template>`,
    'Other.vue': '<template>x</template>',
  })
  assert.equal(await renderBuilt(root), '<p>&lt;template&gt;x&lt;/template&gt;</p>')
})

test('an error reaches Vite with its file, line, column and frame, and names the others', async (t) => {
  const root = project({ 'App.vue': '<template>\n  <p v-else>😀</p><i v-if />\n</template>' })
  const server = await serve(t, root)
  const error = await server.transformRequest('/App.vue').catch((thrown) => thrown)
  assert.deepEqual(error.loc, { file: `${root}/App.vue`, line: 2, column: 6 })
  assert.match(error.frame, /<p v-else>/)
  assert.match(error.message, /App.vue:2:\d+: .*v-if/)
  await assert.rejects(build(root), /App.vue:2:6/)
})

test('setCacheLimit bounds the cache', (t) => {
  t.after(() => setCacheLimit(128 << 20))
  setCacheLimit(50_000)
  for (let index = 0; index < 500; index++) compile(`<template><p>${index}</p></template>`, { filename: 'A.vue' })
  const { bytes, entries } = cacheStats()
  assert.ok(entries > 0 && entries < 500 && bytes <= 50_000, JSON.stringify({ bytes, entries }))
})
