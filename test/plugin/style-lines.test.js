// A problem in a style that a preprocessor has rewritten is shown where its author wrote it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { stripVTControlCharacters } from 'node:util'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { build, project, recordingLogger, serve, vue } from './support/project.js'

const library = (entry) => ({
  lib: { entry, formats: ['es'], cssFileName: 'style' },
  rollupOptions: { external: ['vue'] },
  cssMinify: true,
})

/** A warning or a correction is expected on each line that ends in `// here`. */
const NESTED = {
  'a parent with :global()': `<style scoped lang="scss">
:global(.dark) { // here
  .a { color: red; }
}

:global(.blue) { // here
  .b { color: blue; }
}</style>`,
  'the same child under several parents': `<style scoped lang="scss">
.a {
  .x { top: 0 }
}
.b {
  ::v-deep .x { top: 0 } // here
}
.c {
  // ::v-deep .x {
  background: url(http://a/b.png);
  content: "} ::v-deep .x {";
  ::v-deep .x { top: 0 } // here
}</style>`,
  'one rule written twice': `<style scoped lang="scss">
.a { ::v-deep .x { top: 0 } } // here
.b { top: 0 }
.a { ::v-deep .x { top: 1px } } // here
</style>`,
  'suffixes, lists, interpolation and media queries': `<style scoped lang="scss">
$wide: 40em;
.card {
  &__body { ::v-deep b { top: 0 } } // here
  &__title,
  &__note {
    @media (min-width: $wide) {
      ::v-deep b { top: 0 } // here
    }
  }
}
@each $size in small {
  .is-#{$size} {
    ::v-deep b { top: 0 } // here
  }
}</style>`,
  'a mixin, and one from another file': `<style scoped lang="scss">
@use './kit';
@mixin inner {
  ::v-deep .inner { top: 0 } // here
}
.a { @include inner }
.b { // here
  @include kit.outer;
}</style>`,
  'CRLF and other scripts': `<style scoped lang="scss">
/* 😀 */
.表 {
  ::v-deep .行 { top: 0 } // here
}</style>`.replaceAll('\n', '\r\n'),
  'indented Sass': `<style scoped lang="sass">
.a
  .x
    top: 0
.b
  &:hover
    ::v-deep .x // here
      top: 0
</style>`,
  Less: `<style scoped lang="less">
@name: b;
.a { .x { top: 0 } }
.@{name} {
  /deep/ .x { top: 0 } // here
}</style>`,
  Stylus: `<style scoped lang="stylus">
.a
  .x
    top 0
.b
  >>> .x // here
    top 0
</style>`,
}

const markedLines = (text) => text.split('\n').flatMap((line, index) => (/\/\/ here\r?$/.test(line) ? index + 1 : []))

async function problemsIn(files, file, css) {
  const lines = new Set()
  const spy = {
    name: 'spy',
    moduleParsed: ({ meta }) => meta.vuelo?.corrected?.forEach(({ line }) => lines.add(line)),
  }
  const customLogger = recordingLogger()
  const root = project({ ...files, '_kit.scss': '@mixin outer { ::v-deep .outer { top: 0 } }' })
  await build(root, { plugins: [vue(), spy], customLogger, logLevel: 'warn', css, build: library('App.vue') })
  const warnings = stripVTControlCharacters(customLogger.messages.join('\n'))
  for (const [, line] of warnings.matchAll(new RegExp(`Vuelo: \\S+${file}:(\\d+):`, 'g'))) lines.add(Number(line))
  return [...lines].sort((a, b) => a - b)
}

for (const [title, style] of Object.entries(NESTED)) {
  test(`a nested rule's line: ${title}`, async () => {
    const source = `<template><p /></template>\n${style}`
    assert.deepEqual(await problemsIn({ 'App.vue': source }, 'App.vue'), markedLines(source))
  })
}

