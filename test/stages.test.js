import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compile as compileWithVue } from '@vue/compiler-dom'
import * as Vue from 'vue'
import { renderToString } from 'vue/server-renderer'
import { compileTemplate, parse, tokenize } from '../index.js'

const HEADINGS = '<h1>Hello <span>World</span></h1><h2>hi</h2>'

function render(code, data = {}, components = {}) {
  const render = new Function('Vue', code)(Vue)
  // This is how Vue marks a function that finds its names through `with`.
  render._rc = true
  Vue.registerRuntimeCompiler(() => render)
  return renderToString(Vue.createSSRApp({ render, data: () => data, components }))
}

test('tokenize cuts a template into pieces that make it up again', () => {
  const tokens = tokenize(HEADINGS)
  assert.deepEqual(
    tokens.map(({ type, text }) => `${type} ${text}`),
    [
      ['tag-open <h1', 'tag-close >', 'text Hello '],
      ['tag-open <span', 'tag-close >', 'text World', 'end-tag </span>', 'end-tag </h1>'],
      ['tag-open <h2', 'tag-close >', 'text hi', 'end-tag </h2>'],
    ].flat(),
  )
  assert.equal(tokens.map(({ start, end }) => HEADINGS.slice(start, end)).join(''), HEADINGS)
})

test('token positions count as JavaScript does', () => {
  const attribute = tokenize('😀\n<a 名="值">').find(({ type }) => type === 'attribute')
  assert.deepEqual(attribute, { type: 'attribute', name: '名', value: '值', text: '名="值"', start: 6, end: 11, line: 2, column: 4 })
})

test('parse gives the blocks and the tree', () => {
  const { template, scriptSetup, styles, tree, errors } = parse(
    `<script setup>let a</script><template>${HEADINGS}</template><style scoped>a{}</style>`,
  )
  const outline = (node) => node.content ?? { [node.tag]: node.children.map(outline) }
  assert.deepEqual(tree.map(outline), [{ h1: ['Hello ', { span: ['World'] }] }, { h2: ['hi'] }])
  assert.deepEqual([scriptSetup.content, template.content, styles[0].attrs, errors], ['let a', HEADINGS, { scoped: true }, []])
})

test('parse reports broken markup without throwing', () => {
  const [error] = parse('<template>\n<p></template>').errors
  assert.deepEqual([error.code, error.line, error.column], [24, 2, 1])
})

test("the function mode runs through new Function('Vue', code)", async () => {
  const { code, map, errors, warnings } = compileTemplate(HEADINGS, { mode: 'function' })
  assert.match(code, /^const _Vue = Vue\s+return function render\(_ctx, _cache\) \{\s+with \(_ctx\) \{/)
  assert.deepEqual([errors, warnings, map.sourcesContent], [[], [], [HEADINGS]])
  assert.equal(await render(code), `<!--[-->${HEADINGS}<!--]-->`)
})

const HelloWorld = { props: ['message'], setup: (props) => () => Vue.h('p', props.message ?? 'Hello') }

test('a component tag is resolved by name', async () => {
  const { code } = compileTemplate('<div><HelloWorld message="Hello Vue!"></HelloWorld></div>', { mode: 'function' })
  assert.match(code, /const _component_HelloWorld = _resolveComponent\("HelloWorld"\)/)
  assert.equal(await render(code, {}, { HelloWorld }), '<div><p>Hello Vue!</p></div>')
})

test('<component is> is resolved on each render', async () => {
  const { code } = compileTemplate('<component is="HelloWorld"></component>', { mode: 'function' })
  assert.match(code, /_resolveDynamicComponent\("HelloWorld"\)/)
  assert.equal(await render(code, {}, { HelloWorld }), '<p>Hello</p>')
})

/** Without what may differ between equal programs: layout, comments, optional parentheses and the order of helpers. */
const essence = (code) =>
  code
    .replace(/const \{ (.*) \} = _Vue/, (_, helpers) => helpers.split(', ').sort().join())
    .replace(/\/\*.*?\*\/|[\s()]/g, '')

for (const template of [
  HEADINGS,
  '',
  '<p :class="[kind, { on }]" style="top: 0" :title="1" @click.stop="count++" @keyup.enter="go">{{ count }}!</p>',
  '<ul><li v-for="(item, i) in items" :key="item">{{ i }}<b v-if="on">a</b><i v-else>b</i></li></ul>',
  '<div><input v-model.trim="kind"><p v-show="on" v-once>{{ count }}</p><slot name="a" :b="count">c</slot></div>',
  '<div v-for="item in items"><HelloWorld v-bind="{ message: item }"><template #a="{ b }">{{ b }}</template></HelloWorld></div>',
]) {
  test(`the function mode equals @vue/compiler-dom on ${template || 'nothing'}`, async () => {
    const ours = compileTemplate(template, { mode: 'function' }).code
    const theirs = compileWithVue(template).code
    assert.equal(essence(ours), essence(theirs))
    const data = () => ({ kind: 'k', on: true, count: 1, items: ['x', 'y'], go() {} })
    assert.equal(await render(ours, data(), { HelloWorld }), await render(theirs, data(), { HelloWorld }))
  })
}

test('the module mode exports a render function for the client or the server', () => {
  assert.match(compileTemplate('<p>{{ a }}</p>').code, /export function render\(_ctx, _cache\)[^]*_ctx\.a/)
  assert.match(compileTemplate('<p>{{ a }}</p>', { ssr: true }).code, /export function ssrRender[^]*_ssrInterpolate\(_ctx\.a\)/)
})

test('compileTemplate returns errors and warnings', () => {
  const { code, errors, warnings } = compileTemplate('<p><div v-model="a"/></p>')
  assert.deepEqual([code, errors.map(({ code }) => code), warnings.map(({ code }) => code)], ['', [58], ['invalid-nesting']])
})
