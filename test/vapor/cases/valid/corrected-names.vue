<script setup vapor>
import { ref } from 'vue'
const Error = ref('none')
</script>
<template>
  <p :class="[$style.a, named.b]" :title="$t('a')" @click="$nextTick(() => $refs.own.focus())">{{ $t('b') }}</p>
  <input ref="own" :value="Error">
</template>
<style module>.a { top: 0 }</style>
<style module="named">.b { top: 0 }</style>
