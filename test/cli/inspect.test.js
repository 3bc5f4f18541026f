import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { project } from '../plugin/support/project.js'
import { vuelo } from './support.js'

const SOURCE = `<script setup>import Known from './Known.vue'</script>
<template>😀<p :id="a" :class="b">{{ c }}</p>
<Known /><Other /><Tags /><KeepAlive /><component :is="d" /></template>`

const root = project({
  'Tags.vue': SOURCE,
  'Broken.vue': '<template><p v-else /></template>',
  'Pug.vue': '<template lang="pug">p a</template>',
})

test('spells out patch flags, and says how each tag is resolved', () => {
  const { stdout, status } = vuelo(root, ['inspect', 'Tags.vue', '--stage', 'transformed'])
  assert.match(stdout, /patch flag: 11 = TEXT \| CLASS \| PROPS/)
  assert.deepEqual(stdout.split('\n\n')[1].trim().split('\n'), [
    "<Known> is the script's variable Known",
    '<Other> is looked up at run time by resolveComponent',
    '<Tags> is looked up at run time by resolveComponent, and else this component itself',
    "<KeepAlive> is Vue's built-in KeepAlive",
    '<component> is chosen at run time by resolveDynamicComponent',
  ])
  assert.equal(status, 0)
})

test('--json gives every stage, with positions in the file', () => {
  const result = JSON.parse(vuelo(root, ['inspect', 'Tags.vue', '--json']).stdout)
  assert.deepEqual(Object.keys(result), ['blocks', 'tokens', 'ast', 'transformed', 'code', 'errors', 'warnings'])
  assert.ok(result.tokens.length > 10)
  for (const { start, end, line, column, text } of result.tokens) {
    assert.equal(SOURCE.slice(start, end), text)
    assert.equal(SOURCE.split('\n')[line - 1].slice(column - 1, column) || '\n', text[0])
  }
})

test('--prod and --ssr choose the target', () => {
  const code = (...flags) => vuelo(root, ['inspect', 'Tags.vue', '--stage', 'code', ...flags]).stdout
  assert.match(code(), /function _sfc_render/)
  assert.match(code('--ssr'), /function _sfc_ssrRender/)
  assert.match(code('--ssr', '--prod'), /__ssrInlineRender/)
})

test('shows the stages before an error, and then the error', () => {
  const { stdout, stderr, status } = vuelo(root, ['inspect', 'Broken.vue'])
  assert.match(stdout, /# ast\n[^]*directive v-else[^]*# code\n\(not reached/)
  assert.match(stderr, /Broken\.vue:1:14: error/)
  assert.equal(status, 1)
})

test('says where there is no template to show', () => {
  assert.equal(vuelo(root, ['inspect', 'Pug.vue', '--stage', 'ast']).stdout, '(no inline HTML template)\n')
})

// With UPDATE_DOCS=1, this writes the output into the page.
test('the walkthrough shows what the command prints', () => {
  const file = new URL('../../docs/internals/walkthrough.md', import.meta.url)
  const page = fs.readFileSync(file, 'utf8')
  const folder = project({ 'Greeting.vue': /```vue\n([^]*?)```/.exec(page)[1] })
  // As a string in the code spells it, with Windows's backslashes.
  const printedPath = JSON.stringify(path.join(folder, 'Greeting.vue')).slice(1, -1)
  let samples = 0
  const current = page.replace(/(?<=```console\n\$ npx vuelo (.*)\n)[^]*?(?=^```$)/gm, (_, command) => {
    samples++
    return vuelo(folder, command.split(' ')).stdout.replaceAll(printedPath, '/app/Greeting.vue')
  })
  if (process.env.UPDATE_DOCS) fs.writeFileSync(file, current)
  else assert.equal(page, current, 'Run this test with UPDATE_DOCS=1 to refresh docs/internals/walkthrough.md.')
  assert.ok(samples >= 5)
})
