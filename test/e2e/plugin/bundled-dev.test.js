// Vite's bundled dev mode.
import fs from 'node:fs'
import { test } from 'node:test'
import { hasStyle, open, showsText } from '../../plugin/support/browser.js'
import { project, serve, vue, write } from '../../plugin/support/project.js'

test('the bundled dev mode follows styles, types and new components', async (t) => {
  const source = `<script setup lang="ts">import type { Props } from './types'; defineProps<Props>()</script>
    <template><p>{{ typeof flag }}</p><LateComer /></template><style scoped>p { order: 1 }</style>`
  const root = project({ 'App.vue': source, 'types.ts': 'export interface Props { flag?: string }' })
  fs.mkdirSync(`${root}/src/components`, { recursive: true })
  const server = await serve(t, root, { plugins: [vue({ components: {} })], experimental: { bundledDev: true } })
  const page = await open(t, server.url)
  await showsText(page, 'p', 'undefined')
  write(root, { 'types.ts': 'export interface Props { flag?: boolean }' })
  await showsText(page, 'p', 'boolean')
  write(root, { 'App.vue': source.replace('order: 1', 'order: 2') })
  await hasStyle(page, 'p', 'order', '2')
  write(root, { 'src/components/deep/LateComer.vue': '<template><b>arrived</b></template>' })
  await showsText(page, 'b', 'arrived')
})
