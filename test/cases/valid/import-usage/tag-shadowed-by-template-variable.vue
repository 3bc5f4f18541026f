<script setup lang="ts">
import { Icon, Component, Form } from './kinds'
const icons: (Icon | Component)[] = []
</script>
<template>
  <Icon v-for="Icon in icons" />
  <Form v-slot="{ Component, Form }"><Component /></Form>
</template>
