<template>
  <p v-if="a" />
  <i v-else-if="c" v-if="b" v-once />
  <u v-else />
</template>
