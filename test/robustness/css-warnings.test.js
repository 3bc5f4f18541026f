// Which style blocks get warnings.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compile } from 'vuelo'
import { build, emptyFolder, project, recordingLogger, write } from '../plugin/support/project.js'

const component = (css, attributes = 'scoped') => `<template><p /></template>\n<style ${attributes}>\n${css}\n</style>`
const warnings = (source, filename = '/App.vue') =>
  compile(source, { filename }).warnings.map(({ code, line, column }) => `${code} ${line}:${column}`)

test('a deprecated combinator gets a warning, in a scoped style of the project', () => {
  const css = '.a >>> .b { top: 0 }'
  assert.deepEqual(warnings(component(css)), ['deprecated-deep 3:1'])
  assert.deepEqual(warnings(component(css, '')), [], 'unscoped')
  assert.deepEqual(warnings(component(css), 'C:\\app\\node_modules\\kit\\App.vue'), [], 'installed')
})

test('a correction is not a warning', () => {
  assert.deepEqual(warnings(component(':deep(.x, .y), :global(.dark) .a, * + * { .b { top: 0 } }')), [])
})

test('a build warns of the project’s components, and not of installed ones', async () => {
  const kit = `${emptyFolder()}/node_modules/kit`
  write(kit, {
    'Kit.vue': `${component('.kit >>> .y { top: 0 }')}<style scoped src="./kit.css" />`,
    'kit.css': '.x >>> .kit { top: 0 }',
  })
  const root = project({
    'App.vue': component('.a >>> .b { top: 0 }'),
    'main.js': `import App from './App.vue'\nimport Kit from ${JSON.stringify(`${kit}/Kit.vue`)}\nconsole.log(App, Kit)`,
  })
  const customLogger = recordingLogger()
  const { css } = await build(root, {
    customLogger,
    logLevel: 'warn',
    build: { cssMinify: false, rollupOptions: { external: ['vue'] } },
  })
  assert.equal(css.match(/\.kit/g).length, 2)
  const messages = customLogger.messages.filter((message) => /is deprecated/.test(message))
  assert.equal(messages.length, 1, messages.join('\n'))
  assert.match(messages[0], /App\.vue:3/)
})
