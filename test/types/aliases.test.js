// Each form of a bundler's alias leads to a prop's type.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createCompiler } from '../../lib/compile.js'
import { viteAliases, webpackAliases } from '../../plugin/core/aliases.js'
import { project } from '../plugin/support/project.js'

const root = project({ 'types/flag.ts': 'export type Flag = boolean' })

function isCast(aliases, source) {
  const script = `import type { Flag } from '${source}'\ndefineProps<{ on?: Flag }>()`
  const compiler = createCompiler({ aliases, isProduction: true })
  const { code } = compiler.compile(`<script setup lang="ts">${script}</script>`, { filename: `${root}/App.vue` })
  return code.includes('on: { type: Boolean, default: undefined }')
}

test('Vite’s aliases', () => {
  const aliases = viteAliases(
    [
      { find: '$t', replacement: `${root}/types` },
      { find: '@', replacement: '/types' },
      { find: /^~(\w+):/, replacement: `${root}/$1/` },
    ],
    root,
  )
  for (const source of ['$t/flag', '@/flag', '~types:flag']) assert.ok(isCast(aliases, source), source)
  assert.ok(!isCast(aliases, '$ts/flag'))
})

test('webpack’s aliases', () => {
  const aliases = webpackAliases({
    flag$: `${root}/types/flag.ts`,
    '@': [`${root}/nowhere`, `${root}/types`],
    't-*': `${root}/types/*`,
    ignored: false,
  })
  for (const source of ['flag', '@/flag', 't-flag']) assert.ok(isCast(aliases, source), source)
  for (const source of ['flag/more', 'ignored']) assert.ok(!isCast(aliases, source), source)
  assert.ok(isCast(webpackAliases([{ name: '@', alias: `${root}/types` }]), '@/flag'))
})
