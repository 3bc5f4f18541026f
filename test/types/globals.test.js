// Global types and `script.fs`, through real builds.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { describe, test } from 'node:test'
import ts from 'typescript'
import { createUnimport } from 'unimport'
import { pluginAround } from '../../plugin/index.js'
import { Requests } from '../../plugin/rollup/requests.js'
import { project, renderBuilt, vue, write } from '../plugin/support/project.js'

const badge = (type, imports = '') => ({
  'App.vue': `<script setup>import Badge from './src/Badge.vue'</script><template><Badge label="new" round /></template>`,
  'src/Badge.vue': `<script setup lang="ts">${imports}\ndefineProps<${type}>()</script>
    <template><b>{{ label }} {{ round }}</b></template>`,
})
const BADGE_PROPS = 'interface BadgeProps { label: string, round?: boolean }'
const RIGHT = '<b>new true</b>'

const WITH_REFERENCES = {
  'tsconfig.json':
    '{ "files": [], "references": [{ "path": "./tsconfig.node.json" }, { "path": "./tsconfig.app.json" }] }',
  'tsconfig.node.json': '{ "include": ["vite.config.*"] }',
  'tsconfig.app.json': '{ "include": ["env.d.ts", "src/**/*", "src/**/*.vue"] }',
  'env.d.ts': '/// <reference types="vite/client" />',
}

test('a global type gives props, and a global Boolean is cast', async () => {
  const globals = { 'src/types.ts': `export {}\ndeclare global { ${BADGE_PROPS}; type Flag = boolean }` }
  for (const type of ['BadgeProps', '{ label: string, round?: Flag }']) {
    assert.equal(await renderBuilt(project({ ...WITH_REFERENCES, ...globals, ...badge(type) })), RIGHT)
  }
})

describe('the declarations that unimport prints', () => {
  const files = { ...badge('BadgeProps'), 'src/badge.ts': `export ${BADGE_PROPS}` }
  const imports = [
    { name: 'BadgeProps', from: './src/badge', type: true },
    { name: 'ref', from: 'vue' },
  ]
  const declarations = () => createUnimport({ imports }).generateTypeDeclarations()

  test('in a file that a listed one refers to', async () => {
    const root = project({ ...files, ...WITH_REFERENCES, 'env.d.ts': '/// <reference path="imports.d.ts" />' })
    write(root, { 'imports.d.ts': await declarations() })
    assert.equal(await renderBuilt(root), RIGHT)
  })

  test('given to the plugin core, with no file', async () => {
    const [root, requests] = [project(files), new Requests({})]
    const plugins = [pluginAround(requests)]
    await assert.rejects(renderBuilt(root, { plugins }), /Cannot resolve `BadgeProps`/)
    requests.project.setGlobalTypes({ file: `${root}/imports.d.ts`, text: await declarations() })
    assert.equal(await renderBuilt(root, { plugins }), RIGHT)
  })
})

describe('script.fs', () => {
  const component = badge('BadgeProps', `import type { BadgeProps } from './badge'`)
  const onDisk = { ...component, 'src/badge.ts': `\ufeffexport ${BADGE_PROPS}\r\n` }
  const disk = { fileExists: fs.existsSync, readFile: (file) => fs.readFileSync(file, 'utf8') }
  const render = (files, given) => renderBuilt(project(files), { plugins: [vue({ script: { fs: given } })] })

  test('is accepted where it reads the disk', async () => {
    const unguarded = { ...disk, fileExists: (file) => fs.statSync(file).isFile(), realpath: fs.realpathSync }
    for (const given of [disk, unguarded, ts.sys]) assert.equal(await render(onDisk, given), RIGHT)
  })

  test('is refused where it answers otherwise', async () => {
    const virtual = { fileExists: (file) => file.endsWith('/badge.ts'), readFile: () => `export ${BADGE_PROPS}` }
    await assert.rejects(render(component, virtual), /script\.fs has a file that the disk lacks: \S+\/src\/badge\.ts/)
    await assert.rejects(render(onDisk, virtual), /script\.fs has other text than the disk: \S+\/src\/badge\.ts/)
    await assert.rejects(
      render(onDisk, { ...disk, fileExists: () => false }),
      /script\.fs lacks a file that is on disk/,
    )
  })
})
