import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { describe, test } from 'node:test'
import { promisify } from 'node:util'
import { hasStyle, openFolder, showsText } from '../../plugin/support/browser.js'
import { emptyFolder, MAIN, project, write } from '../../plugin/support/project.js'
import { build, BUNDLERS, config, loaderFrom, typeScriptRule } from './support.js'

const require = createRequire(import.meta.url)
const anyScriptLoader = { test: /\.js$/, exclude: /node_modules/, loader: loaderFrom('(code) => code') }

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  async function render(files, settings) {
    const output = { path: emptyFolder(), library: { type: 'commonjs2' } }
    const all = { entry: './server.js', target: 'node', output, externals: /^vue($|\/)/, ...settings }
    const root = project({ 'package.json': '{}', ...files })
    await build(bundler, root, { ...all, output: { ...output, path: `${root}/dist` } })
    return require(`${root}/dist/main.js`).render()
  }

  describe(name, () => {
    test('a component is one module until a rule could tell', async () => {
      const root = project({ 'App.vue': '<script lang="ts">export default {}</script><template><p /></template>' })
      async function count(rules) {
        const compiler = bundler.create(
          config(bundler, root, { mode: 'none', entry: './App.vue', externals: /^vue$/, rules }),
        )
        const { modules } = (await promisify(compiler.run.bind(compiler))()).toJson({
          all: false,
          modules: true,
          orphanModules: true,
        })
        return modules.filter(({ name }) => name?.includes('App.vue')).length
      }
      assert.equal(await count([]), 1)
      assert.equal(await count([{ resourceQuery: /type=template/, layer: 'templates' }]), 2)
      assert.equal(await count([typeScriptRule]), 3)
    })

    for (const [title, rules] of Object.entries({ 'no rule': [], 'a rule': [anyScriptLoader] })) {
      test(`scripts that are a class, CommonJS, an enum or no component, with ${title} for scripts`, async () => {
        const files = {
          'App.vue': `<script>
            import Base from './Base.vue'; import Common from './Common.vue'; import Enum from './Enum.vue'
            import Named, { word } from './Named.vue'
            export default { extends: Base, components: { Common, Enum, Named }, computed: { all: () => Base.name + word } }
            </script><template><p>{{ all }} {{ n }}<Common /><Enum /><Named /></p></template>`,
          'Base.vue': `<script>export default class { static __vccOpts = { name: 'base', data: () => ({ n: 1 }) } }</script>
            <template><i /></template>`,
          'Common.vue':
            '<script>module.exports = { data: () => ({ n: 2 }) }</script><template><b>{{ n }}</b></template>',
          'Enum.vue':
            '<script setup lang="ts">enum N { A = 3 }</script><template><b>{{ N.A as number }}</b></template>',
          'Named.vue': `<script>export const word = '!'</script><template><b>4</b></template>`,
        }
        assert.equal(await render(files, { rules }), '<p>base! 1<b>2</b><b>3</b><b>4</b></p>')
      })
    }

    test("a src template has its own folder and its component's bindings, whatever rule takes HTML", async () => {
      const files = {
        'Drawer.vue': '<script setup>const alt = 1</script><template src="./views/page.html"></template>',
        'App.vue': `<script>export { default } from './Drawer.vue'</script>`,
        'views/page.html': '<img src="./logo.txt" :alt>',
        'views/logo.txt': 'near',
        'logo.txt': 'far',
      }
      const rules = [
        { test: /\.(txt|html)$/, type: 'asset/source' },
        { resourceQuery: /raw/, loader: 'absent' },
      ]
      assert.equal(await render(files, { rules }), '<img src="near" alt="1">')
    })

    test('appendExtension shows a loader the language of a script and of a template', async () => {
      const loader = loaderFrom(`function (text) { return text.replace('NAME', this.resourcePath.split('App')[1]) }`)
      const files = {
        'App.vue': `<script>export default { data: () => ({ a: 'NAME' }) }</script><template><p>{{ a }} NAME</p></template>`,
      }
      const settings = { options: { appendExtension: true }, rules: [{ test: /\.js$/, loader }] }
      assert.equal(await render(files, settings), '<p>.vue.js .vue.html</p>')
    })

    test('Pug needs no rule', async () => {
      assert.equal(await render({ 'App.vue': '<template lang="pug">\n  p {{ 1 }}\n</template>' }), '<p>1</p>')
    })

    for (const experimentalInlineMatchResource of [false, true]) {
      for (const [title, css] of Object.entries({ 'css-loader': undefined, 'built-in CSS': [] })) {
        test(`# in folders, exports and two CSS modules, with ${title} and match resources ${experimentalInlineMatchResource}`, async (t) => {
          // Rspack cannot run style-loader on any file below a `#`.
          const mark = name === 'Rspack' && !css ? '' : '#'
          const root = `${project({})}/C${mark}`
          write(root, {
            'main.js': MAIN.replace('./App', `./a${mark}b/App`),
            [`a${mark}b/App.vue`]: `<script setup>const text = 'OLD'</script>
              <template><p :class="$style.box">{{ text }}</p><i :class="side.box" /></template>
              <style src="skin/look.css"></style><style scoped>p { left: 4px }</style>
              <style module>.box { order: 1 }</style><style module="side">.box { order: 2 }</style>`,
            'node_modules/skin/package.json': '{ "name": "skin", "exports": { "./look.css": "./dist/look.css" } }',
            'node_modules/skin/dist/look.css': 'p { top: 3px }',
            'lower.cjs': `module.exports = (code) => code.replace('OLD', 'new')`,
          })
          const rules = [{ test: /\.js$/, include: root, loader: './lower.cjs' }]
          const settings = { css, rules, options: { experimentalInlineMatchResource }, mode: 'development' }
          if (css && name === 'webpack') settings.experiments = { css: true }
          const page = await openFolder(t, emptyFolder(), await build(bundler, root, settings))
          await showsText(page, 'p', 'new')
          for (const style of ['p order 1', 'i order 2', 'p top 3px', 'p left 4px'])
            await hasStyle(page, ...style.split(' '))
        })
      }
    }
  })
}
