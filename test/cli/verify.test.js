import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { emptyFolder, project, repository, write } from '../plugin/support/project.js'
import { modulesWith, vuelo } from './support.js'

const FILES = {
  'src/Spaced.vue': '<template><b>a   b</b></template>',
  'src/Typed.vue': `<script setup lang="ts">defineProps<{ a?: boolean }>()</script>
    <template><p v-if="a" /></template><style scoped lang="scss">p { b { color: red } }</style>`,
}

test('reports equal programs in each mode, with both times', () => {
  const { stdout, status } = vuelo(project(FILES), ['verify', 'src'])
  const lines = stdout.trim().split('\n')
  assert.deepEqual(
    lines.map((line) => line.split(' ')[0]),
    ['build', 'build-ssr', 'dev', 'dev-ssr'],
  )
  for (const line of lines) assert.match(line, /2 of 2 the same \(official [\d.]+ m?s, Vuelo [\d.]+ m?s\)$/)
  assert.equal(status, 0)
})

test("catches a real difference from the project's own plugin", () => {
  const modules = emptyFolder()
  for (const name of ['vue', 'vite'])
    fs.symlinkSync(path.join(repository, 'node_modules', name), path.join(modules, name), 'junction')
  write(modules, {
    '@vitejs/plugin-vue/package.json': '{ "type": "module", "exports": "./index.js" }',
    '@vitejs/plugin-vue/index.js': `import vue from ${JSON.stringify(import.meta.resolve('@vitejs/plugin-vue'))}
      export default () => vue({ template: { compilerOptions: { whitespace: 'preserve' } } })`,
  })
  const { stdout, status } = vuelo(project(FILES, modules), ['verify', 'src', '--modes', 'build,dev'])
  assert.match(stdout, /^src.Spaced\.vue differs \(build, dev\)\n +official: "a {3}b"\n +vuelo: +"a b"\n/)
  assert.match(stdout, /build +1 of 2 the same/)
  assert.equal(status, 1)
})

test('--json tells apart what could not be compared', () => {
  const root = project({
    'Broken.vue': '<template><p v-else /></template>',
    'Conditional.vue': `<script setup lang="ts">defineProps<1 extends 1 ? { a: string } : {}>()</script>`,
    'Mixin.vue': '<template>a</template><style lang="scss">a { @include shared }</style>',
  })
  const { stdout, status } = vuelo(root, ['verify', '.', '--json', '--modes', 'build'])
  const { modes, findings } = JSON.parse(stdout)
  const { milliseconds: _times, ...counts } = modes[0]
  assert.deepEqual(counts, { mode: 'build', same: 1, different: 0, bothRefuse: 1, onlyVuelo: 1, skippedStyles: 1 })
  assert.deepEqual(
    findings.map(({ file, status }) => `${file} ${status}`),
    ['Broken.vue both-refuse', 'Conditional.vue only-vuelo'],
  )
  assert.equal(status, 0)
})

test("the order of the import from Vue does not show through the devtools' inspector", () => {
  const root = project({
    ...FILES,
    'src/Box.vue': '<template><div><p>box</p><Other v-if="a" /><Other /></div></template>',
    'vite.config.js': `import vue from '@vitejs/plugin-vue'\nimport devtools from 'vite-plugin-vue-devtools'
      export default { plugins: [vue(), devtools()] }`,
  })
  const { stdout, status } = vuelo(root, ['verify', 'src', '--modes', 'dev'])
  assert.match(stdout, /^dev +3 of 3 the same/)
  assert.equal(status, 0)
})

test("says in one sentence that the official plugin cannot run on Vite 5's dev server", () => {
  const { stdout, status } = vuelo(project(FILES, modulesWith({ vite: 'vite5' })), ['verify', 'src', '--modes', 'dev'])
  assert.match(stdout, /^The official plugin crashes with ".+", so 2 components, .* only with Vuelo \(dev\)\.\n\ndev /)
  assert.equal(status, 0)
})
