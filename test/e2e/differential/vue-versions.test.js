// Other releases of Vue than the followed one, which are fetched once from the registry.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { test } from 'node:test'
import { verify } from '../../../cli/comparer/index.js'
import { folderWithVue } from '../../../cli/comparer/releases.js'
import { findComponents } from '../../../cli/files.js'
import { compile } from '../../../index.js'
import { modulesWith, vuelo } from '../../cli/support.js'
import { openBuilt, showsText } from '../../plugin/support/browser.js'
import { build, project, recordingLogger, renderBuilt, repository } from '../../plugin/support/project.js'
import { assertStatus, casesFolder } from '../../differential/support.js'

const [OLDEST, CANDIDATE] = ['3.5.0', '3.6.0-rc.9']
const folders = {}
for (const version of [OLDEST, CANDIDATE]) folders[version] = await folderWithVue(version, repository)

const projectOn = (version, files) => project(files, modulesWith({ vue: `${folders[version]}/node_modules/vue` }))
const cases = findComponents([path.join(casesFolder, 'valid')])

for (const [vue, folder] of Object.entries(folders)) {
  test(`Vue ${vue} has every helper that is imported for it`, () => {
    const require = createRequire(`${folder}/`)
    const imported = new Set()
    for (const filename of cases) {
      for (const target of [{}, { ssr: true }, { isProduction: true }]) {
        const { code } = compile(fs.readFileSync(filename, 'utf8'), { filename, vue, ...target })
        for (const [, list, module] of code.matchAll(/import \{([^}]*)\} from ['"](vue(?:\/server-renderer)?)['"]/g)) {
          for (const [, name] of list.matchAll(/(\w+) as _\1\b/g)) {
            assert.ok(name in require(module), `${name} in ${filename}`)
            imported.add(name)
          }
        }
      }
    }
    assert.ok(imported.size > 50, `only ${imported.size} helpers were seen`)
  })

  test(`the server of Vue ${vue} gets CSS variables and true-value in a form that it reads`, async () => {
    const root = projectOn(vue, {
      'App.vue': `<script setup>import { ref } from 'vue'; const size = 7; const answer = ref('no')</script>
        <template><p><input v-model="answer" type="checkbox" true-value="yes" false-value="no"></p></template>
        <style>p { order: v-bind(size) }</style>`,
    })
    assert.match(await renderBuilt(root), /^<p style="--\w+:7;"><input type="checkbox"><\/p>$/)
  })
}

test('on the oldest Vue, two branches that render one slot do not share its state', async (t) => {
  const root = projectOn(OLDEST, {
    'App.vue': `<script setup>import Either from './Either.vue'; import Born from './Born.vue'</script>
      <template><Either><Born /></Either></template>`,
    'Either.vue': `<script setup>import { ref } from 'vue'; const first = ref(true)</script>
      <template><button @click="first = false" /><slot v-if="first" /><slot v-else /></template>`,
    'Born.vue': `<script setup>const number = (window.born = (window.born ?? 0) + 1)</script>
      <template><i>{{ number }}</i></template>`,
  })
  const page = await openBuilt(t, root)
  await showsText(page, 'i', '1')
  await page.click('button')
  await showsText(page, 'i', '2')
})

test('on Vue 3.6, ordinary components are its own program, with the later fixes of 3.5', async () => {
  const root = folders[CANDIDATE]
  const own = findComponents([`${casesFolder}-3.6`])
  const verdicts = await verify({ root, files: [...own, ...cases], modes: ['build', 'dev-ssr'] })
  assertStatus(
    verdicts.filter(({ file }) => own.includes(file)),
    'same',
  )
  assertStatus(verdicts, 'same', 'vue-changed', 'only-vuelo')
  assert.ok(verdicts.filter(({ status }) => status === 'same').length > verdicts.length * 0.75)
})

test("verify tells Vue's own changes from a fault in the same file", () => {
  const shown = '<Transition><p v-show="a">{{ b }}</p></Transition>'
  const root = projectOn(OLDEST, {
    'Changed.vue': `<template>${shown}</template>`,
    'Faulty.vue': `<template>${shown}<b>{{ fault }}</b></template>`,
    'Slots.vue':
      '<template><slot v-if="a" /><slot v-else v-bind="b" /><template v-for="c in d" :key="c"><slot /></template></template>',
    'vite.config.js': `import vue from ${JSON.stringify(import.meta.resolve('vuelo'))}
      let isVuelo
      export default { plugins: [{
        name: 'fault',
        enforce: 'post',
        configResolved({ plugins }) { isVuelo = plugins.some(({ api }) => api?.version === vue().api.version) },
        transform: (code) => (isVuelo ? code.replace('_ctx.fault', '_ctx.other') : code),
      }] }`,
  })
  const verified = (...files) => vuelo(root, ['verify', ...files, '--modes', 'build'])
  const { stdout, status } = verified('Changed.vue', 'Faulty.vue')
  assert.match(stdout, /Since Vue 3\.5\.44, a <Transition> [^\n]*\n +1 file, such as Changed\.vue/)
  assert.match(stdout, /Faulty\.vue differs \(build\)\n +official: fault\n +vuelo: +other\n/)
  assert.equal(status, 1)
  const sound = verified('Changed.vue', 'Slots.vue')
  assert.match(sound.stdout, /1 of 2 the same, and 1 but for Vue's own changes/)
  assert.equal(sound.status, 0)
})

test('on a Vue that has not been compared, ordinary components stay native, with one warning', async () => {
  const modules = project({ 'vue/package.json': '{ "name": "vue", "version": "3.6.0-rc.15" }' })
  const setup = '<script setup>import Other from "./Other.vue"</script>'
  const files = {
    'App.vue': `${setup}<template><Other v-bind="$attrs" /></template>`,
    'Other.vue': '<template>a</template>',
  }
  const customLogger = recordingLogger()
  const { js } = await build(project(files, modules), { customLogger, build: { rollupOptions: { external: 'vue' } } })
  assert.match(js, /attrs: \$attrs/)
  assert.equal(customLogger.messages.filter((text) => /not been compared with Vue 3\.6\.0-rc\.15/.test(text)).length, 1)
})
