// A correction is visible, and is no warning.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { rollup } from 'rollup'
import { compile } from 'vuelo'
import { vuelo } from '../cli/support.js'
import { build, emptyFolder, project, recordingLogger, repository, vue, write } from '../plugin/support/project.js'
import { read } from '../plugin/support/samples.js'

const CORRECTED = `<script setup lang="ts" generic="T extends boolean">
defineProps<{ many?: T }>()
</script>
<template><p class="a">a   b</p></template>
<style scoped>
:global(.dark) .a { top: 0 }
</style>`

test('a result lists its corrections, with their places, and has no warning for them', () => {
  const { corrections, corrected, warnings } = compile(CORRECTED)
  assert.deepEqual(corrections, ['boolean-prop', 'around-global'])
  assert.deepEqual(
    corrected.map(({ code, line }) => [code, line]),
    [
      ['boolean-prop', 2],
      ['around-global', 6],
    ],
  )
  assert.deepEqual(warnings, [])
  assert.deepEqual(compile('<template><p /></template>').corrections, [])
})

test("each module's meta has its own, under Vite and Rollup", async () => {
  const root = project({ 'App.vue': CORRECTED.replace('"ts"', '"tsx"'), 'Plain.vue': '<template>a</template>' })
  const input = [`${root}/App.vue`, `${root}/Plain.vue`]
  function recording(found) {
    return {
      name: 'recording',
      buildEnd() {
        for (const id of this.getModuleIds()) {
          const corrections = this.getModuleInfo(id).meta.vuelo?.corrections
          if (corrections) found[path.basename(id).replace(/\?vue&type=(\w+).*/, ' $1')] = corrections
        }
      },
    }
  }
  const expected = { 'App.vue': ['boolean-prop'], 'App.vue style': ['around-global'], 'Plain.vue': [] }
  const [inVite, inRollup, customLogger] = [{}, {}, recordingLogger()]
  const rollupOptions = { input, external: ['vue'] }
  await build(root, { plugins: [vue(), recording(inVite)], customLogger, logLevel: 'warn', build: { rollupOptions } })
  assert.deepEqual(inVite, { ...expected, 'App.vue script': ['boolean-prop'] })
  assert.ok(!customLogger.messages.join().includes('App.vue:'), customLogger.messages.join())

  write(root, { 'App.vue': CORRECTED })
  await (await rollup({ ...rollupOptions, plugins: [vue(), recording(inRollup)] })).close()
  assert.deepEqual(inRollup, expected)
})

test('verify reports a corrected file with the line and the reason, and exits 0', () => {
  const { stdout, status } = vuelo(project({ 'src/A.vue': CORRECTED }), ['verify', 'src', '--modes', 'build,dev'])
  assert.match(stdout, /^src.A\.vue:2:\d+ is corrected \(build, dev\)\n {2}\w.+\. \[boolean-prop\]$/m)
  assert.match(stdout, /^src.A\.vue:6:\d+ is corrected \(build, dev\)\n {2}\w.+\. \[around-global\]$/m)
  assert.match(stdout, /^build +0 of 1 the same, 1 corrected/m)
  assert.equal(status, 0)
})

test('any other difference in a corrected file still counts', () => {
  const modules = emptyFolder()
  for (const name of ['vue', 'vite'])
    fs.symlinkSync(`${repository}/node_modules/${name}`, `${modules}/${name}`, 'junction')
  write(modules, {
    '@vitejs/plugin-vue/package.json': '{ "type": "module", "exports": "./index.js" }',
    '@vitejs/plugin-vue/index.js': `import vue from ${JSON.stringify(import.meta.resolve('@vitejs/plugin-vue'))}
      export default () => vue({ template: { compilerOptions: { whitespace: 'preserve' } } })`,
  })
  const { stdout, status } = vuelo(project({ 'A.vue': CORRECTED }, modules), [
    'verify',
    '.',
    '--modes',
    'build',
    '--json',
  ])
  const [finding] = JSON.parse(stdout).findings
  assert.deepEqual([finding.status, finding.official, finding.vuelo], ['different', '"a   b"', '"a b"'])
  assert.equal(finding.corrections.length, 2)
  assert.equal(status, 1)
})

test('check lists them on request', () => {
  const root = project({ 'A.vue': CORRECTED })
  assert.doesNotMatch(vuelo(root, ['check', '.']).stdout, /correct/)
  const { stdout, status } = vuelo(root, ['check', '.', '--corrections'])
  assert.match(stdout, /^A\.vue:6:\d+: corrected: /m)
  assert.match(stdout, /0 errors, 0 warnings, 2 corrections$/m)
  assert.equal(status, 0)
  const { corrections } = JSON.parse(vuelo(root, ['check', '.', '--corrections', '--json']).stdout)
  assert.deepEqual(
    corrections.map(({ file, code }) => `${file} ${code}`),
    ['A.vue boolean-prop', 'A.vue around-global'],
  )
})

test('the docs list every correction, and no other', () => {
  const crates = fs.readdirSync(`${repository}/crates`).map((name) => `${repository}/crates/${name}/src/corrections.rs`)
  const sources = crates.filter(fs.existsSync).map((file) => fs.readFileSync(file, 'utf8'))
  const codes = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), ([, code]) => code))].sort()
  const inCode = codes(sources.join(), /code: "([\w-]+)"/g)
  assert.ok(inCode.length > 10)
  assert.deepEqual(codes(read('docs/internals/corrections.md'), /^\| `([a-z-]+)` \|/gm), inCode)
  const summary = read('docs/reference/differences.md').split('\n## ')[1]
  assert.deepEqual(codes(summary.match(/^\|[^|]*/gm).join(), /`([a-z-]+)`/g), inCode)
})
