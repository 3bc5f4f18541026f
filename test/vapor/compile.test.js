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
  assert.deepEqual(places(compileVapor(optionsApi.replace('<template', '<template vapor')).warnings), [
    'vapor-fault 1:1',
  ])
})

test('a Vue without Vapor refuses the marker and the option', () => {
  assert.deepEqual(places(compile('\n<template vapor>a</template>').errors), ['vapor 2:1'])
  assert.match(compile('<template>a</template>', { vapor: true }).errors[0].message, /needs Vue 3\.6.*3\.5\./)
  assert.deepEqual(places(compileTemplate('a', { vapor: true }).errors), ['vapor 1:1'])
})

test('a global property is reported where production leaves it unbound', () => {
  const source = `${SCRIPT}<template><p v-for="$row in a" :class="$style.a">{{ $t($row) }} {{ $attrs.a }}</p></template>`
  const { warnings } = compileVapor(source, { isProduction: true })
  assert.deepEqual(places(warnings), ['vapor-unbound-name 6:40', 'vapor-unbound-name 6:53'])
  assert.match(warnings[1].message, /`\$t`/)
})

test('code that Vapor gets wrong, or ignores, is reported', () => {
  for (const [html, expected] of [
    ['<p :id="new Chart()" />', 'vapor-fault 6:23'],
    ['<input v-model="(a as any).b">', 'vapor-fault 6:27'],
    ['<input v-model="fixed">', 'vapor-fault 6:27'],
    ['<p :class="{ on: a ? 1 : 2 }" />', 'vapor-fault 6:28'],
    ['<p :id="a.map((i) => map[i] + Chart[i])" />', 'vapor-fault 6:36'],
    ['<p :id="a?.b?.[map]?.c" :title="a?.b?.[map]" />', 'vapor-fault 6:19'],
    ['&lt;b>', 'vapor-fault 6:11'],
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
