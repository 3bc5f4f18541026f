<template>
  <p v-for="n in 3" v-memo="[chosen === n]" />
</template>
