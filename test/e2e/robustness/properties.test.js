// What holds for any input at all. SEEDS=2000 tries that many mutations of each case.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping'
import { parseSync } from 'rolldown/utils'
import { compile, setCacheLimit } from 'vuelo'
import { mutate, samples } from '../../robustness/mutations.js'

setCacheLimit(0)

function check(source, options) {
  const { code, map, errors, warnings, scriptModule, script, scriptSetup } = compile(source, options)
  const lines = source.split('\n')
  for (const { code, message, line, column, frame } of [...errors, ...warnings]) {
    assert.notEqual(code, 'internal', message)
    assert.ok(message && frame.includes('^'))
    assert.ok(
      line >= 1 && line <= lines.length && column >= 1 && column <= lines[line - 1].length + 1,
      `${line}:${column}`,
    )
  }
  if (errors.length) return assert.equal(code, '')
  // A script in any other language is handed on unread.
  const jsx = /^[jt]sx$/.test((scriptSetup ?? script)?.attrs.lang) ? scriptModule?.code : ''
  for (const [text, lang] of [
    [code, 'js'],
    [jsx ?? '', 'tsx'],
  ]) {
    assert.deepEqual(
      parseSync(`a.${lang}`, text, { sourceType: 'module' }).errors.map(({ message }) => message),
      [],
      text,
    )
  }
  for (const [, , line, column] of map ? decodedMappings(new TraceMap(map)).flat() : []) {
    assert.ok(column <= lines[line]?.length, `a mapping to ${line}:${column}`)
  }
  return true
}

function holds(source, options) {
  try {
    return check(source, options)
  } catch (error) {
    error.message += `\n${JSON.stringify(options)}\n${source}`
    throw error
  }
}

test('a mutated component gives errors within the file, or JavaScript that parses', () => {
  const seeds = Number(process.env.SEEDS ?? 200)
  let compiled = 0
  // Each case is mutated on its own, so that adding one leaves the others' inputs as they are.
  for (const sample of samples) {
    for (let seed = 0; seed < seeds; seed++) {
      const { source, options } = mutate(sample.source.length * 1e6 + seed, [sample])
      if (holds(source, options)) compiled++
    }
  }
  const share = compiled / (seeds * samples.length)
  assert.ok(share > 0.1 && share < 0.9, `a share of ${share} compiled`)
})

test('so do the inputs that longer runs have found', () => {
  const unprintable = [
    '<A><template #[a,b] /></A>',
    '<A v-model:[a,b]="c" />',
    '<p :a="b <!-- {\n.c" />',
    '<p @a="b\n--> {" />',
  ]
  for (const html of unprintable) assert.ok(!holds(`<template>${html}</template>`, {}), html)
  assert.ok(!holds('<script setup>#!a\n</script>', {}))
  for (const html of ['<p :a="b, c.d" />', '<p :a,0 />', '<A><template v-for="a in b" #[a]="{ a }" /></A>']) {
    for (const ssr of [false, true]) assert.ok(holds(`<template>${html}</template>`, { ssr }), html)
  }
  for (const removed of ['defineOptions({})', 'import "b"', 'const { b } = defineProps(["b"])']) {
    assert.ok(holds(`<script setup>let a = []\n${removed}\n;[...a].sort()</script>`, {}), removed)
  }
})

test('so does a component that is cut short at any place', () => {
  for (const { filename, source } of samples) {
    const characters = [...source]
    for (let end = 0; end < characters.length; end++) holds(characters.slice(0, end).join(''), { filename })
  }
})
