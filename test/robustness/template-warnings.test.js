// Where Vue's output is silently wrong, it is kept, with a warning at the line.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compile } from '../../index.js'

const build = (html, options) => compile(`<template>\n${html}\n</template>`, { filename: '/app/A.vue', ...options })

function placesOf(html, options) {
  const { errors, warnings } = build(html, options)
  assert.deepEqual(errors, [])
  assert.ok(warnings.every(({ hint }) => hint))
  return warnings.map(({ code, line, column }) => `${code} ${line}:${column}`)
}

const SELECT = '<select v-model="a">\n<optgroup><option v-for="b in c">{{ b }}</option></optgroup></select>'
const WRONG = [
  ['<p @click="function tick() {\n  later(tick) }" />', 'missed-local 3:9', 'later(_ctx.tick)'],
  ['<p :a="class B { c = B }" />', 'missed-local 2:22', '_ctx.B'],
  ['<p @click="let a = 1; f(a)" />', 'missed-local 2:25', '_ctx.f(_ctx.a)'],
  ['<p :a="() => { if (b) { var c } return c }" />', 'missed-local 2:40', 'return _ctx.c'],
  ['<A #default="{ a = function f() { f() } }">b</A>', 'missed-local 2:35', '_ctx.f()'],
  ['<img srcset="./a.png 1x,\n  ./b,c.png 2x">', 'srcset-comma 3:3', 'from "./b"'],
  ['<img srcset="https://a.test/w_1,h_1/b.png 1x, ./c.png 2x">', 'srcset-comma 2:14', '"h_1/b.png"'],
  [SELECT, 'option-without-value 3:11', '_ssrLooseEqual(_ctx.a, null)', { ssr: true }],
]

for (const [html, place, emitted, options] of WRONG) {
  test(`warns of ${JSON.stringify(html)}`, () => {
    assert.deepEqual(placesOf(html, options), [place])
    assert.deepEqual(placesOf(html, { ...options, isProduction: true }), [place])
    assert.ok(build(html, options).code.includes(emitted))
    assert.deepEqual(placesOf(html, { ...options, filename: '/app/node_modules/b/A.vue' }), [])
  })
}

test('the content of a server slot, which is compiled twice, is warned of once', () => {
  assert.deepEqual(placesOf('<B><p :a="function f() { f() }" /></B>', { ssr: true }), ['missed-local 2:26'])
})

test('what works gets no warning', () => {
  assert.deepEqual(placesOf(SELECT), [])
  for (const html of [
    '<p @click="function tick() { later() }" />',
    '<p @click="function tick(tick) { tick() }" />',
    '<p @click="() => { const a = 1; function f() { f(a) } }" />',
    '<p @click="for (const a of b) f(a);" />',
    '<p v-for="f in a" @click="function f() { f() }" />',
    '<img srcset="./a.png 1x,./b.png 2x"><img srcset="./a.png,./b.png 2x"><img srcset="./a.png, ./b%2Cc.png 2x">',
    '<img srcset="data:image/png;base64,AA 1x, ./b.png 2x"><img srcset="https://a.test/w_1,h_1/b.png 1x">',
    '<select v-model="a"><option disabled>Choose</option><option value="">None</option><option :value="b" /></select>',
    '<select><option>a</option></select>',
  ]) {
    assert.deepEqual([html, placesOf(html), placesOf(html, { ssr: true })], [html, [], []])
  }
})

test('`%2C` in a srcset imports the file with the comma', () => {
  assert.match(build('<img srcset="./b%2Cc.png 2x">').code, /from "\.\/b,c\.png"/)
})
