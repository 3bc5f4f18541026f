// Files as people save them, in the places where they keep them.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseSync } from 'rolldown/utils'
import { compile } from 'vuelo'
import { emptyFolder, project, renderBuilt, write } from '../plugin/support/project.js'

const APP = `<script setup lang="ts">
import type { Props } from './types'
// Grüße, 世界 😀
const { naïve = '😀' } = defineProps<Props>()
const 名前 = 'é'
</script>

<template>
  <p
    class="one
      two"
    :title="名前 +
      naïve"
  >
    first
    {{ open }}
  </p>
  <pre>
a
b</pre>
</template>
`
const TYPES = `// 😀\nexport interface Props {\n  naïve?: string\n  open?: boolean\n}\n`
const HTML = '<!--[--><p class="one two" title="é😀"> first false</p><pre>a\nb</pre><!--]-->'

const SAVED = {
  plainly: (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with a BOM': (text) => `\uFEFF${text}`,
  'with tabs': (text) => text.replaceAll('  ', '\t'),
  'without a last line break': (text) => text.trimEnd(),
}

for (const [how, save] of Object.entries(SAVED)) {
  test(`a project saved ${how} renders the same`, async () => {
    const tsconfig = '{\n  // Aliases\n  "compilerOptions": { "paths": { "~/*": ["./*"], } }\n}\n'
    const files = {
      'App.vue': save(APP.replace('./types', '~/types')),
      'types.ts': save(TYPES),
      'tsconfig.json': save(tsconfig),
    }
    assert.equal(await renderBuilt(project(files)), HTML)
  })

  test(`an error in a file saved ${how} has its line and column`, () => {
    const source = save('<script>\n  // 😀\n</script>\n<template>😀<p v-if /></template>\n')
    const [{ line, column, frame }] = compile(source).errors
    assert.deepEqual({ line, column }, { line: 4, column: 16 })
    assert.ok(!frame.includes('\r'))
  })
}

const NAMES = ['with space', 'Größe 世界 😀', "it's", '#1', '[id]', '(group)', '100%', '${a}`', 'a&b=c']
const UNIX_NAMES = ['say "hi"', 'back\\slash', 'line\nbreak', '\u2028']

for (const name of process.platform === 'win32' ? NAMES : [...NAMES, ...UNIX_NAMES]) {
  test(`the name ${JSON.stringify(name)} stays text, and types are found beside it`, () => {
    const folder = `${emptyFolder()}/${name}`
    write(folder, { 'types.ts': TYPES, 'tsconfig.json': '{ "compilerOptions": { "paths": { "~/*": ["./*"] } } }' })
    const source = `${APP.replace('./types', '~/types')}<style module="a'b">a {}</style><docs note='"'>a</docs>`
    for (const options of [{ hmr: true, sourceMap: true }, { ssr: true }, { isProduction: true, devTools: true }]) {
      const filename = `${folder}/${name}.vue`
      const { code, errors } = compile(source, { filename, ...options })
      assert.deepEqual(errors, [])
      assert.match(code, /open: { type: Boolean/)
      const { program, errors: syntaxErrors } = parseSync('a.js', code)
      assert.deepEqual(syntaxErrors, [])
      const sources = program.body.flatMap(({ source }) => source?.value ?? [])
      assert.ok(sources.some((request) => request.startsWith(`${filename}?vue&type=style`)))
    }
  })
}

test('a Windows path gives the name, and the same id as with forward slashes', () => {
  const source = '<script setup>1</script>'
  const [windows, unix] = [
    ['C:\\my app', 'C:\\my app\\src\\users\\Card.vue'],
    ['/my app', '/my app/src/users/Card.vue'],
  ].map(([root, filename]) => compile(source, { root, filename }))
  assert.match(windows.code, /__name: ["']Card["']/)
  assert.deepEqual(parseSync('a.js', windows.code).errors, [])
  assert.equal(windows.id, unix.id)
})

test('empty blocks compile, and an empty file says what it lacks', () => {
  const blocks = [
    '<script></script>',
    '<script setup lang="ts">\n</script>',
    '<style scoped></style>',
    '<style />',
    '<docs></docs>',
    '',
  ]
  for (const block of blocks) {
    const { code, errors } = compile(`<template></template>${block}`)
    assert.deepEqual([errors, parseSync('a.js', code).errors], [[], []])
  }
  for (const source of ['', '\uFEFF', '\r\n']) assert.match(compile(source).errors[0].message, /<template>.*<script/)
})

test('a lone surrogate or a NUL does no harm', () => {
  const { code, errors } = compile('<template><p title="\uD83D">\0\uDE00</p></template>')
  assert.deepEqual([errors, parseSync('a.js', code).errors], [[], []])
})
