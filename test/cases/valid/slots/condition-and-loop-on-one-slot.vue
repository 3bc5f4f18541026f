<script setup>
const { names } = useColumns()
</script>

<template>
  <Table><template v-for="name in names" v-if="$slots.cell" #[name] /></Table>
</template>
