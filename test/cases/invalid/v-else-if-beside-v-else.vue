<template>
  <p v-if="a" />
  <i v-else v-else-if="b" />
</template>
