<template>
  <p v-for="(n, i) in rows" :title="f(i < n, i > (n - 1))" @click="go(); f(i < n, i > (n - 1))">{{ [a < n, i > (d)] }}</p>
</template>
<script setup>
import { f } from './tools'
</script>
