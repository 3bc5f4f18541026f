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
