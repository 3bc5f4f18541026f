<script setup>
const word = 'hola'
</script>

<template lang="pug">
div.box(data-test="box")
  span(v-tip="word") {{ word }}
  img(src="./a.png")
</template>
