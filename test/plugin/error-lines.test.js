// Errors and mappings in a block that another tool reads first are at the file's own line.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { stripVTControlCharacters } from 'node:util'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { build, project, recordingLogger, serve } from './support/project.js'

const ABOVE = `<script setup>\nconst a = 1\n</script>\n${'\n'.repeat(5)}<template><p /></template>\n`

const textOf = ({ message, loc, frame = '' }) =>
  stripVTControlCharacters(`${loc ? `${loc.file}:${loc.line}:${loc.column}` : ''}\n${message}\n${frame}`)

/** The first error that loading a component and its blocks meets on a dev server. */
async function devError(server, url) {
  const { code } = await server.transformRequest(url)
  for (const [, request] of code.matchAll(/"(\/[^"]*\?vue[^"]*)"/g)) await server.transformRequest(request)
  assert.fail(`${url} has no error`)
}

const failure = (promise) =>
  promise.then(
    () => assert.fail('no error'),
    (error) => textOf(error.errors?.[0] ?? error),
  )
const buildOf = (root, name, config) =>
  build(root, { ...config, build: { ...config?.build, lib: { entry: name, formats: ['es'] } } })

test('a style error is on line 12, in every language and mode', async (t) => {
  const styles = {
    'Scss.vue': '<style lang="scss">\na { top: 0 }\nb { top: $wrong }\n</style>',
    'Sass.vue': '<style lang="sass">\na\n  top: $wrong\n</style>',
    'Less.vue': '<style lang="less">\na { top: 0 }\nb { top: @wrong }\n</style>',
    'Stylus.vue': '<style lang="stylus">\n  a\n    top: error("wrong")\n</style>',
    'Plain.vue': '<style scoped>\na { top: 0 }\nwrong { top: 0\n</style>',
    'Module.vue': '<style module>\n.a { top: 0 }\n.wrong { top: 0\n</style>',
  }
  const root = project(Object.fromEntries(Object.entries(styles).map(([name, style]) => [name, ABOVE + style])))
  const check = (text, name) => {
    assert.match(text, new RegExp(`${name}\\S*[: ]12:\\d`))
    for (const [, line] of text.matchAll(/^[ >]*(\d+) *[|│].*wrong/gm)) assert.equal(line, '12', text)
  }
  for (const devSourcemap of [false, true]) {
    const server = await serve(t, root, { css: { devSourcemap }, server: { preTransformRequests: false } })
    for (const name in styles) check(await failure(devError(server, `/${name}`)), name)
  }
  for (const name in styles) check(await failure(buildOf(root, name)), name)
})

test('the place that a style is kept in leaves no trace in the CSS', async () => {
  const styles = `<style>/* note */a { top: 0 }</style><style module>.b { top: 0 }</style>
    <style lang="stylus">\n  i\n    top 0\n</style>`
  const template = '<template><p :class="$style.b" /></template>'
  const cssOf = async (gap) => (await build(project({ 'App.vue': template + gap + styles }))).css
  const css = await cssOf('')
  assert.match(css, /^\/\* note/)
  assert.equal(await cssOf('\n\n\n   '), css)
})

test('a warning about CSS that Sass made is at the selector', async () => {
  const customLogger = recordingLogger()
  const style = '<style scoped lang="scss">\n$n: 0;\n.a ::v-deep .b { top: $n }\n</style>'
  await build(project({ 'App.vue': ABOVE + style }), { customLogger })
  assert.match(customLogger.messages.join(), /App\.vue:12:\d/)
})

const SCRIPTS = { Inlined: '<script setup>let a, b</script>', Apart: '<script>export default {}</script>' }
const pug = (lines) =>
  `\n\n<template lang="pug">\n  mixin row(n)\n    li= n\n  ul\n    each n in [1, 2]\n      +row(n)\n${lines}\n</template>`

test("Pug's errors, and errors in its HTML, have their line and column", async (t) => {
  const cases = [
    ['  p(wrong=)(', /:9:11\n/],
    ['  p= wrong.a.b', /:9:3\n+Cannot read/],
    ['  p.a(\n    title="t"\n    @click="wrong +"\n  )', /:11:(1[3-9]|20)\n[^]*^11 \| +@click/m],
    ['  p\n  wrong(v-else)', /:10:9\n[^]*^10 \| +wrong\(v-else\)\n +\| {10}\^{6}$/m],
    ['  include broken.pug', /broken\.pug:2:\d/],
  ]
  const names = Object.keys(SCRIPTS).flatMap((kind) => cases.map((_, index) => [kind, index]))
  const files = names.map(([kind, index]) => [`${kind}${index}.vue`, SCRIPTS[kind] + pug(cases[index][0])])
  const root = project({ ...Object.fromEntries(files), 'broken.pug': 'p\np(a=)\n' })
  const server = await serve(t, root, { server: { preTransformRequests: false } })
  for (const [index, [, expected]] of cases.entries()) {
    assert.match(await failure(devError(server, `/Inlined${index}.vue`)), expected)
  }
  for (const [kind, index] of names) assert.match(await failure(buildOf(root, `${kind}${index}.vue`)), cases[index][1])
})

test("a Pug template's expressions map to their place", async (t) => {
  const template = pug('  p.x(\n    :title="first"\n  ) text {{ second }}')
  const after = '<script setup>\nconst last = window.last\n</script>'
  const root = project({ 'App.vue': `${template}\n${after}`, 'Apart.vue': template })
  function check({ code, map }, words) {
    const traced = new TraceMap(map)
    const source = `${template}\n${after}`.split('\n')
    for (const word of words) {
      const before = code.slice(0, code.search(new RegExp(`(_ctx\\.)?${word}`))).split('\n')
      const { line, column } = originalPositionFor(traced, { line: before.length, column: before.at(-1).length })
      assert.ok(source[line - 1]?.slice(column).startsWith(word), `${word} maps to ${line}:${column}`)
    }
  }
  const server = await serve(t, root)
  check(await server.transformRequest('/App.vue?vue&type=template&lang.js'), ['first', 'second'])
  const built = async (name) =>
    (await buildOf(root, name, { build: { sourcemap: true, rollupOptions: { external: ['vue'] } } })).output[0]
  check(await built('Apart.vue'), ['first', 'second'])
  check(await built('App.vue'), ['first', 'second', 'window'])
})
