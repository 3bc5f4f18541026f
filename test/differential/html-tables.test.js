// What Vuelo knows of tags and attributes is what Vue knows, for every name that either of them lists.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { test } from 'node:test'
import * as official from '@vue/compiler-dom'
import { compileTemplate, parse } from '../../index.js'

const besideCompiler = createRequire(import.meta.resolve('@vue/compiler-dom'))
const shared = besideCompiler('@vue/shared')
const read = (file) => fs.readFileSync(file, 'utf8')
const wordsIn = (text) => [...text.matchAll(/(?<=["`,])[a-z][\w:-]*(?=["`,])/g)].map(([word]) => word)

const folder = path.join(import.meta.dirname, '../../crates/template/src/html')
const ours = (file) => wordsIn(read(path.join(folder, file)))
const NAMES = [
  ...new Set([
    ...['departures.rs', 'standard/tags.rs', 'standard/attributes.rs', 'standard/nesting.rs'].flatMap(ours),
    ...wordsIn(read(besideCompiler.resolve('@vue/shared/dist/shared.cjs.js'))),
  ]),
]
// Directives, and the attributes that Vue gives a meaning of its own.
const ATTRIBUTES = NAMES.filter((name) => !/^(v-.*|is|key|ref|class|style|on[A-Z].*)$/.test(name))

const rootOf = (html) => parse(`<template>${html}</template>`).tree[0]

function assertAgree(names, vuelo, vue) {
  const known = names.filter(vue)
  assert.ok(known.length > 10 && known.length < names.length)
  assert.deepEqual(names.filter(vuelo), known)
}

test('the same tags are elements', () => {
  assertAgree(NAMES, (tag) => rootOf(`<${tag}/>`).role === 'element', official.parserOptions.isNativeTag)
})

test('the same tags have no content', () => {
  assertAgree(NAMES, (tag) => rootOf(`<${tag}>a</${tag}>`).children.length === 0, shared.isVoidTag)
})

test('the same attributes count by their presence', () => {
  const isBoolean = (name) => compileTemplate(`<p :${name}="a"/><p/>`, { ssr: true }).code.includes('BooleanAttr')
  const lowercase = ATTRIBUTES.filter((name) => name === name.toLowerCase())
  assertAgree(lowercase, isBoolean, shared.isBooleanAttr)
})

for (const [root, tag, isKnown] of [
  ['div', 'p', shared.isKnownHtmlAttr],
  ['svg', 'g', shared.isKnownSvgAttr],
  ['math', 'mi', shared.isKnownMathMLAttr],
]) {
  test(`the same attributes of <${tag}> can be static HTML`, () => {
    const compiled = (name) => compileTemplate(`<${root}>${`<${tag} ${name}="a"/>`.repeat(5)}</${root}>`).code
    assertAgree(ATTRIBUTES, (name) => compiled(name).includes('createStaticVNode'), isKnown)
  })
}

test('the same elements are out of place in one another', () => {
  // As custom elements, the obsolete tags are checked too.
  const customElements = [...new Set([...ours('standard/nesting.rs'), 'area', 'basefront', 'map', 'optgroup', 'select'])]
  const children = customElements.filter((tag) => tag !== 'script' && tag !== 'style')
  let count = 0
  for (const parent of customElements) {
    for (const half of [children.slice(0, 60), children.slice(60)]) {
      const html = `<${parent}>${half.map((child) => `\n<${child}/>`).join('')}</${parent}>`
      const expected = []
      const onWarn = ({ loc }) => expected.push(half[loc.start.line - 2])
      official.compile(html, { isCustomElement: () => true, onWarn, onError() {} })
      const { warnings } = compileTemplate(html, { customElements })
      assert.deepEqual([parent, warnings.map(({ line }) => half[line - 2])], [parent, expected])
      count += expected.length
    }
  }
  assert.ok(count > 1000)
})
