<template>
  <i class="a" /><i class="b" /><i class="c" /><i class="d" /><i :data-size="10n">{{ 20n }}</i>
</template>
