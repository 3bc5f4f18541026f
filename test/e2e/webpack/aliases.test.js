import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { project } from '../../plugin/support/project.js'
import { build, BUNDLERS, typeScriptRule } from './support.js'

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  test(`${name}: a Boolean behind resolve.alias is cast`, async () => {
    const root = project({
      'types/flag.ts': 'export type Flag = boolean',
      'App.vue': `<script setup lang="ts">import type { Flag } from '@types-of/flag'
        defineProps<{ aliased?: Flag }>()</script>`,
      'main.js': "import App from './App.vue'\nconsole.log(App)",
    })
    const resolve = { alias: { '@types-of': `${root}/types` } }
    const folder = await build(bundler, root, { resolve, rules: [typeScriptRule] })
    assert.match(fs.readFileSync(`${folder}/main.js`, 'utf8'), /aliased:\s*\{\s*type:\s*Boolean/)
  })
}
