// Vapor through the API: when it applies, what it reports, and where its code comes from.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { parseSync } from 'vite'
import { compile, compileTemplate } from 'vuelo'
import { generateVapor } from './generator.js'
import { compileVapor, FOLLOWED } from './support.js'

const SCRIPT = `<script setup lang="ts">
import { Chart, map, a } from './x'
const fixed = 1
let loose
</script>\n`
const built = (html) => compileVapor(`${SCRIPT}<template>${html}</template>`, { isProduction: true })
const places = (reports) => reports.map(({ code, line, column }) => `${code} ${line}:${column}`)

test('the option forces every component but one with the Options API', () => {
  const isVapor = (source, options) => !!compileVapor(source, options).vapor
  const optionsApi = '<script>export default {}</script><template>a</template>'
  assert.deepEqual([isVapor('<template>a</template>'), isVapor(SCRIPT), isVapor(optionsApi)], [true, true, false])
  assert.equal(isVapor('<template>a</template>', { vapor: false }), false)
  assert.equal(isVapor(optionsApi.replace('<template', '<template vapor')), true)
  assert.equal(isVapor(optionsApi.replace('<template', '<template vapor').replace('{}', '{ data() {} }')), false)
})

test('a Vue without Vapor refuses the marker and the option', () => {
  assert.deepEqual(places(compile('\n<template vapor>a</template>').errors), ['vapor 2:1'])
  assert.match(compile('<template>a</template>', { vapor: true }).errors[0].message, /needs Vue 3\.6.*3\.5\./)
  assert.deepEqual(places(compileTemplate('a', { vapor: true }).errors), ['vapor 1:1'])
})

test('a tag needs no correction once a `v-if` has waited for its only value', () => {
  const lazy = `const View = shallowRef()\nif (on) import('./a.vue').then((m) => (View.value = m.default))`
  const corrections = (script, html) =>
    compileVapor(`<script setup>import { shallowRef } from 'vue'\n${script}</script><template>${html}</template>`)
      .corrections
  assert.deepEqual(corrections(lazy, '<View v-if="View" /><p v-if="1 && View"><View /></p>'), [])
  for (const [script, html] of [
    [lazy, '<p v-if="View" /><View />'],
    [lazy, '<View v-if="View || 1" />'],
    [lazy, '<View v-if="View" @next="View = $event" />'],
    [`${lazy}\nconst show = (next) => (View.value = next)`, '<View v-if="View" />'],
    [lazy.replace('()', '({})'), '<View v-if="View" />'],
    [lazy.replace('if (on)', 'const load = () =>'), '<View v-if="View" />'],
  ]) {
    assert.deepEqual(corrections(script, html), ['vapor-changing-tag'], script + html)
  }
})

test('a correction is recorded at its place, and is no warning', () => {
  for (const [html, expected] of [
    ['<p v-for="$row in a" :id="$row + $attrs.a + $t(1)" />', 'vapor-global-property 6:55'],
    ['<p :id="new Chart()" />', 'vapor-precedence 6:23'],
    ['<input v-model="(a as any).b">', 'vapor-model-target 6:27'],
    ['<p :class="{ on: a ? 1 : 2 }" />', 'vapor-precedence 6:28'],
    ['<p :id="a?.b?.[map]?.c" :title="a?.b?.[map]" />', 'vapor-early-read 6:19'],
    ['<img srcset="./a,b.png 2x">', 'srcset-url 6:16'],
    ['<p @click="const loose = 1; a(loose)" />', 'expression-scope 6:41'],
    ['&lt;b>', 'vapor-text 6:11'],
    ['<keep-alive />', 'vapor-component-tag 6:12'],
  ]) {
    const { corrected, warnings } = built(html)
    assert.deepEqual([places(corrected), warnings], [[expected], []], html)
  }
})

