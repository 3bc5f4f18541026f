<script setup vapor>
import { computed } from 'vue'
import Box from './Box.vue'
const props = defineProps(['on', 'names'])
const View = computed(() => (props.on ? Box : 'p'))
</script>
<template>
  <keep-alive><View /></keep-alive>
  <Box v-slot="{ Row }"><Row /></Box>
  <Box><template v-if="on" v-for="name in names" #[name]>{{ name }}</template></Box>
  <p @vue:mounted="console.log($event.el)" />
</template>
