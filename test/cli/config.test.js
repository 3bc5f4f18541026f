// The commands read the project's vite.config, and `verify` compares what leaves Vite's whole pipeline.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { project } from '../plugin/support/project.js'
import { modulesWith, vuelo } from './support.js'

const VUELO = JSON.stringify(import.meta.resolve('vuelo'))

const CONFIGURED = {
  'styles/shared.scss': '@mixin shared { color: red }',
  'parts/body.html': '<i>[[ a ]]</i>',
  'src/Tags.vue': '<template><x-map>[[ a ]]{{ + }}</x-map><p v-maybe="b" /><p v-else /></template>',
  'src/Sources.vue': `<template src="@/parts/body.html" />
    <style scoped lang="scss">@use '@/styles/shared'; a { @include shared.shared }</style>`,
  'src/Left.out.vue': '<template><p v-else /></template>',
}

const configWith = (plugin) => `import fs from 'node:fs'
  import vue from ${plugin}
  console.log('The config prints this.')
  const macro = { name: 'macro', enforce: 'pre', transform: (code) => code.replace('v-maybe', 'v-if') }
  const deploy = { name: 'deploy', closeBundle: () => fs.writeFileSync('deployed', '') }
  const compilerOptions = { delimiters: ['[[', ']]'], isCustomElement: (tag) => tag.startsWith('x-') }
  export default async () => ({
    plugins: [macro, [Promise.resolve(vue({ exclude: /out/, template: { compilerOptions } }))], deploy],
    resolve: { alias: { '@': process.cwd() } },
  })`

for (const [name, plugin] of [
  ['Vuelo', VUELO],
  ['the official plugin', '"@vitejs/plugin-vue"'],
]) {
  test(`the plugins, aliases and options of a config with ${name} count`, () => {
    const root = project({ ...CONFIGURED, 'vite.config.js': configWith(plugin) })
    const before = fs.readdirSync(root)

    const { stdout } = vuelo(root, ['verify', 'src/Tags.vue', 'src/Sources.vue', '--json', '--modes', 'build,dev'])
    const { modes, findings } = JSON.parse(stdout)
    assert.deepEqual(findings, [])
    assert.deepEqual(modes.map(({ same, skippedStyles }) => [same, skippedStyles]).flat(), [2, 0, 2, 0])

    const checked = vuelo(root, ['check', 'src', ...(plugin === VUELO ? ['--prod'] : [])])
    assert.match(checked.stdout, /^Checked 2 files in .*: 0 errors/)
    assert.match(checked.stderr, /`exclude` are left out/)
    assert.deepEqual(fs.readdirSync(root), before)
  })
}

test('inspect follows the config, unless it is told not to', () => {
  const root = project({ ...CONFIGURED, 'other.config.js': configWith(VUELO), 'vite.config.js': 'throw Error("Oh")' })
  const inspect = (...flags) => vuelo(root, ['inspect', 'src/Tags.vue', '--stage', 'ast', ...flags])
  assert.match(inspect('--config', 'other.config.js').stdout, /element <x-map>[^]*interpolation a [^]*v-if = b/)
  assert.match(inspect('--no-config').stdout, /component <x-map>/)
  const { stderr, status } = inspect()
  assert.deepEqual({ stderr, status }, { stderr: 'vuelo: vite.config.js could not be loaded: Oh\n', status: 2 })
})

test('check warns of an unknown tag, and fails where a name that two files claim is used', () => {
  const root = project({
    'vite.config.js': `import vue from ${VUELO}\nexport default { plugins: [vue({ components: {} })] }`,
    'src/components/a/Card.vue': '<template>a</template>',
    'src/components/b/Card.vue': '<template>b</template>',
    'src/Clash.vue': '<template>\n  <Card />\n</template>',
    'src/Typo.vue': '<template><Cart /></template>',
  })
  const { stdout, status } = vuelo(root, ['check', 'src', '--json'])
  const { errors, warnings } = JSON.parse(stdout)
  const places = (reports) => reports.map(({ file, line }) => `${path.basename(file)}:${line}`)
  assert.deepEqual([places(errors), places(warnings), status], [['Clash.vue:2'], ['Typo.vue:1'], 1])
  assert.match(errors[0].message, /a\/Card.vue[^]*b\/Card.vue/)
})

