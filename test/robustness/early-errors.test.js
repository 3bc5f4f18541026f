// Code that parses and is still invalid. V8 is the judge: whatever we accept, it must load.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'

import { compile } from '../../index.js'

const SNIPPETS = String.raw`
super()
super.a
function f(){ super() }
class A { m(){ super() } }
class A { constructor(){ super() } }
class A extends B { a = super() }
({ m(){ super() } })
({ m: function(){ super.a } })
{ function a(){} function a(){} }
{ function a(){} var a }
{ var a; function a(){} }
{ function a(){} { var a } }
{ function a(){} class a {} }
function f(){ function a(){} class a {} }
function f(){ class a {} function a(){} }
function f(){ function a(){} function a(){} var a }
function f(){ let a; function a(){} }
function f(){ function a(){}; let a }
switch(1){ case 1: function a(){} case 2: function a(){} }
try{}catch(a){ function a(){} }
try{}catch(a){ let a }
try{}catch(a){ var a }
try{}catch([a]){ var a }
try{}catch(a){ for (var a of b); }
try{}catch([a,a]){ }
function a(){} function a(){}
function a(){} var a
class a{} class a{}
class a{} var a
let a; { var a }
let a; if (1) var a
for (let a;;) { var a }
for (let a, a;;);
for (const [a,a] of b);
for (var a = 1 in b);
for (let a = 1 of b);
for (let a, b of c);
function f(a,a){}
function f(a){ let a }
function f(a){ class a{} }
(a,a)=>a
(a)=>{ const a = 1 }
(function eval(){})
(class arguments{})
(class let{})
function f(a=1){ 'use strict' }
if (1) function f(){}
while (1) function f(){}
a: function f(){}
if (1) class A{}
if (1) let a
if (1) const a = 1
a: a: ;
a: { continue a }
a: for(;;) { () => { break a } }
break a
static: ;
async function f(a = await 1){}
async function f(...[a = await 1]){}
function* f(a = yield){}
function* f(){ (a = yield) => 1 }
async (a = await 1) => 1
({ __proto__: 1, __proto__: 2 })
({ __proto__: 1, '__proto__': 2 })
({ a = 1 })
eval = 1
arguments++
[eval] = a
for (eval of a);
delete a
delete (a)
delete (a as any)
class A { #a; m(){ delete this.#a } }
class A { #a; #a }
class A { #a; static #a }
class A { m(){ this.#b } }
class A { a = arguments }
class A { static { await 1 } }
class A { static { return } }
class A { constructor(){} constructor(){} }
class A { get constructor(){} }
class A { static prototype(){} }
class A { constructor = 1 }
class A { a(){} a(){} }
class A { a = 1; a = 2 }
class {}
function () {}
a.#b
#a in b
/(/
/a/gg
/(?<a>.)(?<a>.)/
/\p{Nope}/u
/[b-a]/
new.target
() => new.target
return
a?.b = 1
a?.b++
f() = 1
f()++
for (f() of a);
(a, b) = 1
({a}) = 1
new a?.b()
a ?? b || c
-1 ** 2
with(a){}
const a
let let
yield 1
function f(){ await 1 }
({ get a(b){} })
({ set a(){} })
switch(1){ default: default: }
{ import a from 'a' }
{ export const a = 1 }
function f(){ export default 1 }
export { nope }
export const a = 1; export { a }
export default 1; export default 2
const a = 1; export { a as b, a as b }
export default 1; const a = 1; export { a as default }
export function a(){} export function a(){}
export default function a(){}; let a
import a from 'a'; let a
import a from 'a'; a; function a(){}
import {a, a} from 'a'
import {a as eval} from 'a'
import a from 'a' with { type: 'a', type: 'b' }
enum A {}; let A
class A { m(); }
class A { abstract m(){} }
class A { abstract a = 1 }
function f(private a){}
let a!
for (let a: T of b);
switch(1){ case 1: using a = b }
a as T = 1
(a as T)++
(f() as T) = 1
(a?.b as T) = 1
a?.b! = 1
([a] as T) = 1
<T>-a ** 2
(a as T) => 1
`.trim().split('\n')

