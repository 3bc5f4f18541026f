// Each mistake that the official compiler refuses is refused at the same kind of place, with Vue's code if it has one.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as official from 'vue/compiler-sfc'
import { compile } from 'vuelo'

const html = (text) =>
  `<script setup>\nconst fixed = 1\ndefineProps(['given'])\n</script>\n<template>\n<i>😀</i>${text}\n</template>`
const setup = (code) => `<template><p /></template>\n<script setup lang="ts">\n/* 😀 */ ${code}\n</script>`

/** A `§` stands before the text that the error points at. */
const MISTAKES = [
  html('§<![CDATA[a]]>'),
  html('<p a §a />'),
  html('<p §a=></p>'),
  html('<p a§"b />'),
  html('<p a=b§"c />'),
  html('<p §=a />'),
  html('§<?xml ?>'),
  html('§</p>'),
  html('§<p>'),
  html('<p §v- />'),
  html('<p §v-if />'),
  html('<p v-if="a" key="k" /><p v-else §key="k" />'),
  html('<p §v-else />'),
  html('<p v-if="a" §v-else />'),
  html('<p §v-for />'),
  html('<p v-for="§a" />'),
  html('<template v-for="a in b"><p §:key="a" /></template>'),
  html('<p §:a="" />'),
  html('<p §@a />'),
  html('<slot §v-show="a" />'),
  html('<A #default><template §#a /></A>'),
  html('<A><template #a /><template §#a /></A>'),
  html('<A><template #default />§<p /></A>'),
  html('<p §#a />'),
  html('<input §v-model>'),
  html('<input v-model="§a + b">'),
  html('<input v-for="a in b" v-model="§a">'),
  html('<input v-model="§given">'),
  html('<input v-model="§fixed">'),
  html('{{ a §b }}'),
  html('<p @click="a(§;" />'),
  html('<p v-for="a in b §c" />'),
  html('<KeepAlive>§<A /><B /></KeepAlive>'),
  html('<p §@vnode-mounted="a" />'),
  html('<p §:[a] />'),
  html('<p §v-html />'),
  html('<p §v-html="a">b</p>'),
  html('<p §v-text />'),
  html('<p §v-text="a">b</p>'),
  html('<p §v-model="a" />'),
  html('<input §v-model:a="b">'),
  html('<input type="file" §v-model="a">'),
  html('<input v-model="a" §:value="b">'),
  html('<p §v-show />'),
  html('<Transition>§<a /><b /></Transition>'),
  html('§<style>a {}</style>'),

  '§',
  '§<style>a {}</style>',
  '<template><a /></template>\n§<template><b /></template>',
  '<script>1</script>\n§<script>2</script>',
  '<script setup>1</script>\n§<script setup>2</script>',
  '§<template functional><p /></template>',
  '<template><p /></template>\n§<style vars="a">a {}</style>',
  '<template><p /></template>\n§<script setup src="./a.js"></script>',
  '§<script src="./a.js"></script>\n<script setup>1</script>',
  '<script>1</script>\n§<script setup lang="ts">1</script>',
  '<template><p /></template>\n<style scoped>\n§a { color: red\n</style>',
  '<script>\nconst a = §;\n</script>',
  '<script>\nlet a\nlet §a\n</script>',
  '<script>\nexport default {}\nexport §default {}\n</script>',
  '<script>\nexport { §missing }\n</script>',
  '<script>\nimport a from "a"\nfunction §a() {}\n</script>',
  '<script>\nf((a) => { const §a = 1 })\n</script>',
  '<script>\nf((a, §a) => {})\n</script>',
  '<script>\nlet a\n{ var §a }\n</script>',
  '<script>\ntry {} catch (a) { let §a }\n</script>',
  '<script>\nconst §package = 1\n</script>',
  '<script>\nf(§010)\n</script>',
  '<script>\ndelete §a\n</script>',
  '<script>\nclass A { b() { this.§#c } }\n</script>',
  '<script>\nfor (;;) f(() => { §continue })\n</script>',
  '<script>\nif (a) { §export const b = 1 }\n</script>',
  '<script>\n§break\n</script>',
  '<script>\n§return\n</script>',
  '<script>\n§with (a) {}\n</script>',
  '<script>\nlet a§: number\n</script>',

  setup('let a = 1; const §a = 2'),
  setup('defineProps<{ label §string }>()'),
  '<script setup\nlet a\n<§/script>\n<script>1</script>',
  setup('§export const a = 1'),
  setup('§export default {}'),
  setup('defineProps(); §defineProps()'),
  setup('defineEmits(); §defineEmits()'),
  setup('defineExpose(); §defineExpose()'),
  setup('defineSlots(); §defineSlots()'),
  setup('defineOptions({}); §defineOptions({})'),
  setup('defineModel(); §defineModel("modelValue")'),
  setup('§defineProps<{}>({})'),
  setup('§defineEmits<{}>([])'),
  setup('§defineSlots({})'),
  setup('§defineOptions<{}>({})'),
  ...['props', 'emits', 'expose', 'slots'].map((option) => setup(`defineOptions({ §${option}: [] })`)),
  setup('const a = §defineOptions({})'),
  setup('§withDefaults(a, {})'),
  setup('§withDefaults(defineProps({}), {})'),
  setup('§withDefaults(defineProps<{}>())'),
  setup('const { §[a]: b } = defineProps()'),
  setup('const { §a: { b } } = defineProps()'),
  setup('const { a = §1 } = defineProps<{ a?: string }>()'),
  setup('let { a } = defineProps(); §a = 1'),
  setup('let { a } = defineProps(); §a++'),
  setup('import { watch } from "vue"; const { a } = defineProps(); watch(§a, () => {})'),
  setup('import { toRef } from "vue"; const { a } = defineProps(); toRef(§a)'),
  setup('const { a } = defineProps(); defineModel({ default: §a })'),
  ...['defineProps', 'defineEmits', 'defineOptions'].map((macro) => setup(`let a; ${macro}({ b: §a })`)),
  setup('let a; defineModel({ default: §a })'),
  setup('let a; withDefaults(defineProps<{ b?: 1 }>(), { b: §a })'),
  setup('import { §defineProps as props } from "vue"'),
  '<script>import a from "a"</script>\n<script setup>import §a from "b"</script>',
  setup('defineProps<§Missing>()'),
  setup('defineEmits<§{ a: []; (event: "b"): void }>()'),
]

