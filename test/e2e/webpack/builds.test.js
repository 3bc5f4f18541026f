import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { describe, test } from 'node:test'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { hasStyle, openFolder, showsText } from '../../plugin/support/browser.js'
import { useExample } from '../../plugin/support/example.js'
import { emptyFolder, project, repository, write } from '../../plugin/support/project.js'
import { build, BUNDLERS, loaderFrom, run, typeScriptRule } from './support.js'

const require = createRequire(import.meta.url)

/** The markup, and every computed style of every element. */
const look = (page) =>
  page.evaluate(() => ({
    html: document.querySelector('#app').innerHTML,
    styles: [...document.querySelectorAll('#app *')].map((element) => {
      const style = getComputedStyle(element)
      return [...style].map((name) => style.getPropertyValue(name)).join()
    }),
  }))

const BLOCKS = {
  'App.vue': `<script setup>
    import { defineCustomElement } from 'vue'
    import Badge from './Badge.ce.vue'
    import Docs from './Docs.vue'
    import Outside from './Outside.vue'
    import Short from './Short.vue'
    customElements.define('x-badge', defineCustomElement(Badge))
    const order = 4
    </script>
    <template>
      <p id="own" :class="$style.loud">{{ Docs.notes }} LOWERED</p><Outside /><Short /><x-badge />
    </template>
    <style scoped lang="scss">$n: 1; p { z-index: $n; order: v-bind(order) }</style>
    <style module>.loud { top: 2px }</style>`,
  'Badge.ce.vue': `<template><b>badge</b></template><style lang="scss">$n: 5; b { order: $n }</style>`,
  'Docs.vue': `<script>export default {}</script>\n<notes lang="json">"noted"</notes>\n<docs lang="json">Not JSON</docs>`,
  'Outside.vue': `<template src="./outside.html"></template><script src="./outside.js"></script><style scoped src="./outside.css"></style>`,
  'outside.html': '<p id="outside">{{ text }}</p>',
  'outside.js': `export default { data: () => ({ text: 'outside' }) }`,
  'outside.css': 'p { left: 7px }',
  'Short.vue': `<script setup>const text = 'short'</script>\n<template lang="pug">\n  p#short {{ text }}\n</template>`,
}

