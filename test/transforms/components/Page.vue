<script setup lang="ts">
import { ref } from 'vue'
import Card from './Card.vue'
import { format, useThing } from './helpers'

const { size = 1, label: caption } = defineProps<{ size?: number; label?: string }>()
const count = ref(0)
const thing = useThing()
const LIMIT = 3
const title = ref('¿qué? 😀')
</script>

<template>
  <!-- before the root -->
  <div id="page" class="page  wide" style="top: 0; color: red" :title data-test="page">
    <h1 :data-test="thing" :class="{ big: size > LIMIT }">😀 {{ caption }} and {{ format(count as number) }}</h1>
    <img src="./logo.png" srcset="./a.png 1x, ./b.png 2x" alt="logo" />
    <svg><use href="./icons.svg#star" /></svg>
    <p v-if="count > 1">many <br /></p>
    <!-- between branches -->
    <span v-else-if="thing.ready" aria-busy>one</span>
    <template v-else>none <hr /> {{ thing.reason }}</template>
    <ul>
      <li v-for="({ id, name }, index) in thing.items" :key="id" @click="count = index">{{ name }}</li>
      <Divider v-for="n in 3" :key="n" />
      <template v-for="row in thing.rows" :key="row.id"><!-- row --><a :href="row.url">{{ row.name }}</a> text</template>
    </ul>
    <Card v-tip="title" $="count" $text="thing.text">
      <template #header="{ level }"><Heading :level>{{ title }}</Heading></template>
      <template v-for="name in thing.slots" #[name]="row"><span>{{ row }} {{ name }}</span></template>
      <template v-if="count" #footer><!-- note --> footer</template>
      loose <fancy-badge v-ripple><img src="./badge.png" /></fancy-badge>
    </Card>
    <button v-focus @click.once="count++" @[thing.event]="format">go</button>
    <input v-model.trim="title" :[thing.name]="size" />
    <p v-t="'hello'" />
    <slot name="extra" :row-count="count" data-kind="a">fallback {{ count }} <!-- c --></slot>
    <slot />
  </div>
</template>

<style scoped>
.page {
  color: v-bind(title);
}
</style>
