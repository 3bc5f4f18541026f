<script setup lang="ts">
import { useAttrs } from 'vue'
const $attrs = useAttrs()
defineExpose({ ready: await Promise.resolve(true) })
</script>
<template>
  <div>
    <p v-for="$props in $attrs.rows" @click="$emit('pick', $props)">{{ $slots.default?.length }}</p>
  </div>
</template>
<style>
p { order: v-bind('$props.order') }
</style>
