<script setup vapor lang="ts">
import { ref } from 'vue'
import { Money, a, b, c } from './data'
const form = ref()
</script>
<template>
  <p :class="{ on: a ? b : c }" :title="form && form.name" :lang="form ? form.name : ''" />
  <input v-model="(form as any).name">
  <i v-for="{ user: { name } = c } in a">{{ name }} {{ new Money(1) }} {{ a.map((i) => b[i] + c[i]) }}</i>
</template>
