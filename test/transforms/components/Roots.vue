<template>
  <span class="first">{{ a }}</span>
  <main v-if="x" v-for="y in ys"><img src="@/y.png" />{{ y }}</main>
  <template v-else-if="z"><Layout><div><Inner>deep &amp; <b>{{ a < 1 }}</b></Inner></div></Layout></template>
</template>
