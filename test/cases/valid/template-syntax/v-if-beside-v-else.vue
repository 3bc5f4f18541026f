<template>
  <p v-if="a" />
  <i v-else v-if="b" />
  <p v-if="a" />
  <!-- note -->
  <i v-else-if="b" v-if="c" v-for="n in c" />
  <u v-else />
  <Card>
    <template #one v-if="a">1</template>
    <template #two v-else v-if="c">2</template>
  </Card>
</template>
