// Edits after which a page could differ from a reloaded one, or show an error that is not there.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { hasStyle, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { emptyFolder, eventually, vue, write } from '../../plugin/support/project.js'
import { checkRandomEdits } from '../../plugin/support/random-edits.js'

const child = (...more) => [SCRIPT, TEMPLATE, ...more].join('\n')
const overlay = (hot) => hot.page.locator('vite-error-overlay')

test('random edits give the page that a fresh server gives', (t) =>
  checkRandomEdits(t, { seed: 1, count: 6, rewrites: true }))

test('a style that goes, or changes its language, shows no error', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': child('<style>p { order: 1 }</style>') })
  const errors = t.mock.method(hot.server.config.logger, 'error')
  for (const [style, order] of [
    ['', '0'],
    ['<style>p { order: 2 }</style>', '2'],
    ['<style lang="less">// it\'s {\np { order: 3 }</style>', '3'],
    ['<style lang="less"></style>', '0'],
  ]) {
    await hot.save('Child.vue', child(style))
    await hasStyle(hot.page, 'p', 'order', order)
    assert.equal(await overlay(hot).count(), 0)
  }
  assert.equal(errors.mock.callCount(), 0)
  await hot.keptState()
})

test('a new style takes its place in the cascade, and a first :slotted() rule applies', async (t) => {
  const hot = await hotPage(t, {
    'Child.vue': `${child().replace('const count', "import Kid from './Kid.vue'\nconst count")}
      <style>p { order: 1 }</style>`.replace('</div>', '<Kid><u /></Kid></div>'),
    'Kid.vue': '<template><i><slot /></i></template><style scoped>i { top: 0 }</style>',
  })
  await hot.edit('i {', ':slotted(u) { order: 9 } i {', 'Kid.vue')
  await hasStyle(hot.page, 'u', 'order', '9')
  await hot.edit('</style>', '</style><style>p { order: 2; top: 2px }</style>', 'Kid.vue')
  await hasStyle(hot.page, 'p', 'top', '2px')
  await hasStyle(hot.page, 'p', 'order', '1')
  await hot.keptState()
})

test("an earlier plugin's first rewrite counts", async (t) => {
  const rewrite = (text) =>
    text.replace('TOP', '99').replace(/const count(?=[^]*<Icon)/, "import Icon from './Icon.vue'\n$&")
  const early = { name: 'early', enforce: 'pre', transform: (text, id) => (id.endsWith('.vue') ? rewrite(text) : null) }
  const files = { 'Child.vue': child('<style>p { order: 1 }</style>'), 'Icon.vue': '<template>icon</template>' }
  const hot = await hotPage(t, files, { plugins: [early, vue()] })
  await hot.edit('order: 1', 'order: TOP')
  await hasStyle(hot.page, 'p', 'order', '99')
  await hot.edit('TOP', '1')
  await hasStyle(hot.page, 'p', 'order', '1')
  await hot.edit('first', '<Icon />')
  await showsText(hot.page, 'p', 'icon one')
})

test('a save goes through the plugins once, and an earlier one may still begin to rewrite a style', async (t) => {
  let passes = 0
  const transform = (text, id) => {
    if (!id.endsWith('Child.vue')) return
    passes++
    return text.includes('loud') ? text.replace('order: 1', 'order: 7') : text
  }
  const plugins = [{ name: 'early', enforce: 'pre', transform }, vue()]
  const hot = await hotPage(t, { 'Child.vue': child('<style>p { order: 1 }</style>') }, { plugins })
  const edit = async (from, to) => {
    passes = 0
    await hot.edit(from, to)
    await showsText(hot.page, 'p', `${to} one`)
    return passes
  }
  await edit('first', 'second')
  assert.equal(await edit('second', 'third'), 1)
  assert.equal(await edit('third', 'loud'), 1)
  await hasStyle(hot.page, 'p', 'order', '7')
  await edit('loud', 'quiet')
  await hasStyle(hot.page, 'p', 'order', '1')
  await hot.keptState()
})

test('a style added beside a render option remounts', async (t) => {
  const source = `<script>import { h, ref } from 'vue'
    const n = ref(0)
    export default { methods: { up() { n.value++ } }, render() { return h('p', { id: 'child', onClick: this.up }, n.value) } }
    </script>`
  const hot = await hotPage(t, { 'Child.vue': source })
  await hot.save('Child.vue', `${source}<style>p { order: 2 }</style>`)
  await hot.remounted()
  await showsText(hot.page, 'p', '1')
})

test('a component that is deleted and made again has its new styles', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': child('<style>p { order: 1 }</style><style>p { top: 1px }</style>') })
  await hot.save('Child.vue', undefined)
  await hot.save('Child.vue', child('<style>p { order: 2 }</style>'))
  await hasStyle(hot.page, 'p', 'order', '2')
  await hasStyle(hot.page, 'p', 'top', 'auto')
  await hot.remounted()
  assert.equal(await overlay(hot).count(), 0)
})

test('an update that failed on another module arrives once that is mended', async (t) => {
  const hot = await hotPage(t, { 'Child.vue': child(), 'Kid.vue': '<template>{{ + }}</template>' })
  await hot.save('Child.vue', child('<style>p {</style>').replace("'one'", "'two'"))
  await overlay(hot).waitFor({ state: 'attached' })
  await hot.edit('p {', 'p {}')
  await showsText(hot.page, 'p', 'first two')
  await hot.save(
    'Child.vue',
    child().replace('first', '<Kid />').replace('const', "import Kid from './Kid.vue'\nconst"),
  )
  await overlay(hot).waitFor({ state: 'attached' })
  await hot.edit('{{ + }}', 'kid', 'Kid.vue')
  await showsText(hot.page, 'p', 'kid one')
})

test('an id that is made from the text reloads the page', async (t) => {
  const plugins = [vue({ features: { componentIdGenerator: 'filepath-source' } })]
  const hot = await hotPage(t, { 'Child.vue': child() }, { plugins })
  await hot.edit('first', 'second')
  await showsText(hot.page, 'p', 'second one')
})

test('a type file that now wins is noticed, and so is a link that gains its target', async (t) => {
  const source = child()
    .replace('const count', "import type { Flag } from './t'\ndefineProps<{ flag?: Flag }>()\nconst count")
    .replace('first {{ label }}', '{{ typeof flag }}')
  const hot = await hotPage(t, { 'Child.vue': source, 't/index.ts': 'export type Flag = string' })
  await showsText(hot.page, 'p', 'string')
  await hot.save('other.ts', 'export {}')
  await hot.save('t.ts', 'export type Flag = boolean')
  await showsText(hot.page, 'p', 'boolean')
  await hot.remounted()
  await hot.save('t.ts', undefined)
  await showsText(hot.page, 'p', 'string')

  const outside = emptyFolder()
  fs.symlinkSync(`${outside}/target.ts`, `${hot.root}/link.ts`)
  await hot.edit("'./t'", "'./link'")
  await eventually(() => assert.ok(outside in hot.server.watcher.getWatched()))
  write(outside, { 'target.ts': 'export type Flag = boolean' })
  await showsText(hot.page, 'p', 'boolean')
})
