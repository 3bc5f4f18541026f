<template>
  <p :title="f<A, B>(n - 1)" />
</template>
<script setup lang="ts">
import { f } from './tools'
</script>