const BLOCK_RULES = [
  { test: /\.js$/, exclude: /node_modules/, loader: loaderFrom(`(code) => code.replace('LOWERED', 'lowered')`) },
  { test: /\.pug$/, loader: loaderFrom(`(code) => require(${JSON.stringify(require.resolve('pug'))}).render(code)`) },
  { resourceQuery: /blockType=notes/, loader: loaderFrom('(text) => `export default (c) => { c.notes = ${text} }`') },
]

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  describe(name, () => {
    test('the example gives the same page as under vue-loader', async (t) => {
      const pages = []
      for (const loader of ['vuelo/webpack', 'vue-loader']) {
        const settings = { loader, entry: './src/main.ts', rules: [typeScriptRule] }
        const page = await openFolder(
          t,
          repository,
          await build(bundler, `${repository}/examples/departures`, settings),
        )
        const first = await look(page)
        await useExample(page)
        await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)))
        pages.push([first, await look(page)])
      }
      assert.deepEqual(pages[0], pages[1])
    })

    const cssLoader = { loader: 'css-loader', options: { modules: { auto: (_, query) => /module/.test(query) } } }
    for (const [title, settings] of Object.entries({
      'style-loader': { css: ['style-loader', cssLoader], mode: 'development' },
      extraction: { css: [bundler.Extract.loader, cssLoader], plugins: [new bundler.Extract()] },
      'built-in CSS': { css: [], ...(name === 'webpack' && { experiments: { css: true } }) },
    })) {
      test(`blocks go through the project's rules, with ${title}`, async (t) => {
        const options = { compilerOptions: { isCustomElement: (tag) => tag === 'x-badge' } }
        const root = project(BLOCKS)
        const page = await openFolder(t, root, await build(bundler, root, { ...settings, options, rules: BLOCK_RULES }))
        await showsText(page, 'p', ['noted lowered', 'outside', 'short'])
        for (const [selector, property, value] of [
          ['#own', 'z-index', '1'],
          ['#own', 'order', '4'],
          ['#own', 'top', '2px'],
          ['#outside', 'left', '7px'],
          ['#own', 'left', 'auto'],
          ['x-badge b', 'order', '5'],
        ]) {
          await hasStyle(page, selector, property, value)
        }
        assert.deepEqual(page.problems, [])
      })
    }

    const TYPED = {
      'App.vue': `<script setup lang="ts">
        import type { Props } from './types'
        defineProps<Props>()
        const mark = (target: any, key: string) => void (target.marked = key)
        class Model { @mark field = 1 }
        </script><template><p>{{ loud }} {{ (new Model() as any).marked }}</p></template>`,
      'types/index.ts': 'export interface Props { loud?: boolean }',
      'tsconfig.json': '{ "compilerOptions": { "experimentalDecorators": true } }',
      'package.json': '{}',
    }

    test('the server build needs no loader for TypeScript, and the persistent cache follows a type file', async () => {
      const root = project(TYPED)
      const directory = emptyFolder()
      const cache =
        name === 'webpack'
          ? { type: 'filesystem', cacheDirectory: directory }
          : { type: 'persistent', storage: { type: 'filesystem', directory } }
      async function render() {
        const output = { path: emptyFolder(), library: { type: 'commonjs2' } }
        const folder = await build(bundler, root, { entry: './server.js', target: 'node', output, cache })
        assert.match(fs.readFileSync(`${folder}/main.js`, 'utf8'), /__ssrInlineRender: true/)
        return require(`${folder}/main.js`).render()
      }
      assert.equal(await render(), '<p>false field</p>')
      write(root, { 'types/index.ts': 'export interface Props { loud?: string }' })
      assert.equal(await render(), '<p> field</p>')
      write(root, { 'types.ts': 'export interface Props { loud?: boolean }' })
      assert.equal(await render(), '<p>false field</p>')
    })

    test('errors have the file, its own line and a frame', async () => {
      const root = project({
        'main.js': ['A', 'B', 'C', 'D'].map((file) => `import './${file}.vue'`).join('\n'),
        'A.vue': '<script setup>\n</script>\n<template>\n  <p v-else />\n</template>',
        'B.vue': '<template>\n<p />\n</template>\n<style scoped>\np { top: 0 }\n}\n</style>',
        'C.vue': '<template>\n<p />\n</template>\n<style lang="scss">\np { top: $missing }\n</style>',
        'D.vue': '<template src="./d.html"></template>',
        'd.html': '\n<p v-else />',
      })
      const all = (await run(bundler, root)).errors.join('\n')
      for (const place of [/A\.vue:4:6: [^]*<p v-else \/>/, /B\.vue:6:1: /, /C\.vue[^\n]*[ :]5:10/, /d\.html:2:4: /])
        assert.match(all, place)
    })

    test('a problem in a nested Sass rule is shown at its line', async () => {
      const style = '<style scoped lang="scss">\n$a: 0;\n\np {\n  top: $a;\n  ::v-deep b { top: 0 }\n}\n</style>'
      const { warnings } = await run(bundler, project({ 'App.vue': `<template><p /></template>\n${style}` }))
      assert.match(warnings.join(), /App\.vue:7:/)
    })

    test('source maps lead to the .vue file', async () => {
      const source = `<script setup lang="ts">\nconst a: number = 1\nconsole.log('marker', a)\n</script>\n<template><p /></template>\n<style scoped>\np { top: 0 }\nb { left: 3px }\n</style>`
      const css = [bundler.Extract.loader, 'css-loader']
      const folder = await build(bundler, project({ 'App.vue': source }), {
        devtool: 'source-map',
        css,
        plugins: [new bundler.Extract()],
      })
      for (const [file, text, expected] of [
        ['main.js', "'marker'", 3],
        ['main.css', 'left', 8],
      ]) {
        const lines = fs.readFileSync(`${folder}/${file}`, 'utf8').split('\n')
        const line = lines.findIndex((each) => each.includes(text))
        const map = new TraceMap(fs.readFileSync(`${folder}/${file}.map`, 'utf8'))
        const origin = originalPositionFor(map, { line: line + 1, column: lines[line].indexOf(text) })
        assert.deepEqual([/App\.vue/.test(origin.source), origin.line], [true, expected], file)
      }
    })

    test('a template that is a module of its own keeps its places, in maps and in errors', async () => {
      const source = '<script>\nexport default {}\n</script>\n<template>\n<p>{{ marker }}</p>\n</template>'
      const rules = [
        { test: /\.vue\.js$/, loader: loaderFrom('function (code, map) { this.callback(null, code, map) }') },
      ]
      const settings = { rules, devtool: 'source-map', entry: './App.vue', mode: 'development', externals: /^vue$/ }
      const folder = await build(bundler, project({ 'App.vue': source }), {
        ...settings,
        options: { experimentalInlineMatchResource: true },
      })
      const lines = fs.readFileSync(`${folder}/main.js`, 'utf8').split('\n')
      const line = lines.findIndex((each) => each.includes('_ctx.marker'))
      const map = new TraceMap(fs.readFileSync(`${folder}/main.js.map`, 'utf8'))
      const origin = originalPositionFor(map, { line: line + 1, column: lines[line].indexOf('_ctx.marker') })
      assert.deepEqual([/App\.vue/.test(origin.source), origin.line], [true, 5])
      const { errors } = await run(bundler, project({ 'App.vue': source.replace('<p>', '<p v-else>') }), settings)
      assert.equal(errors.length, 1)
      assert.match(errors[0], /App\.vue:5:4: /)
    })

    test('an option that cannot be honoured, and a missing plugin, are named', async () => {
      const root = project({ 'App.vue': '<template><p /></template>' })
      assert.match(
        (await run(bundler, root, { options: { reactivityTransform: true } })).errors[0],
        /option reactivityTransform/,
      )
      const module = { rules: [{ test: /\.vue$/, loader: require.resolve('vuelo/webpack') }] }
      const compiler = bundler.create({
        mode: 'none',
        context: root,
        entry: './App.vue',
        output: { path: emptyFolder() },
        module,
      })
      const stats = await new Promise((resolve) => compiler.run((_, result) => resolve(result)))
      assert.match(stats.toJson().errors[0].message, /VueLoaderPlugin/)
    })
  })
}
