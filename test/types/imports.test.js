// Imported types without TypeScript, and type files that change under the cache.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { test } from 'node:test'
import { cacheStats, compile, compileAsync } from 'vuelo'
import { MODES, verify } from '../../cli/comparer/index.js'
import { assertStatus } from '../differential/support.js'
import { emptyFolder, project, repository, write } from '../plugin/support/project.js'
import { generateProject } from './generator.js'

const importing = (source) => `<script setup lang="ts">
import type { Props } from '${source}'
defineProps<Props>()
</script>
<template><p>{{ $props }}</p></template>`

test('types are imported in a project that has no TypeScript', () => {
  const root = emptyFolder()
  const { files } = JSON.parse(fs.readFileSync(`${repository}/package.json`, 'utf8'))
  // Copies, since Node would follow a link back to the checkout and its TypeScript.
  for (const name of ['package.json', ...files.filter((name) => name !== 'vuelo.node')])
    fs.cpSync(`${repository}/${name}`, `${root}/node_modules/vuelo/${name}`, { recursive: true })
  for (const name of ['vue', '@vue', '@rollup', 'magic-string'])
    fs.symlinkSync(`${repository}/node_modules/${name}`, `${root}/node_modules/${name}`, 'junction')
  write(root, {
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    'src/types.ts': `import type { Flag } from 'kit'\nexport interface Props { open?: Flag }`,
    'src/App.vue': importing('@/types'),
    'node_modules/kit/package.json': '{ "exports": { "types": "./kit.d.ts" } }',
    'node_modules/kit/kit.d.ts': 'export type Flag = boolean',
    'run.mjs': `import assert from 'node:assert/strict'
      import fs from 'node:fs'
      import { createRequire } from 'node:module'
      import { compile } from 'vuelo'
      import { createSSRApp } from 'vue'
      import { renderToString } from 'vue/server-renderer'
      const require = createRequire(import.meta.resolve('vuelo'))
      assert.throws(() => require.resolve('typescript'))
      const { code } = compile(fs.readFileSync('src/App.vue', 'utf8'), { filename: 'src/App.vue', isProduction: true })
      fs.writeFileSync('App.mjs', code)
      console.log(await renderToString(createSSRApp((await import('./App.mjs')).default)))
      assert.ok(!Object.keys(require.cache).some((file) => /node_modules.typescript./.test(file)))`,
  })
  const html = execFileSync(process.execPath, ['run.mjs'], {
    cwd: root,
    encoding: 'utf8',
    env: { VUELO_ADDON: `${repository}/vuelo.node`, ...process.env, NODE_PATH: '' },
  })
  assert.match(html, /&quot;open&quot;: false/)
})

for (const [name, run] of Object.entries({ compile, compileAsync })) {
  test(`${name} sees each change to a type file, and otherwise uses its cache`, async () => {
    const root = emptyFolder()
    const source = importing('@/types')
    const declares = (key) => `export interface Props { ${key}: boolean }`
    const alias = (folder) => JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } })
    async function expect(key, file) {
      for (const hits of [0, 1]) {
        const before = cacheStats().hits
        const { code, errors, dependencies } = await run(source, { filename: `${root}/App.vue` })
        if (!key) return assert.equal(errors[0].code, 'unresolved-type')
        assert.match(code, new RegExp(`${key}: { type: Boolean`))
        assert.deepEqual(dependencies.toSorted(), [`${root}/${file}`, `${root}/tsconfig.json`])
        assert.equal(cacheStats().hits - before, hits)
        write(root, { 'unrelated.ts': key })
      }
    }
    await expect()
    write(root, { 'tsconfig.json': alias('a'), 'a/types/index.ts': declares('one'), 'b/types.d.ts': declares('other') })
    await expect('one', 'a/types/index.ts')
    write(root, { 'a/types/index.ts': declares('two') })
    await expect('two', 'a/types/index.ts')
    write(root, { 'a/types.ts': declares('nearer') })
    await expect('nearer', 'a/types.ts')
    write(root, { 'tsconfig.json': alias('b') })
    await expect('other', 'b/types.d.ts')
    fs.rmSync(`${root}/b/types.d.ts`)
    await expect()
  })
}

test(
  'an edit that keeps the size and the modification time of an old file is seen',
  { skip: process.platform === 'win32' },
  async () => {
    const root = emptyFolder()
    const save = (key) => {
      write(root, { 'types.ts': `export type Props = { ${key}: 1 }` })
      fs.utimesSync(`${root}/types.ts`, 1000, 1000)
    }
    const code = () => compile(importing('./types'), { filename: `${root}/App.vue` }).code
    save('one')
    // Files are compared by content for their first two seconds, and by their times after that.
    await new Promise((resolve) => setTimeout(resolve, 2300))
    assert.match(code(), /one: {/)
    save('two')
    assert.match(code(), /two: {/)
  },
)

test('a changed tsconfig changes how types are removed', () => {
  const root = emptyFolder()
  const source = `<script setup lang="ts">import { type A } from './effect'\nlet a: A</script>`
  const keepsImport = () => compile(source, { filename: `${root}/App.vue` }).code.includes('./effect')
  assert.equal(keepsImport(), false)
  write(root, { 'tsconfig.json': '{ "compilerOptions": { "verbatimModuleSyntax": true }, "include": ["*.vue"] }' })
  assert.equal(keepsImport(), true)
  fs.rmSync(`${root}/tsconfig.json`)
  assert.equal(keepsImport(), false)
})

test('decorator metadata follows `strict` and `strictNullChecks`', async () => {
  for (const strictness of [{}, { strict: false }, { strictNullChecks: false }, { strict: false, strictNullChecks: true }]) {
    const compilerOptions = { experimentalDecorators: true, emitDecoratorMetadata: true, ...strictness }
    const root = project({
      'tsconfig.json': JSON.stringify({ compilerOptions, include: ['*.vue'] }),
      'App.vue': `<script lang="ts">import { Prop } from 'kit'\nexport default class { @Prop a!: string | null }</script>`,
    })
    assertStatus(await verify({ root, files: [`${root}/App.vue`], modes: ['build'] }), 'same')
  }
})

test('a class without a name keeps its decorators, of either kind', async () => {
  const classes = [
    '@C export default class extends V { @P a!: string }',
    '@C({}) export default abstract class<T> { a?: T }',
    'export default @C class {}',
    'export default class extends V { @P a!: string }',
  ]
  const component = (text) => `<script lang="ts">import { C, P, V } from 'kit'\n${text}</script><template><p /></template>`
  for (const experimentalDecorators of [true, false]) {
    const root = project({
      'tsconfig.json': JSON.stringify({ compilerOptions: { experimentalDecorators, target: 'esnext' }, include: ['*.vue'] }),
      ...Object.fromEntries(classes.map((text, index) => [`${index}.vue`, component(text)])),
    })
    const files = classes.map((_, index) => `${root}/${index}.vue`)
    assertStatus(await verify({ root, files, modes: ['build', 'build-ssr'] }), 'same')
  }
})

test('random types give the same program as the official plugin', async () => {
  const root = project({})
  const files = Array.from(
    { length: 400 },
    (_, seed) => (write(`${root}/${seed}`, generateProject(seed)), `${root}/${seed}/App.vue`),
  )
  const verdicts = await verify({ root, files, modes: MODES.filter((mode) => !mode.endsWith('ssr')) })
  assertStatus(verdicts, 'same', 'both-refuse', 'only-vuelo')
  assert.ok(verdicts.filter(({ status }) => status === 'same').length > verdicts.length * 0.8)
})
