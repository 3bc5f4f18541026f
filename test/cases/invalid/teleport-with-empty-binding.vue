<template>
  <Teleport to="body" :disabled="">text</Teleport>
</template>
