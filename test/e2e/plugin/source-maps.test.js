// Source maps as they reach the browser, after Vite has joined them with its own.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { open, openFolder } from '../../plugin/support/browser.js'
import { positionAt } from '../../plugin/support/positions.js'
import { build, eventually, project, serve } from '../../plugin/support/project.js'

const THROWING = `<template>
  <button id="script" @click="fail">東京😀</button><button id="template" title="😀" @click="nothing.missing()" />
</template>

<script setup lang="ts">
interface Erased {
  field: string
}
const nothing: any = {}
class Failure extends Error {}
function fail(): never {
  const 名前: string = '😀'; throw new Failure(名前)
}
</script>

<style scoped>
/* 東京😀 */ button { order: 1 }
</style>
<style scoped lang="scss">
$n: 2;
div {
  i { order: $n }
}
</style>`

const inlineMap = (code) => JSON.parse(Buffer.from(/sourceMappingURL=data:[^,]*,([\w+/=]+)/.exec(code)[1], 'base64'))

function tracesTo(map, position, text) {
  const { source, line, column } = originalPositionFor(new TraceMap(map), position)
  assert.match(source, /App\.vue/)
  assert.deepEqual({ line, column }, positionAt(THROWING, THROWING.indexOf(text)))
}

async function checkStacks(page, mapFor) {
  for (const [button, text] of [
    ['#script', 'new Failure'],
    ['#template', 'missing()'],
  ]) {
    page.problems.length = 0
    await page.dispatchEvent(button, 'click')
    const [, url, line, column] = await eventually(() => [
      .../\bat .*?(http:\S+):(\d+):(\d+)/.exec(page.problems.join('\n')),
    ])
    tracesTo(await mapFor(url), { line: Number(line), column: column - 1 }, text)
  }
}

test("a thrown error's stack leads to its place, on the dev server", async (t) => {
  const server = await serve(t, project({ 'App.vue': THROWING }))
  await checkStacks(await open(t, server.url), async (url) => inlineMap(await (await fetch(url)).text()))
})

test("a thrown error's stack leads to its place, in a minified build", async (t) => {
  const root = project({ 'App.vue': THROWING })
  await build(root, { build: { sourcemap: true, minify: true } })
  await checkStacks(await openFolder(t, root), async (url) => (await fetch(`${url}.map`)).json())
})

test('a template in a src file is traced to that file', async (t) => {
  const root = project({ 'App.vue': '<template src="./app.html" />', 'app.html': '<p>\n😀 {{ word }}</p>' })
  const server = await serve(t, root)
  await server.transformRequest('/App.vue')
  const { code, map } = await server.transformRequest('/app.html?vue&type=template&src=true&lang.js')
  const traced = originalPositionFor(new TraceMap(map), positionAt(code, code.indexOf('word')))
  assert.deepEqual([path.basename(traced.source), traced.line, traced.column], ['app.html', 2, 6])
})

test('styles are traced to their place, through Sass too', async (t) => {
  const server = await serve(t, project({ 'App.vue': THROWING }), { css: { devSourcemap: true } })
  const page = await open(t, server.url)
  const [plain, sass] = await page.locator('style').allTextContents()
  tracesTo(inlineMap(plain), positionAt(plain, plain.indexOf('button[')), 'button { order')
  tracesTo(inlineMap(plain), positionAt(plain, plain.indexOf('order')), 'order: 1')
  tracesTo(inlineMap(sass), positionAt(sass, sass.indexOf('order')), 'order: $n')
})