test("a nested rule's line in a src file, under additionalData", async () => {
  const sheet = '// A comment\n\n.a {\n  top: $top;\n\n\n\n  ::v-deep .x { top: 0 } // here\n}'
  const files = { 'App.vue': '<template><p /></template><style scoped src="./a.scss" />', 'a.scss': sheet }
  const css = { preprocessorOptions: { scss: { additionalData: '$top: 0;\n.base {\n  top: 0;\n}\n' } } }
  assert.deepEqual(await problemsIn(files, 'a.scss', css), markedLines(sheet))
})

test("a warning says that it is Vuelo's, on a dev server too", async (t) => {
  const customLogger = recordingLogger()
  const source = '<script setup>import { defineProps } from "vue"</script><template><p /></template>'
  const server = await serve(t, project({ 'App.vue': source }), { customLogger })
  await server.transformRequest('/App.vue')
  assert.match(stripVTControlCharacters(customLogger.messages.join()), /warning: Vuelo: .*defineProps/)
})

const SCSS_DATA = `// The theme's values
@use "sass:math"; // for "div"
$url: "http://a/b;";
$sizes: (
  small: 1px,
  large: math.div(4px, 2)
);
.data { background: url(http://a/b.png); content: $url }
`
const LANGUAGES = {
  scss: { data: SCSS_DATA, good: 'a { top: 0 }', bad: 'b { top: $wrong }' },
  less: { data: '// Values\n@a: 1px;\n@b: 2px;\n.data { top: @b }\n', good: 'a { top: @a }', bad: 'b { top: @wrong }' },
  sass: { data: '// Values\n\n$a: 1px\n', good: 'a\n  top: $a', bad: '  left: $wrong' },
  stylus: { data: '// Values\n\nsize = 1px', good: 'a\n  top: size', bad: '  left: error("wrong")' },
}
const FORMS = {
  string: (data) => data,
  function: (data) => async (source) => ({ content: `${data}\n${source}\n// The end` }),
}

for (const [lang, { data, good, bad }] of Object.entries(LANGUAGES)) {
  test(`additionalData shifts no line of ${lang}, and changes no CSS`, async () => {
    const component = (above, rest) =>
      `${'\n'.repeat(above)}<style lang="${lang}">\n${good}\n${rest}\n</style><template><p /></template>`
    const files = { 'First.vue': component(0, bad), 'Later.vue': component(20, bad), 'Good.vue': component(0, '') }
    const root = project({ ...files, [`good.${lang}`]: good, 'Plain.vue': `<script>import './good.${lang}'</script>` })
    for (const form of Object.values(FORMS)) {
      const css = { preprocessorMaxWorkers: 0, preprocessorOptions: { [lang]: { additionalData: form(data) } } }
      const buildOf = (entry) => build(root, { css, build: library(entry) })
      for (const name of ['First.vue', 'Later.vue']) {
        const line = files[name].split('\n').indexOf(bad) + 1
        await assert.rejects(buildOf(name), (error) => {
          const { message, loc } = error.errors[0]
          assert.match(`${message} ${loc?.file}:${loc?.line}:`, new RegExp(`${name}[: ]${line}:`))
          return true
        })
      }
      assert.equal((await buildOf('Good.vue')).css, (await buildOf('Plain.vue')).css)
    }
  })
}

test('under additionalData, a source map leads to the rule, in a component and in a stylesheet', async (t) => {
  const files = {
    'App.vue': '<style lang="scss">\n\n.own { top: 0 }\n</style><template><p /></template>',
    'a.scss': '\n\n.own { top: 0 }',
  }
  const css = { devSourcemap: true, preprocessorOptions: { scss: { additionalData: SCSS_DATA } } }
  const server = await serve(t, project(files), { css })
  for (const url of ['/App.vue?direct&vue&type=style&index=0&lang.scss', '/a.scss?direct']) {
    const { code, map } = await server.transformRequest(url)
    const line = code.split('\n').findIndex((text) => text.startsWith('.own')) + 1
    assert.equal(originalPositionFor(new TraceMap(map), { line, column: 0 }).line, 3, url)
  }
})
