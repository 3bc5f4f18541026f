// The tests that each version of Nuxt gets.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import { test } from 'node:test'
import { hasStyle, open, showsText } from '../../plugin/support/browser.js'
import { eventually, project, write } from '../../plugin/support/project.js'
import { sample } from '../../plugin/support/samples.js'
import { assertNative, clickCounter, COUNTER, DOT, run } from './support.js'

const { modules: MODULES } = new Function(
  'defineNuxtConfig',
  sample('nuxt.config.js').replace('export default', 'return'),
)((config) => config)

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

function nuxtConfig(modules, rest) {
  const fixed = { compatibilityDate: '2026-01-01', buildDir: '.nuxt', buildId: 'one', devtools: { enabled: false } }
  return { 'nuxt.config.js': `export default ${JSON.stringify({ ...fixed, srcDir: 'app', modules, ...rest })}` }
}

const NUXT_APP = {
  'app/app.vue': '<template><NuxtPage /></template>',
  // The official plugin gives a TypeScript script a module of its own, which shows in the chunks.
  'app/components/ClickCounter.vue': COUNTER.replace(' lang="ts"', '')
    .replace('<{ start?: number }>()', "(['start'])")
    .replace('<number>', ''),
  'app/components/Late.vue': `<script setup>const text = ref('asleep'); onMounted(() => (text.value = 'awake'))</script>
    <template><p class="late">{{ text }}</p></template>`,
  'app/components/Chart.client.vue': '<template><p class="chart">in the browser <slot /></p></template>',
  'app/components/Secret.vue': '<template><i>never on the server</i></template>',
  'app/dot.svg': DOT,
  'app/pages/index.vue': `<template><div>
    <ClickCounter :start="5" /><img src="../dot.svg" /><NuxtLink to="/about">About</NuxtLink><NuxtLink to="/nowhere" no-prefetch external>Out</NuxtLink>
    <LazyLate v-if="true" hydrate-on-interaction="click" /><Chart>too</Chart>
    <ClientOnly><Secret /><template #fallback><b>waiting</b></template></ClientOnly>
  </div></template>`,
  'app/pages/about.vue': `<script setup>definePageMeta({ note: 'from meta' })
    const { data } = await useAsyncData('word', async () => 'fetched')</script>
    <template><h1>{{ data }} {{ $route.meta.note }}</h1></template>`,
  'app/pages/broken.vue': '<template>\n<NuxtLink to="/missing">Gone</NuxtLink></template>',
}

/** Builds a Nuxt app and serves it. Gives the log, the home page and the client's files. */
async function nuxtBuild(t, root) {
  const log = run(root, `${root}/node_modules/nuxt/bin/nuxt.mjs`, 'build')
  const env = { ...process.env, HOST: '127.0.0.1', PORT: await freePort() }
  const server = spawn(process.execPath, ['.output/server/index.mjs'], { cwd: root, env })
  t.after(() => server.kill())
  const [url] = /http:\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }))
  const html = await (await fetch(url)).text()
  const folder = `${root}/.output/public/_nuxt`
  const names = fs.readdirSync(folder).filter((name) => /\.(js|css)$/.test(name))
  return {
    log,
    url,
    html,
    chunks: Object.fromEntries(names.map((name) => [name, fs.readFileSync(`${folder}/${name}`, 'utf8')])),
  }
}

/** `apis` are the values of `viteEnvironmentApi` to run the dev server with. */
export function nuxtTests(modules, { compatibilityVersion, apis = [false, true], warnsOfLinks = true } = {}) {
  const future = { compatibilityVersion }

  test("a Nuxt app has the official plugin's HTML, chunks and warnings", async (t) => {
    const root = project({ ...NUXT_APP, ...nuxtConfig([], { future }) }, modules)
    const official = await nuxtBuild(t, root)
    assert.doesNotMatch(official.log, /Vuelo/)
    write(root, nuxtConfig(MODULES, { future }))
    const { log, url, html, chunks } = await nuxtBuild(t, root)
    assertNative(log)
    for (const text of warnsOfLinks ? [official.log, log] : []) assert.match(text, /broken\.vue:2:11/)
    assert.equal(html, official.html)
    assert.deepEqual(chunks, official.chunks)
    assert.match(html, /<button class="counter" data-v-\w+>count 5<.*asleep.*waiting/)
    assert.match(html, /<style>[^<]*button\[data-v-\w+\]\{order:3\}/)
    assert.doesNotMatch(html, /never on the server|in the browser/)

    const page = await open(t, url)
    await clickCounter(page)
    await showsText(page, '.chart', 'in the browser too')
    await showsText(page, 'i', 'never on the server')
    await showsText(page, '.late', 'asleep')
    await page.click('.late')
    await showsText(page, '.late', 'awake')
    await page.click('text=About')
    await showsText(page, 'h1', 'fetched from meta')
    assert.deepEqual(page.problems, [])
  })

  test("Nuxt's auto-imported types give props, with no tsconfig", async (t) => {
    const files = {
      ...nuxtConfig(MODULES, { future }),
      'app/utils/badge.ts': 'export interface BadgeProps { label: string, round?: boolean }',
      'app/components/Badge.vue': `<script setup lang="ts">defineProps<BadgeProps>()</script>
        <template><b>{{ label }} {{ round }}</b></template>`,
      'app/app.vue': '<template><Badge label="new" round /></template>',
    }
    assert.match((await nuxtBuild(t, project(files, modules))).html, /<b>new true<\/b>/)
  })

  for (const viteEnvironmentApi of apis) {
    test(`hot reload on Nuxt's dev server, viteEnvironmentApi ${viteEnvironmentApi ?? 'unset'}`, async (t) => {
      const counter = 'app/components/ClickCounter.vue'
      const root = project(
        {
          ...NUXT_APP,
          ...nuxtConfig(MODULES, { future, experimental: { viteEnvironmentApi } }),
          [counter]: COUNTER,
        },
        modules,
      )
      const port = await freePort()
      const flags = [`${modules}/nuxt/bin/nuxt.mjs`, 'dev', '--no-fork', '--host', '127.0.0.1', '--port', port]
      const env = {
        ...process.env,
        NODE_ENV: 'development',
        NUXT_TELEMETRY_DISABLED: '1',
        NO_COLOR: '1',
        VUELO_DEBUG: '1',
      }
      const server = spawn(process.execPath, flags, { cwd: root, env })
      t.after(() => server.kill())
      let log = ''
      for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text))
      const url = `http://127.0.0.1:${port}/`
      await eventually(async () => assert.match(await (await fetch(url)).text(), /count 5/), 240_000)
      const page = await open(t, url)
      await clickCounter(page)
      write(root, { [counter]: COUNTER.replace('count {{', 'clicks {{').replace('order: 3', 'order: 4') })
      await showsText(page, '.counter', 'clicks 6')
      await hasStyle(page, '.counter', 'order', '4')
      await eventually(() => assertNative(log))
    })
  }
}