test('a plain script is marked as Vapor, unless it has done that itself', () => {
  const compiled = (value) => compileVapor(`<script>export default ${value}</script><template vapor>a</template>`)
  assert.match(compiled('{}').code, /\['__vapor',true\]/)
  assert.deepEqual(compiled('{}').corrections, ['vapor-plain-script'])
  for (const value of ['{ __vapor: true }', 'defineVaporComponent({})']) {
    assert.doesNotMatch(compiled(value).code, /\['__vapor'/)
  }
})

test('what Vapor ignores is reported', () => {
  for (const [html, expected] of [
    ['<p v-memo="[a]" />', 'vapor-ignored 6:14'],
    ['<p @scroll.delegate="a" />', 'vapor-ignored 6:14'],
  ]) {
    assert.deepEqual(places(built(html).warnings), [expected], html)
  }
})

test('mistakes are refused at their place', () => {
  for (const [html, expected] of [
    ['<p v-else />', '30 6:14'],
    ['<p v-if />', '28 6:14'],
    ['<p v-show="" />', '62 6:14'],
    ['<p :key="" />', '34 6:14'],
    ['<p v-html="a">b</p>', '55 6:14'],
    ['<p v-model="a" />', '58 6:14'],
    ['<input v-model="fixed">', '45 6:27'],
    ['<A v-model="(fixed as any)" />', '45 6:23'],
    ['<input v-for="b in a" v-model="b">', '43 6:42'],
    ['<A #="{ b }"><input v-model="b"></A>', '43 6:40'],
    ['<p @vnode-mounted="a" />', '52 6:14'],
    ['<p @vue:updated="a" />', 'vapor-unsupported 6:14'],
    ['<p @click="$forceUpdate()" />', 'vapor-unsupported 6:22'],
    ['<KeepAlive><A /><B /></KeepAlive>', '47 6:22'],
    ['<p #a />', '40 6:14'],
    ['<A><template #a /><template #a /></A>', '38 6:39'],
    ['<A><template #default />b</A>', '39 6:35'],
    ['<p v-for="{ b = c, c = b } in a">{{ b }}</p>', 'nesting-too-deep 6:47'],
    [`<p @click="${'loose = '.repeat(13)}1" />`, 'nesting-too-deep 6:22'],
  ]) {
    assert.deepEqual(places(built(html).errors), [expected], html)
  }
})

test('a long chain of branches is refused once, and one of members gets no locals', () => {
  const { errors } = built(`<p v-if="a" />${'<p v-else-if="a" />'.repeat(20_000)}`)
  assert.deepEqual(
    errors.map(({ code }) => code),
    ['chain-too-long'],
  )
  const members = (count) => built(`<p :id="a${'[map]'.repeat(count)}" />`).code
  assert.deepEqual(
    [3, 4000].map((count) => members(count).includes('const _map =')),
    [true, false],
  )
})

test('text stays text inside a template string', () => {
  const { code } = built(`<img title='" + alert(1) + "\\' src="./a.png" alt="__IMPORT_EXP_START__b__IMPORT_EXP_END__">`)
  const html = new Function('_imports_0', `return ${/_template\((.*), 3\)/.exec(code)[1]}`)('URL')
  assert.equal(html, '<img title="&quot; + alert(1) + &quot;\\" src="URL" alt=__IMPORT_EXP_START__b__IMPORT_EXP_END__>')
})

test('each name in an expression maps to its place, and a local to its first use', () => {
  const source = `${SCRIPT}<template>\n<p :id="Chart.size" @click="loose++">😀 {{ a.b }}\n{{ a.b + map }}</p></template>`
  for (const isProduction of [false, true]) {
    const { code, map } = compileVapor(source, { isProduction, sourceMap: true })
    const origin = (pattern) => {
      const lines = code.slice(0, pattern.exec(code).index).split('\n')
      const { line, column } = originalPositionFor(new TraceMap(map), {
        line: lines.length,
        column: lines.at(-1).length,
      })
      return `${line}:${column}`
    }
    const patterns = [/size\)/, /loose(\.value)?\+\+/, /(?<=_a_b = )/, /_a_b \+/, /map\)+\n/]
    assert.deepEqual(patterns.map(origin), ['7:14', '7:28', '7:43', '8:3', '8:9'])
  }
})

test('random components always give a module that parses', () => {
  for (let seed = 1000; seed < 1400; seed++) {
    const { code, errors } = compileVapor(generateVapor(seed), { isProduction: seed % 2 === 0 })
    if (!errors.length) assert.deepEqual(parseSync('a.js', code).errors, [], `seed ${seed}`)
  }
})

test('a template compiles on its own', () => {
  const options = { vue: FOLLOWED, vapor: true }
  assert.match(compileTemplate('<p>{{ a }}</p>', options).code, /_template\("<p> ", 1\)[^]*export function render/)
  assert.throws(() => compileTemplate('a', { ...options, mode: 'function' }), /Vapor has no 'function' mode/)
})