/** A config in which `fault` changes Vuelo's output alone, as a mistake in the compiler would. */
const faultyConfig = (fault) => `import vue from ${VUELO}
  let isVuelo
  const { version } = vue().api
  export default {
    plugins: [vue(), {
      name: 'fault',
      configResolved({ plugins }) { isVuelo = plugins.find(({ name }) => name === 'vite:vue').api.version === version },
      transform: (code, id) => (isVuelo && id.includes('.vue') ? (${fault})(code) : undefined),
    }],
  }`

const verdicts = (root, modes) =>
  JSON.parse(vuelo(root, ['verify', '.', '--json', '--modes', modes]).stdout).findings.map(
    ({ file, mode, status }) => `${path.basename(file)} ${mode} ${status}`,
  )

test('verify finds equal syntax trees that Vite reads differently', () => {
  const root = project({
    'vite.config.js': faultyConfig((code) => code.replace(/import\.meta(?=\.(env|glob))/, '($&)')),
    'Env.vue': '<script setup lang="ts">console.log((import.meta as any).env.VITE_NAME)</script>',
    'Glob.vue': `<script setup lang="ts">console.log((import.meta as any).glob('./main.*'))</script>`,
    'Plain.vue': '<script setup lang="ts">console.log(1 as any)</script>',
  })
  assert.deepEqual(verdicts(root, 'dev'), ['Env.vue dev different', 'Glob.vue dev different'])
})

for (const version of [5, 7]) {
  test(`on Vite ${version}, verify sees TypeScript settings that were not applied`, () => {
    const root = project(
      {
        'vite.config.js': faultyConfig((code) => code.replace(/class Model \{[^]*?\n\}/, 'class Model { age }')),
        'tsconfig.json': '{ "compilerOptions": { "useDefineForClassFields": false } }',
        'Fields.vue': '<script lang="ts">export class Model {\n  age!: number\n}\nexport default {}</script>',
        'Renamed.vue': `<script setup lang="ts">const a: string = 'b' + 'c'; const f = (a: number) => a</script>
          <template>{{ f(1) }}{{ a }}{{ undefined }}</template>`,
      },
      modulesWith({ vite: `vite${version}` }),
    )
    const modes = version === 5 ? ['build'] : ['build', 'dev']
    assert.deepEqual(
      verdicts(root, modes.join()),
      modes.map((mode) => `Fields.vue ${mode} different`),
    )
  })
}

test('verify does not compare Vuelo with itself', () => {
  const root = project({ 'A.vue': '<template>a</template>' }, modulesWith({ '@vitejs/plugin-vue': '..' }))
  const { stderr, status } = vuelo(root, ['verify', '.', '--modes', 'dev'])
  assert.match(stderr, /"@vitejs\/plugin-vue" is Vuelo in this project/)
  assert.equal(status, 2)
})

test('verify leaves the official plugin in its place, under a config that swaps it', () => {
  const swapping = faultyConfig((code) => code.replace('"a"', '"b"')).replace('[vue(),', '[vue(), swap(),')
  const imported = `import swap from ${JSON.stringify(import.meta.resolve('vuelo/swap'))}\n`
  const root = project({ 'A.vue': '<template>a</template>', 'vite.config.js': imported + swapping })
  assert.deepEqual(verdicts(root, 'build'), ['A.vue build different'])
})

test('a Vite or Vue that is too old gets one message', () => {
  for (const [command, name, version, message] of [
    ['verify', 'vite', '4.5.3', 'Vuelo needs Vite 5.0.0 or later, and this project has 4.5.3.'],
    ['check', 'vue', '3.4.38', 'Vuelo needs Vue 3.5.0 or later, and this project has 3.4.38.'],
    ['inspect', 'vue', '2.7.16', 'Vuelo needs Vue 3.5.0 or later, and this project has 2.7.16.'],
  ]) {
    const modules = project({ [`${name}/package.json`]: JSON.stringify({ name, version }) })
    const { stdout, stderr, status } = vuelo(project({ 'A.vue': '<template>a</template>' }, modules), [
      command,
      'A.vue',
    ])
    assert.deepEqual({ stdout, stderr, status }, { stdout: '', stderr: `vuelo: ${message}\n`, status: 2 })
  }
})
