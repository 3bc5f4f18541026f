// A page under hot reload: a parent and a child that both hold state.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { open, showsText } from './browser.js'
import { eventually, natively, project, serve, write } from './project.js'

const PARENT = `<script setup>
import { ref } from 'vue'
import Child from './CHILD'
const count = ref(0)
</script>
<template><button id="parent" @click="count++">{{ count }}</button><Child flag /></template>`

export const SCRIPT = `<script setup lang="ts">
import { ref } from 'vue'
const count = ref(0)
const label = 'one'
</script>`
export const TEMPLATE = `<template><div>
<button id="child" @click="count++">{{ count }}</button>
<p>first {{ label }}</p>
</div></template>`

/** Serves `files`, whose first is the child, and clicks both counters once. */
export async function hotPage(t, files, config, vite) {
  const child = Object.keys(files)[0]
  const root = project({ 'App.vue': PARENT.replace('CHILD', child), ...files })
  const server = await serve(t, root, config, vite)
  const updated = []
  const hot = server.environments?.client.hot ?? server.hot
  const send = hot.send.bind(hot)
  hot.send = (payload, ...rest) => {
    if (payload.type === 'update') updated.push(...payload.updates.map((update) => update.acceptedPath))
    return send(payload, ...rest)
  }
  const page = await natively(() => open(t, server.url))
  await eventually(() => assert.equal(server.ws.clients.size, 1))
  await page.evaluate(() => (window.neverReloaded = true))
  for (const id of ['#parent', '#child']) await page.dispatchEvent(id, 'click')

  async function save(name, text) {
    // The watcher drops a change that comes within 50 ms of the last one.
    await sleep(80)
    updated.length = 0
    const seen = new Promise((resolve) => server.watcher.once('all', resolve))
    if (text === undefined) fs.rmSync(path.join(root, name))
    else write(root, { [name]: text })
    await seen
  }

  async function expectState(childCount) {
    await showsText(page, '#child', childCount)
    await showsText(page, '#parent', '1')
    assert.equal(await page.evaluate(() => window.neverReloaded), true, 'the page reloaded')
  }

  return {
    page,
    root,
    server,
    save,
    /** The modules in the updates since the last save. */
    updated,
    edit(from, to, name = child) {
      const text = fs.readFileSync(path.join(root, name), 'utf8')
      assert.ok(text.includes(from), `${name} has no ${from}`)
      return save(
        name,
        text.replace(from, () => to),
      )
    },
    keptState: () => expectState('1'),
    async remounted() {
      await expectState('0')
      await page.dispatchEvent('#child', 'click')
    },
  }
}
