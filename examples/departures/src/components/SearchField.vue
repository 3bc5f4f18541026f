<script setup lang="ts">
const { label = 'Search' } = defineProps<{ label?: string }>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <input v-model="text" type="search" :placeholder="label" :aria-label="label" />
</template>
