// The comparer must see every change of meaning, and nothing else.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compareCss } from '../../cli/comparer/css.js'
import { differencesInJs, overlap } from '../../cli/comparer/javascript.js'
import { inlineScript } from '../../cli/comparer/link.js'
import { loadTools } from '../../cli/comparer/tools.js'

const tools = await loadTools(import.meta.dirname)

function compareJs(left, right) {
  const [first] = differencesInJs(tools, left, right)
  return first && [first.left, first.right]
}

test('spelling does not count in JavaScript', () => {
  for (const [left, right] of [
    ["f('a', 0x10, 0xfn, /b/gi) // c", '(f)("\\x61",16,15n,/b/ig);;export {}'],
    ['x = { a, "b": 1, 2: c || (d || e) }', 'x = { a: a, b: 1, "2": c || d || e }'],
    ['import { a as _a, b } from "vue"; f()', 'import { b } from "vue"; f(); import { a as _a } from "vue"'],
    ['/*#__PURE__*/ (f())', '/* @__PURE__ */f(); import.meta.hot.accept(() => {})'],
  ]) {
    assert.equal(compareJs(left, right), undefined)
  }
})

test('a change of meaning is found at the innermost node', () => {
  for (const [left, right, expected = [left, right]] of [
    ['h("p", null, 1 /* TEXT */)', 'h("p", null, 9 /* TEXT */)', ['1', '9']],
    ['f(_cache[0])', 'f(_cache[1])', ['0', '1']],
    ['f(a, b)', 'f(a)', ['b', '(nothing)']],
    ['/*@__PURE__*/ f()', 'f()'],
    ['a?.b', 'a.b'],
    ['(a?.b).c', 'a?.b.c'],
    ['a || b', 'a ?? b'],
    ['let a', 'var a'],
    ['[, a]', '[a]', ['(nothing)', 'a']],
    ['`a `', '`a`', ['a ', 'a']],
    ['x = { [a]: 1 }', 'x = { a: 1 }', ['[a]: 1', 'a: 1']],
    ['import "a"; import "b"', 'import "b"; import "a"', ['"a"', '"b"']],
    ['import { a as b } from "vue"', 'import { c as b } from "vue"'],
    ['f(import.meta.hot, 1)', 'f(import.meta.hot, 2)', ['1', '2']],
  ]) {
    assert.deepEqual(compareJs(left, right), expected)
  }
})

test('what only one side has is shown alone, and puts nothing after it out of step', () => {
  const all = (left, right) => differencesInJs(tools, left, right).map((one) => [one.left, one.right])
  for (const [left, right, ...expected] of [
    ['var E = f(); const a = E.A', 'const a = 1', ['var E = f();', '(nothing)'], ['E.A', '1']],
    ['const a = 1; const b = 2', 'const c = 3; const a = 1; const b = 2', ['(nothing)', 'const c = 3;']],
    ['const a = 1, b = 2; f(a)', 'f(1)', ['const a = 1, b = 2;', '(nothing)'], ['a', '1']],
    ['x = { a: 1, b: 2, c: 3 }', 'x = { b: 2, "c": 4 }', ['a: 1', '(nothing)'], ['3', '4']],
    ['x = { a: 1, b: 2, c: 3 }', 'x = { b: 2, c: 3, d: 4 }', ['a: 1', '(nothing)'], ['(nothing)', 'd: 4']],
    ['[h("a"), h("b"), h("c")]', "[h('b'), h('c')]", ['h("a")', '(nothing)']],
    ['h("p", null, null)', 'h("p", 1, null)', ['null', '1']],
    ['import a from "a"; import b from "b"', 'import b from "b"', ['import a from "a";', '(nothing)']],
  ]) {
    assert.deepEqual(all(left, right), expected)
  }
  assert.deepEqual(compareCss(tools, 'a{b:c;d:e}', 'a{d:e}'), ['b: c', '(nothing)'])
  assert.deepEqual(compareCss(tools, 'b{c:d}', 'a{c:d}b{c:d}'), ['(nothing)', 'a {'])
})

test('every difference is found, with its place and its kind', () => {
  const ours = '_push(`<a${_attrs(x, "a")}>`); const b = 2'
  const [argument, number] = differencesInJs(tools, '_push(`<a${_attrs(x)}>`); const b = 1', ours)
  assert.equal(argument.kind, 'in attrs(): nothing → string literal')
  const [other] = differencesInJs(tools, '_push(`<a${_attrs(x, "a")}>`); const b = 3', ours)
  assert.deepEqual([overlap(argument, other), overlap(number, other)], [false, true])
})

test('CSS is compared rule by rule', () => {
  assert.equal(compareCss(tools, 'a>b ,c{d:e  f}/* g */', '\na > b,\nc {\n  d: e f;\n}'), undefined)
  assert.deepEqual(compareCss(tools, 'a [b]{}', 'a[b]{}'), ['a [b] {', 'a[b] {'])
  assert.deepEqual(compareCss(tools, 'a{b:" "}', 'a{b:"  "}'), ['b: " "', 'b: "  "'])
  assert.deepEqual(compareCss(tools, 'a{b:c!important}', 'a{b:c}'), ['b: c !important', 'b: c'])
  assert.deepEqual(compareCss(tools, 'a{b{}}', 'a{}b{}'), ['b {', '}'])
})

test('a script in a second module is joined to the first', () => {
  for (const [script, expected] of [
    ['export default { a: 1 }', 'const _sfc_main = { a: 1 }'],
    ['const __default__ = {}; f(__default__); export default __default__', 'const _sfc_main = {}; f(_sfc_main)'],
    ['export default class A {}', 'class A {} const _sfc_main = A'],
    ['let a; export { a as default, a }', 'let a; export { a }; const _sfc_main = a'],
  ]) {
    const modules = new Map(
      Object.entries({ main: 'import _sfc_main from "?script"\nuse(_sfc_main)', '?script': script }),
    )
    inlineScript(tools, modules, '?script')
    assert.equal(compareJs(modules.get('main'), `${expected}; use(_sfc_main)`), undefined)
  }
})
