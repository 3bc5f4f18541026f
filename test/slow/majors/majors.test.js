// Other major versions of the tools than those of the quick suite, and the first minor version of Vite 8.
import assert from 'node:assert/strict'
import path from 'node:path'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { vuelo } from '../../cli/support.js'
import { openFolder, showsText } from '../../plugin/support/browser.js'
import { project } from '../../plugin/support/project.js'
import { installIn, needsNewerNode } from '../frameworks/install.js'
import { nuxtTests } from '../frameworks/nuxt.js'
import { run } from '../frameworks/support.js'

const skip = needsNewerNode && 'these packages need Node 22 or later'
const modules = path.join(import.meta.dirname, 'node_modules')
if (!skip) installIn(import.meta.dirname)

const script = (code, template = '<p />') =>
  `<script setup lang="ts">\n${code}\n</script><template>${template}</template>`

describe('Rollup 5', { skip }, async () => {
  process.env.TEST_ROLLUP = pathToFileURL(`${modules}/rollup5/dist/es/rollup.js`)
  await import('../../e2e/plugin/rollup.test.js')
})

describe('Vitest 5', { skip }, async () => {
  process.env.TEST_MODULES = modules
  await import('../../plugin/vitest.test.js')
})

describe('Nuxt 3', { skip }, () => nuxtTests(modules, { apis: [undefined], warnsOfLinks: false }))

describe('TypeScript 7', { skip }, () => {
  const files = {
    'vite.config.js': `import vue from 'vuelo'\nexport default { plugins: [vue()] }`,
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] } }, "include": ["*.ts", "*.vue"] }',
    'types.ts': 'export type Flag = boolean\nexport interface Props { loud?: boolean }',
    'App.vue': script(
      `import type { Props } from '@/types'\nimport One from './One.vue'\ndefineProps<Props>()`,
      '<p>{{ loud }}</p><One on />',
    ),
    'One.vue': script(
      `import type { Flag } from './types'\ndefineProps<{ on?: Flag }>()\ndefineModel<Flag>()`,
      '<p>{{ on }}</p>',
    ),
    'Local.vue': script('defineProps<{ on?: boolean }>()'),
  }

  test('imported types become props', async (t) => {
    const root = project(files, modules)
    run(root, `${modules}/vite/bin/vite.js`, 'build')
    await showsText(await openFolder(t, root), 'p', ['false', 'true'])
  })

  test('verify says in a sentence what the official compiler cannot do', () => {
    const { stdout, status } = vuelo(project(files, modules), ['verify', '.'])
    const [sentence, , ...modes] = stdout.trim().split('\n')
    assert.match(sentence, /^The official compiler cannot read imported types under TypeScript 7\.\S+, so 2 components/)
    assert.equal(modes.filter((line) => /1 of 1 the same .*2 only with Vuelo/.test(line)).length, 4, stdout)
    assert.equal(status, 0)
  })
})

test('on Vite 8.0, verify finds enums, namespaces and parameter properties the same', { skip }, () => {
  const files = {
    'tsconfig.json': '{ "compilerOptions": { "target": "esnext" }, "include": ["*.vue"] }',
    'Constant.vue': script(
      `const enum Size { Small = 's', Large = 'l' }\nconst pick = (size: Size) => size === Size.Large`,
      '<p>{{ pick(Size.Small) }}</p>',
    ),
    'Plain.vue': script('enum Step { One }\nconst step = Step.One'),
    'Declared.vue': script('declare const enum Step { One = 1 }\nconst step = Step.One'),
    'Parameter.vue': script('class Box { constructor(private size: number) {} }'),
    'Namespace.vue': '<script lang="ts">namespace N { export enum E { A } }\nexport default { name: N.E[0] }</script>',
  }
  const { stdout, status } = vuelo(project(files, modules), ['verify', '.'])
  assert.equal(stdout.match(/5 of 5 the same/g)?.length, 4, stdout)
  assert.equal(status, 0)
})