function officialError(source) {
  const { descriptor, errors } = official.parse(source, { filename: 'App.vue' })
  if (errors.length) return errors[0]
  const shared = { id: 'a', filename: 'App.vue' }
  try {
    const script = descriptor.script || descriptor.scriptSetup ? official.compileScript(descriptor, shared) : undefined
    const compilerOptions = { bindingMetadata: script?.bindings }
    const template =
      descriptor.template &&
      official.compileTemplate({ ...shared, source: descriptor.template.content, compilerOptions })
    const styles = descriptor.styles.map(({ content, scoped }) =>
      official.compileStyle({ ...shared, source: content, scoped }),
    )
    return [template, ...styles].flatMap((result) => result?.errors ?? [])[0]
  } catch (error) {
    return error
  }
}

for (const marked of MISTAKES) {
  const source = marked.replace('§', '')
  const before = marked.slice(0, marked.indexOf('§')).split('\n')
  test(`refuses ${marked.split('\n')[before.length - 1].replace(/.*😀(<\/i>| \*\/ )/, '')}`, () => {
    const expected = officialError(source)
    assert.ok(expected, 'the official compiler accepts this')
    const { errors, code } = compile(source, { filename: 'App.vue' })
    assert.equal(code, '')
    const [{ line, column, frame, ...error }] = errors
    assert.equal(errors.length, 1, errors[1]?.message)
    assert.deepEqual(
      { line, column },
      { line: before.length, column: before.at(-1).length + 1 },
      `${error.message}\n${frame}`,
    )
    if (typeof expected.code === 'number') assert.equal(error.code, expected.code)
    assert.ok(frame.includes(source.split('\n')[line - 1]))
  })
}

test('the mistakes in all of the blocks are reported together, in order', () => {
  const source = `<template><p v-if /><input v-model="a + b"></template>
    <script setup>defineProps(); defineProps()
    export default {}</script>
    <style scoped>a {</style>`
  assert.deepEqual(
    compile(source).errors.map(({ line }) => line),
    [1, 1, 2, 3, 4],
  )
})

for (const marked of [
  html('<p>§<div /></p>'),
  html('<table>§<tr /></table>'),
  setup('import { §defineProps } from "vue"'),
  setup('const { a } = §withDefaults(defineProps<{ a?: 1 }>(), {})'),
  '<script setup>import { reactive } from "vue"\nconst §a = reactive({})</script><template><A v-model="a" /></template>',
  '<template><p /></template><style scoped>a §>>> b {}</style>',
  '<template><p /></template><style scoped>a §::v-deep b {}</style>',
]) {
  test(`warns of ${marked.slice(marked.indexOf('§') + 1).split('\n')[0]}`, () => {
    const { code, errors, warnings } = compile(marked.replace('§', ''), { filename: 'App.vue' })
    assert.ok(code && !errors.length)
    assert.deepEqual(
      warnings.map(({ line }) => line),
      [marked.slice(0, marked.indexOf('§')).split('\n').length],
    )
  })
}

for (const marked of [
  html('<p v-for="§package in packages" />'),
  html('<p v-for="(a, §a) in b" />'),
  html('<A #default="{ a, b: §a }" />'),
  html('<A :day="§08" />'),
  html(`<A :a="§'\\1'" />`),
  html('<p v-for="§(a,, b, c) in d" />'),
  html('<p v-for="§(...a, b) in c" />'),
  html('{{ a.§#b }}'),
  html('{{ a <!-- §b --> }}'),
  '<script setup>1</script><template><i>😀</i></template><style>a { b: v-bind(§c <!-- d) }</style>',
]) {
  test(`refuses ${marked.split('</i>')[1].split('\n')[0]}, which would not parse in a module`, () => {
    const before = marked.slice(0, marked.indexOf('§')).split('\n')
    const errors = compile(marked.replace('§', '')).errors.map(({ code, line, column }) => [code, line, column])
    assert.deepEqual(errors, [[46, before.length, before.at(-1).length + 1]])
  })
}
