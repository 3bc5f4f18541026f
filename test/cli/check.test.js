import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { project } from '../plugin/support/project.js'
import { vuelo } from './support.js'

const root = project({
  'good/Fine é.vue': '\ufeff<template>\r\n<p>{{ a }}</p>\r\n</template>',
  'good/Nested.vue': '<template><p><div /></p></template>',
  'good/node_modules/dependency/Broken.vue': '<template><p></template>',
  'bad/Branch.vue': '<template>\n  😀 <p v-else />\n</template>',
  'bad/Style.vue': '<template>a</template>\n<style scoped>\na { color: red\n</style>',
  'other/Teleport.vue': '<template><Teleport>[[ a + ]]</Teleport></template>',
})

test('warnings alone pass, and dependencies are left out', () => {
  const { stdout, status } = vuelo(root, ['check', 'good', 'good/Nested.vue'])
  assert.match(stdout, /Nested\.vue:1:14: warning: /)
  assert.match(stdout, /Checked 2 files in .*: 0 errors, 1 warning\n$/)
  assert.equal(status, 0)
})

test('each error has its place and frame', () => {
  const { stdout, stderr, status } = vuelo(root, ['check', 'bad'])
  assert.match(stdout, /^bad.Branch\.vue:2:9: error: [^]*<p v-else \/>\n.*\^/)
  assert.match(stdout, /^bad.Style\.vue:3:1: error: /m)
  assert.deepEqual({ stderr, status }, { stderr: '', status: 1 })
})

test('--json gives the same findings as data', () => {
  const { stdout, status } = vuelo(root, ['check', '--json', 'bad/Branch.vue', 'good'])
  const { files, errors, warnings } = JSON.parse(stdout)
  assert.deepEqual([files, warnings.length, status], [3, 1, 1])
  assert.deepEqual(
    errors.map(({ file, line, code }) => [file, line, code]),
    [[path.join('bad', 'Branch.vue'), 2, 30]],
  )
})

test('the target and the options reach the compiler', () => {
  assert.equal(vuelo(root, ['check', 'other']).status, 0)
  assert.equal(vuelo(root, ['check', 'other', '--ssr']).status, 1)
  assert.equal(vuelo(root, ['check', 'other', '--options', '{"delimiters":["[[","]]"]}']).status, 1)
})

test('colour is for terminals, or on request', () => {
  assert.ok(!vuelo(root, ['check', 'bad']).stdout.includes('\x1b'))
  assert.ok(vuelo(root, ['check', 'bad'], { FORCE_COLOR: '1' }).stdout.includes('\x1b[31merror'))
})
