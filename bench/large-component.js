/**
 * A TypeScript component of about `lines` lines, in which each 25 lines are one more section of a form.
 * @param {number} lines
 */
export function largeComponent(lines) {
  /** @param {(index: number) => string} part */
  const repeat = (part) => Array.from({ length: lines / 25 }, (_, index) => part(index)).join('\n')
  const script = repeat(
    (n) => `interface Row${n} { id: number; label: string; done?: boolean }
const rows${n} = ref<Row${n}[]>([])
const draft${n} = ref('')
const open${n} = computed(() => rows${n}.value.filter((row) => !row.done))
function add${n}(label: string): void {
  rows${n}.value.push({ id: Date.now(), label })
  draft${n}.value = ''
}`,
  )
  const template = repeat(
    (n) => `  <section class="list-${n}" :class="{ empty: !open${n}.length }">
    <h2>List ${n} of {{ title }}</h2>
    <form @submit.prevent="add${n}(draft${n})">
      <input v-model.trim="draft${n}" placeholder="New row">
      <button :disabled="!draft${n}">Add</button>
    </form>
    <ul v-if="open${n}.length">
      <li v-for="row in open${n}" :key="row.id" @click="row.done = true">
        <slot :row="row">{{ row.label }}</slot>
      </li>
    </ul>
    <p v-else>Nothing left</p>
  </section>`,
  )
  const style = repeat((n) => `.list-${n} > ul li:hover {\n  color: teal;\n  margin: ${n % 9}px;\n}`)
  return `<script setup lang="ts">
import { computed, ref } from 'vue'
defineProps<{ title: string }>()
${script}
</script>
<template>
${template}
</template>
<style scoped>
${style}
</style>
`
}
