// Template code that Vue's compiler refuses and Vuelo accepts. Projects may have come to rely on it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as official from 'vue/compiler-sfc'
import { compile } from '../../index.js'

function assertVueRefuses(source) {
  const { descriptor, errors } = official.parse(`<template>${source}</template>`)
  if (errors.length) return
  const compiled = official.compileTemplate({ source, ast: descriptor.template.ast, filename: 'A.vue', id: 'a' })
  if (compiled.errors.length) return
  assert.throws(() => official.babelParse(compiled.code, { sourceType: 'module' }), SyntaxError)
}

/** The vnode that `html` renders from `state`. */
async function render(html, state) {
  assertVueRefuses(html)
  const { code, errors } = compile(`<template>${html}</template>`, { filename: '/A.vue', isProduction: true, indent: true })
  assert.deepEqual(errors, [])
  const module = [
    'import.meta.env = { X: 7 }',
    code.match(/^import .* from "vue"/m)[0].replace('"vue"', JSON.stringify(import.meta.resolve('vue'))),
    `export ${code.match(/^function _sfc_render[^]*?^}/m)[0]}`,
  ].join('\n')
  const { _sfc_render } = await import(`data:text/javascript,${encodeURIComponent(module)}`)
  return _sfc_render(state, [])
}

test('a handler of statements without a semicolon', async () => {
  const state = { a: false, count: 0, b: () => state.count++ }
  const { props } = await render('<p @click="if (a) { b() }" />', state)
  props.onClick()
  state.a = true
  props.onClick()
  assert.equal(state.count, 1)
})

test('a handler that returns', async () => {
  assert.equal((await render('<p @click="return false" />', {})).props.onClick(), false)
})

test('a line comment at the end of an expression', async () => {
  assert.equal((await render('<p>{{ a // c }}</p>', { a: 1 })).children, '1')
})

test('import.meta', async () => {
  assert.equal((await render('<p>{{ import.meta.env.X }}</p>', {})).children, '7')
})

test('v-model on an optional chain assigns only while the object exists', async () => {
  const state = { a: undefined, Field: 'x-field' }
  const update = (await render('<component :is="Field" v-model="a?.b" />', state)).props['onUpdate:modelValue']
  update(1)
  assert.equal(state.a, undefined)
  state.a = {}
  update(2)
  assert.deepEqual(state.a, { b: 2 })
})

test('the rest of what the migration page lists is refused by Vue, and compiles to a valid module', () => {
  const parses = (code, lang) => official.babelParse(code, { sourceType: 'module', plugins: lang ? ['typescript'] : [] })
  const templates = [
    ...['for (const a of b) c(a)', 'throw a', 'let a = 1', 'a()\nb()', '() => a();', '({ a = 1 } = b)', 'a(); // c'].map(
      (code) => `<p @click="${code}" />`,
    ),
    '<p v-if="a // c" />',
    '<p v-for="a in b // c" />',
    '<p :b="a, c" />',
    '<p :b="a!">{{ a as T }}</p>',
  ]
  const scripts = [
    'type A = 1; type A = 2',
    'import a from "a"; let a',
    'let a; a as T = 1',
    'class A { abstract m(): void }',
    'class A { override m() {} }',
    'abstract class A { abstract m(): void } const { p } = defineProps(["p"])',
  ]
  for (const source of [
    ...templates.map((html) => `<script setup>let z</script><template>${html}</template>`),
    ...scripts.map((code) => `<script setup lang="ts">${code}</script>`),
  ]) {
    assert.throws(() => {
      const { descriptor, errors } = official.parse(source)
      assert.ifError(errors[0])
      const { content, lang } = official.compileScript(descriptor, { id: 'a', inlineTemplate: true })
      parses(content, lang)
    }, source)
    const { code, errors } = compile(source, { filename: '/A.vue' })
    assert.deepEqual(errors, [], source)
    parses(code)
  }
})

test('newer syntax in JavaScript needs no parser plugin', () => {
  for (const code of [
    '@d class A { accessor a }',
    'import defer * as a from "a"',
    'import source a from "a"',
    'import a from "a" assert { type: "json" }',
  ]) {
    const source = `<script setup>${code}</script>`
    assert.throws(() => official.compileScript(official.parse(source).descriptor, { id: 'a' }), code)
    assert.ok(compile(source, { filename: '/A.vue' }).code.includes(code), code)
  }
})

test('of a top-level function declared twice in TypeScript, the later one wins', async () => {
  const source = '<script setup lang="ts">function a() { return 1 } function a() { return 2 }</script>'
  assert.throws(() => official.compileScript(official.parse(source).descriptor, { id: 'a' }), /already been declared/)
  const { code } = compile(source, { filename: '/A.vue', isProduction: true, inlineTemplate: false })
  const module = code.replace('"vue"', JSON.stringify(import.meta.resolve('vue')))
  const { default: component } = await import(`data:text/javascript,${encodeURIComponent(module)}`)
  assert.equal(component.setup({}, { expose() {} }).a(), 2)
})
