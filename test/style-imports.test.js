// What `setup` returns for a render function that stands outside it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compile } from 'vuelo'

const SOURCE = `<script setup lang="ts">import { gutter, scale, theme, color } from './sizes'</script>
<template><p /></template>
<style>p { top: v-bind(gutter); color: v-bind('scale(theme.color)') }</style>`

function returned(ssr) {
  const { code } = compile(SOURCE, { filename: '/App.vue', ssr, inlineTemplate: false })
  return [...code.matchAll(/get (\w+)\(\)/g)].map(([, name]) => name)
}

test('the server gets the imports that only a style’s v-bind() reads', () => {
  assert.deepEqual(returned(true), ['gutter', 'scale', 'theme'])
  assert.deepEqual(returned(false), [])
})