const script = (attributes) => (code) => `<script ${attributes}>\n${code}\n</script>`
const template = (attribute) => (code) => `<template>\n<a ${attribute(code)}/>\n</template>`
const PLACES = [
  ...['', 'setup', 'lang="ts"', 'setup lang="ts"'].map(script),
  ...[(code) => `@click="${code};"`, (code) => `:b="${code}"`, (code) => `:b="() => { ${code} }"`].map(template),
]
const compiled = (source) => compile(source, { filename: '/App.vue' })

/** For each module, whether V8 parses it. */
function parse(modules) {
  const program = `console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')).map((code) => {
    try { return Boolean(new vm.SourceTextModule(code)) } catch { return false }
  })))`
  const child = spawnSync(process.execPath, ['--experimental-vm-modules', '-e', program], { input: JSON.stringify(modules) })
  return JSON.parse(child.stdout)
}

test('invalid JavaScript is refused at its line, wherever it stands', () => {
  const results = SNIPPETS.flatMap((code) => PLACES.map((place) => ({ source: place(code), ...compiled(place(code)) })))
  const accepted = results.filter(({ errors }) => errors.length === 0)
  const parses = parse(accepted.map(({ code }) => code))
  assert.deepEqual(accepted.filter((_, index) => !parses[index]).map(({ source }) => source), [])
  assert.deepEqual(results.filter(({ errors }) => errors[0]?.line === 1).map(({ source }) => source), [])
})

test('no script that V8 parses is refused', () => {
  const parses = parse(SNIPPETS)
  // V8 waits until these run, where the standard refuses them.
  const isLate = (code) => /^(for \()?f\(\)|^\/.*\/u?$/.test(code)
  const valid = SNIPPETS.filter((code, index) => parses[index] && !isLate(code))
  assert.ok(valid.length >= 4)
  assert.deepEqual(valid.filter((code) => compiled(script('')(code)).errors.length > 0), [])
})

test('`abstract` at the end of a line is not taken for a variable in silence', () => {
  const [error] = compiled(script('lang="ts"')('export default abstract\nclass A {}')).errors
  assert.deepEqual([error.line, error.column, error.hint], [2, 16, 'Put `class` on the same line.'])
})

test('what is invalid only beside the generated code is refused at its place', () => {
  const refusal = (html, code = '') => {
    const source = `<script setup>${code}</script><template>\n${html}</template>`
    const { errors } = compile(source, { filename: '/A.vue', isProduction: true })
    return errors.map(({ code, line, column }) => `${code} ${line}:${column}`).join()
  }
  assert.equal(refusal('<p @click="let $event;" />'), '46 2:16')
  assert.equal(refusal('<p @click="class $event {};" />'), '46 2:18')
  assert.equal(refusal('<p @click="var $event; { let $event }" />'), '')
  assert.equal(refusal('<p v-for="a in 2" :b="delete a" />'), '46 2:30')
  assert.equal(refusal('<p @click="delete $event" />'), '46 2:19')
  assert.equal(refusal('<p :b="delete (Math)" />'), '46 2:16')
  assert.equal(refusal('<p :b="delete a" />', 'const a = 1'), '46 2:15')
  assert.equal(refusal('<p v-for="a in 2" :b="delete a.b, delete c" />'), '')
})

test('what only looks like an error passes', () => {
  for (const source of [
    ...[
      'function f(a: 1): void; function f(a) {}; { function g(): void; function g() {} }',
      'export default function f(): void; export default function f() {}',
      'type A = 1; const A = 1; export { A }; export interface B {} export const B = 1; export enum C {} export enum C { a = 1 }',
      'declare const a: 1; namespace B {} import c from "c"; export { a, B, c }',
      'a: for (;;) { b: { continue a } } async function f(a = async () => { await 1 }) { await 2 }',
      'class A extends B { constructor() { (() => super())() } }',
    ].map(script('lang="ts"')),
    '<script lang="ts">export { a }</script><script setup lang="ts">import a from "a"</script>',
    template(() => '@click="() => { delete a; package.b = static; eval = 1 }"')(),
    template(() => '@click="var a; var a; for (;;) break"')(),
  ]) {
    assert.deepEqual(compiled(source).errors, [], source)
  }
})
