// Coverage does not move when the plugin is swapped. test/slow/coverage.test.js compares all the cases.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { coverageOf } from '../../plugin/support/coverage.js'
import { project } from '../../plugin/support/project.js'

const FILES = {
  'src/Macros.vue': `<script setup lang="ts">
const m = defineModel<string>({ default: 'x' })
const p = withDefaults(defineProps<{ list?: string[]; c?: string }>(), {
  list: () => [],
  c: 'red',
})
const emit = defineEmits<{ go: [] }>()
</script>
<template><p>{{ m }}{{ p.list }}</p></template>
<style scoped>p { color: v-bind(c) }</style>`,
  'src/Slots.vue': `<script setup lang="ts">
defineProps<{ open?: boolean }>()
</script>
<template>
  <Transition>
    <slot :open="open" />
  </Transition>
</template>`,
  'src/Page.vue': `<script setup>
import { ref } from 'vue'
import Slots from './Slots.vue'
const count = ref(0)
function add() {
  if (count.value < 9) count.value++
}
</script>
<template>
  <h1 class="title">Static</h1>
  <Slots v-slot="{ open }">
    <b v-if="open" @click="add">open</b>
    <i v-else :class="count
      ? 'some'
      : 'none'" @click.stop>closed</i>
  </Slots>
  <template v-for="n in count" :key="n">
    <input v-model="count" @keyup.enter="count = n"> and text
  </template>
  <Slots><template #unused /></Slots>
  <p v-once>{{ count }}</p>
</template>`,
}

for (const provider of ['v8', 'istanbul']) {
  test(`Vitest gives the same figures under both plugins, with ${provider}`, () => {
    const root = project(FILES)
    const ours = coverageOf(root, 'vuelo', provider)
    assert.deepEqual(ours, coverageOf(root, '@vitejs/plugin-vue', provider))
    assert.match(ours['Macros.vue'].lines, /^([1-9])\/\1$/)
    assert.doesNotMatch(ours['Page.vue'].functions, /^(\d+)\/\1$/)
  })
}
