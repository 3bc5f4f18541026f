// A long day of edits through one dev server.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import v8 from 'node:v8'
import vm from 'node:vm'
import { cacheStats, setCacheLimit } from 'vuelo'
import { project, serve, write } from '../plugin/support/project.js'

v8.setFlagsFromString('--expose-gc')
const collectGarbage = vm.runInNewContext('gc')

const EDITS = 10_000
const CACHE_BYTES = 4 << 20

const component = ({ script, template, style }) => `<script setup lang="ts">
import type { Props } from './types'
defineProps<Props>()
const label = 'script ${script}'
</script>
<template><div>${'<p :title="label">{{ label }}</p>'.repeat(50)}template ${template}</div></template>
<style scoped>p { order: ${style} }</style>`
const types = (edit) =>
  `export interface Props { prop${edit}?: boolean }\n${'interface Filler { a: string; b: number[] }\n'.repeat(200)}`

test(`memory stays flat over ${EDITS} edits`, async (t) => {
  setCacheLimit(CACHE_BYTES)
  const edits = { script: 0, template: 0, style: 0, types: 0 }
  const root = project({ 'App.vue': component(edits), 'types.ts': types(0) })
  // The real watcher drops changes that come this fast, so the test stands in for it.
  const server = await serve(t, root, { server: { watch: null }, optimizeDeps: { noDiscovery: true } })
  const client = server.environments.client
  const styleUrl = (await client.transformRequest('/App.vue')).code.match(/"(\/App.vue\?vue&type=style[^"]*)"/)[1]
  await client.transformRequest(styleUrl)
  let onUpdate
  client.hot.send = (payload) => payload.type === 'update' && onUpdate()

  const megabytes = []
  for (let edit = 1; edit <= EDITS; edit++) {
    const part = Object.keys(edits)[edit % 4]
    edits[part] = edit
    const file = part === 'types' ? 'types.ts' : 'App.vue'
    write(root, { [file]: part === 'types' ? types(edit) : component(edits) })
    await new Promise((resolve) => {
      onUpdate = resolve
      server.watcher.emit('change', `${root}/${file}`)
    })
    const { code } = await client.transformRequest(part === 'style' ? styleUrl : '/App.vue')
    assert.ok(
      code.includes({ types: 'prop', style: 'order: ' }[part]?.concat(edit) ?? `${part} ${edit}`),
      `edit ${edit} was missed`,
    )
    if (edit % 1000 === 0) {
      collectGarbage()
      megabytes.push(Math.round(process.memoryUsage.rss() / 2 ** 20))
    }
  }
  t.diagnostic(`Resident megabytes after each 1,000 edits: ${megabytes.join(' ')}`)
  assert.ok(cacheStats().bytes <= CACHE_BYTES)
  // Keeping one source text for each edit would add more than this.
  assert.ok(Math.min(...megabytes.slice(-3)) - Math.max(...megabytes.slice(1, 4)) < 12, megabytes.join(' '))
})
