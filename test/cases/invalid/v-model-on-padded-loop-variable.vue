<template>
  <input v-for="a in b" v-model="a " />
</template>
