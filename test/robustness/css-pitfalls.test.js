// Scoping breaks some CSS. The output stays Vue's, and a warning says what to write instead.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compileStyle } from 'vue/compiler-sfc'
import { compile } from 'vuelo'
import { build, emptyFolder, project, recordingLogger, write } from '../plugin/support/project.js'

const component = (css, attributes = 'scoped') => `<template><p /></template>\n<style ${attributes}>\n${css}\n</style>`
const warnings = (source, filename = '/App.vue') =>
  compile(source, { filename }).warnings.map(({ code, line, column }) => `${code} ${line}:${column}`)

const PITFALLS = {
  '.a,\n.b :deep(.x, .y) { top: 0 }': 'dropped-selector 4:4',
  ':slotted(.x, .y) { top: 0 }': 'dropped-selector 3:1',
  ':global(.x, .y) { top: 0 }': 'dropped-selector 3:1',
  ':global(.dark) .a { top: 0 }': 'dropped-selector 3:1',
  '* + * { top: 0 }': 'dropped-selector 3:1',
  '.a { * > .b { top: 0 } }': 'dropped-selector 3:6',
  '.a, :deep(.b) {\n  .c { top: 0 }\n}': 'unscoped-rule 4:3',
  ':deep(.b), .a {\n  @media print { .c { top: 0 } }\n}': 'unscoped-rule 4:18',
  '@keyframes "spin" { to { top: 0 } }': 'quoted-keyframes 3:12',
  '@keyframes spin { to { top: 0 } }\n.a { animation: "spin" 1s }': 'quoted-keyframes 4:17',
}

test('each pitfall gets one warning at its place, and the output that Vue gives', () => {
  const squeezed = (css) => css.replace(/\s/g, '')
  for (const [css, expected] of Object.entries(PITFALLS)) {
    assert.deepEqual(warnings(component(css)), [expected], css)
    const { id, styles } = compile(component(css), { filename: '/App.vue' })
    assert.equal(squeezed(styles[0].code), squeezed(compileStyle({ source: css, id: `data-v-${id}`, scoped: true }).code))
    assert.deepEqual(warnings(component(css, '')), [], 'unscoped')
    assert.deepEqual(warnings(component(css), 'C:\\app\\node_modules\\kit\\App.vue'), [], 'installed')
  }
})

test('what the warnings advise, and other sound CSS, gets none', () => {
  const css = `:deep(.x), :deep(.y), :deep(:is(.x, .y)), :deep(* + *), :global(.dark .a), :global(.b) { top: 0 }
    :where(*) + *, .list > * + *, * .a, *, *::before { top: 0 }
    .a, :deep(.b) { top: 0 }
    :deep(.a), :deep(.b) { .c, :deep(.d) { .e { top: 0 } } }
    @keyframes spin { to { top: 0 } }
    .a { animation: spin 1s, "elsewhere" 1s }`
  assert.deepEqual(warnings(component(css)), [])
})

test('a build warns of the project’s components, and not of installed ones', async () => {
  const kit = `${emptyFolder()}/node_modules/kit`
  write(kit, {
    'Kit.vue': `${component(':deep(.kit, .y) { top: 0 }')}<style scoped src="./kit.css" />`,
    'kit.css': '* + .kit { top: 0 }',
  })
  const root = project({
    'App.vue': `${component('* + * { top: 0 }')}`,
    'main.js': `import App from './App.vue'\nimport Kit from ${JSON.stringify(`${kit}/Kit.vue`)}\nconsole.log(App, Kit)`,
  })
  const customLogger = recordingLogger()
  const { css } = await build(root, { customLogger, logLevel: 'warn', build: { cssMinify: false, rollupOptions: { external: ['vue'] } } })
  assert.equal(css.match(/\.kit/g).length, 2)
  const messages = customLogger.messages.filter((message) => /Scoping drops|first selector only/.test(message))
  assert.equal(messages.length, 1, messages.join('\n'))
  assert.match(messages[0], /App\.vue:3/)
})
