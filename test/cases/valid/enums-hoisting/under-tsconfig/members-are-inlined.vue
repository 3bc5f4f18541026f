<script lang="ts">
enum Side { Left = 'left', Right = 'right' }
export enum Size { Small, Large }
</script>
<script setup lang="ts">
const enum Step { One = 1 }
const start = [Side.Left, Size.Large, Step.One]
</script>
<template><p :class="Side.Right">{{ start }} {{ Size }}</p></template>
