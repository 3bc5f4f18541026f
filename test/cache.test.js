import assert from 'node:assert/strict'
import { afterEach, test } from 'node:test'
import { cacheStats, compile, compileAsync, createCompiler, setCacheLimit } from '../index.js'

let made = 0
const component = () => `<script setup>const n = ${++made}</script><template><p>{{ n }}</p></template>`

/** How many hits and misses `work` causes. */
async function counts(work) {
  const before = cacheStats()
  await work()
  const after = cacheStats()
  return [after.hits - before.hits, after.misses - before.misses]
}

afterEach(() => setCacheLimit(128e6))

test('the same input is a hit, on either thread, with an equal result', async () => {
  const source = component()
  const first = compile(source, { sourceMap: true })
  const again = async () => {
    assert.deepEqual(compile(source, { sourceMap: true }), first)
    assert.deepEqual(await compileAsync(source, { sourceMap: true }), first)
  }
  assert.deepEqual(await counts(again), [2, 0])
})

test('changing a result does not change the next', () => {
  const source = component()
  compile(source).errors.push('mine')
  assert.deepEqual(compile(source).errors, [])
})

test('the file name and each option that shapes the output have their own entries', async () => {
  const source = component()
  const variants = [{}, { filename: 'B.vue' }, { ssr: true }, { isProduction: true }, { id: 'abc', hmr: true }]
  const codes = new Set()
  assert.deepEqual(await counts(() => variants.forEach((options) => codes.add(compile(source, options).code))), [0, 5])
  assert.equal(codes.size, variants.length)
})

test('the cache stays within its bytes, and drops the least recently used', async () => {
  setCacheLimit(20_000)
  const [kept, dropped] = [component(), component()]
  compile(dropped)
  for (let index = 0; index < 100; index++) {
    compile(kept)
    compile(component())
    assert.ok(cacheStats().bytes <= 20_000)
  }
  assert.deepEqual(await counts(() => compile(kept)), [1, 0])
  assert.deepEqual(await counts(() => compile(dropped)), [0, 1])
})

test('a limit of 0 empties the cache and keeps it empty', () => {
  setCacheLimit(0)
  compile(component())
  const { entries, bytes } = cacheStats()
  assert.deepEqual([entries, bytes], [0, 0])
})

test('a compile that does not ask the cache is no miss', async () => {
  assert.deepEqual(await counts(() => compile(component(), { cache: false })), [0, 0])
  assert.deepEqual(await counts(() => createCompiler().compileAsync(component())), [0, 0])
  setCacheLimit(0)
  assert.deepEqual(await counts(() => compile(component())), [0, 0])
})

test('one bad call does not fail the others in its batch', async () => {
  const calls = Array.from({ length: 200 }, (_, index) => compileAsync(index === 7 ? null : component()))
  const rejected = (await Promise.allSettled(calls)).flatMap(({ status }, index) => (status === 'rejected' ? index : []))
  assert.deepEqual(rejected, [7])
})

test('an unknown option or value is an error that names it', () => {
  assert.throws(() => compile(component(), { sourcemap: true }), /sourcemap/)
  assert.throws(() => compile(component(), { propsDestructure: 'yes' }), /propsDestructure/)
  assert.throws(() => compile(component(), { assetUrls: { bass: '/' } }), /assetUrls/)
  assert.throws(() => setCacheLimit(NaN), RangeError)
})
