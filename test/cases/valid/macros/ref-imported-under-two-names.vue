<script setup>
import { ref, ref as state } from 'vue'

const first = ref(1)
const second = state(2)
</script>

<template>{{ first }} {{ second }}</template>
