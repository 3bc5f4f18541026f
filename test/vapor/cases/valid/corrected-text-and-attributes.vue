<script setup vapor>
import Box from './Box.vue'
defineProps(['name', 'on', 'type', 'form'])
</script>
<template>
  <Box>{{ '<b>' }}</Box>
  <iframe title="&amp;lt;">a &amp; b</iframe>
  <p :innerHTML="'<b>a</b>'" :style="{ WebkitLineClamp: 2 }" />
  <video :playsinline="on" />
  <svg><a :href="name" /></svg>
  <p :[name]="1" />
  <input :type v-model="form.a">
</template>
