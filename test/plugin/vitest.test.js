import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { project, repository } from './support/project.js'

const COUNTER = `<template>
  <button @click="add">東京 {{ n }}</button>
</template>

<script setup lang="ts">
import { ref } from 'vue'
interface Unused {
  field: string
}
const n = ref<number>(0)
function add(): void {
  if (n.value > 100) {
    console.log('never') // line 13
  }
  n.value++ // line 15
}
</script>`

test('Vitest mounts and server-renders a component, and its coverage lands on the right lines', () => {
  const files = {
    'Counter.vue': COUNTER,
    'vitest.config.js': `import vue, { cacheStats } from '${pathToFileURL(`${repository}/index.js`)}'
      process.on('exit', () => console.log('native compiles:', cacheStats().misses))
      const coverage = { enabled: true, include: ['*.vue'], reporter: ['json'] }
      export default { cacheDir: '.cache', plugins: [vue()], test: { coverage } }`,
    'client.test.js': `// @vitest-environment happy-dom
      import { mount } from '@vue/test-utils'\nimport { expect, test } from 'vitest'\nimport Counter from './Counter.vue'
      test('counts', async () => {
        const wrapper = mount(Counter)
        await wrapper.trigger('click')
        expect(wrapper.text()).toBe('東京 1')
      })`,
    'server.test.js': `import { expect, test } from 'vitest'\nimport { createSSRApp } from 'vue'
      import { renderToString } from 'vue/server-renderer'\nimport Counter from './Counter.vue'
      test('renders', async () => expect(await renderToString(createSSRApp(Counter))).toBe('<button>東京 0</button>'))`,
  }
  // TEST_MODULES is a node_modules with another Vitest.
  const root = project(files, process.env.TEST_MODULES)
  const run = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'], {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
  })
  assert.equal(run.status, 0, run.stdout + run.stderr)
  assert.match(run.stdout, /2 passed[^]*native compiles: [2-9]/)

  const [{ statementMap, s: counts }] = Object.values(
    JSON.parse(fs.readFileSync(`${root}/coverage/coverage-final.json`)),
  )
  const lines = (ran) =>
    Object.keys(counts)
      .filter((key) => counts[key] > 0 === ran)
      .map((key) => statementMap[key].start.line)
  assert.deepEqual([...new Set(lines(false))], [13])
  for (const line of [10, 12, 15]) assert.ok(lines(true).includes(line), `line ${line} ran`)
})
