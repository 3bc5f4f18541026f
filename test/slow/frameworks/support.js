// What the tests of the frameworks share.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { hasStyle, showsText } from '../../plugin/support/browser.js'

export const COUNTER = `<script setup lang="ts">
import { onMounted, ref } from 'vue'
const hydrated = ref(false)
onMounted(() => (hydrated.value = true))
const { start = 0 } = defineProps<{ start?: number }>()
const n = ref<number>(start)
</script>
<template><button class="counter" :class="{ hydrated }" @click="n++">count {{ n }}</button></template>
<style scoped>button { order: 3 }</style>`

export const DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" />'

/** Runs a framework's command, and gives what it printed. */
export function run(root, script, ...args) {
  const quiet = { NUXT_TELEMETRY_DISABLED: '1', ASTRO_TELEMETRY_DISABLED: '1', NO_COLOR: '1' }
  const options = {
    cwd: root,
    env: { ...process.env, ...quiet, NODE_ENV: 'production', VUELO_DEBUG: '1' },
    encoding: 'utf8',
  }
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], options)
  assert.equal(status, 0, stdout + stderr)
  return stdout + stderr
}

export function assertNative(output) {
  assert.equal(output.match(/Vuelo \S+ compiles the Vue components/g)?.length, 1, output)
  assert.match(output, /Vuelo: [1-9]\d* compiled natively, 0 handed over/)
}

export async function clickCounter(page) {
  await page.locator('.counter.hydrated').waitFor()
  await page.click('.counter')
  await showsText(page, '.counter', 'count 6')
  await hasStyle(page, '.counter', 'order', '3')
}
