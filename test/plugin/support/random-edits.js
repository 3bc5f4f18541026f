// After each of a run of random edits, a page under hot reload must equal one that was loaded afresh.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { open } from './browser.js'
import { eventually, project, serve, vue, write } from './project.js'

function randomFrom(seed) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32
  const below = (limit) => Math.floor(next() * limit)
  return { below, pick: (list) => list[below(list.length)] }
}

// Every rule sets the same few properties, so that the order of the sheets shows.
const SELECTORS = ['p', 'p', 'div p', 'u', ':slotted(u)', ':deep(p)', '.own']
const PROPERTIES = ['order', 'z-index']

const MAKE = {
  script: ({ below, pick }) => ({
    kind: pick(['setup', 'setup', 'setup lang="ts"', 'options', 'render', 'src']),
    label: `label ${below(9)}`,
  }),
  template: ({ below, pick }) => ({
    kind: pick(['html', 'html', 'html', 'pug', 'src']),
    text: `text ${below(9)}`,
    icon: below(4) === 0,
  }),
  style: ({ below, pick }) => ({
    scoped: below(2) === 0,
    module: below(8) === 0,
    lang: pick(['', '', '', 'less']),
    src: below(10) === 0,
    selector: pick(SELECTORS),
    property: pick(PROPERTIES),
    value: pick([below(9), below(9), below(9), 'TOP', 'v-bind(size)']),
  }),
  note: ({ below }) => ({ text: `note ${below(9)}` }),
}

const DATA = (label) => `data: () => ({ label: '${label}', size: 7 })`
const PRINT = {
  script({ kind, label }) {
    if (kind === 'src') return '<script src="./kid.js"></script>'
    if (kind === 'options') return `<script>export default { ${DATA(label)} }</script>`
    if (kind !== 'render') return `<script ${kind}>const label = '${label}'; let size = 7</script>`
    return `<script>import { h } from 'vue'; const token = {}
      export default { data: () => ({ label: '${label}', size: 7, getToken: () => token }),
        render() { return h('p', [this.label, String(this.getToken() === token)]) } }</script>`
  },
  template({ kind, text, icon }) {
    if (kind === 'src') return '<template src="./kid.html"></template>'
    const shown = `${text} {{ $.setupState.label ?? $data.label }} {{ $options.notes }}`
    const paragraph = `<p :class="$options.__cssModules?.$style.own ?? 'own'">${shown}</p>${icon ? '<Icon />' : ''}`
    if (kind === 'pug') return `<template lang="pug">\ndiv\n  | ${paragraph}\n  slot\n</template>`
    return `<template><div>${paragraph}<slot /></div></template>`
  },
  style({ scoped, module, lang, src, selector, property, value }) {
    const attributes = `${scoped ? ' scoped' : ''}${module ? ' module' : ''}`
    if (src) return `<style${attributes} src="./kid.css"></style>`
    const rule = `${lang && '// a line comment\n'}${selector} { ${property}: ${value} }`
    return `<style${attributes}${lang && ` lang="${lang}"`}>\n${rule}\n</style>`
  },
  note: ({ text }) => `<note>${text}</note>`,
}
const print = (blocks) => blocks.map((block) => PRINT[block.type](block)).join('\n')

function isValid(blocks) {
  const count = (type) => blocks.filter((block) => block.type === type).length
  const script = blocks.find(({ type }) => type === 'script')
  const renders = count('template') === 1 || (count('template') === 0 && script?.kind === 'render')
  // Vue writes `v-bind()` into the component's own script.
  const hasVariables = !blocks.some(({ value }) => value === 'v-bind(size)') || (script && script.kind !== 'src')
  return renders && hasVariables && count('script') <= 1 && blocks.length <= 7
}

function edited(blocks, random) {
  const next = [...blocks]
  const index = random.below(next.length)
  const make = (type) => ({ type, ...MAKE[type](random) })
  const insert = (block) => next.splice(random.below(next.length + 1), 0, block)
  const change = () => {
    const fresh = make(next[index].type)
    const key = random.pick(Object.keys(fresh))
    next[index] = { ...next[index], [key]: fresh[key] }
  }
  random.pick([
    () => insert(make(random.pick(['style', 'style', 'style', 'script', 'template', 'note']))),
    () => next.splice(index, 1),
    () => insert(next.splice(index, 1)[0]),
    change,
    change,
  ])()
  if (!isValid(next) || print(next) === print(blocks)) return edited(blocks, random)
  // Some saves hold several edits.
  return random.below(4) === 0 ? edited(next, random) : next
}

const FILES = {
  'App.vue': `<script setup>import Before from './Before.vue'; import Kid from './Kid.vue'; import After from './After.vue'
    </script><template><Before /><Kid><u>slotted</u></Kid><After /></template><style>u { order: 30 }</style>`,
  'Before.vue': '<template><p>before</p></template><style>p { order: 10 }</style>',
  'After.vue': '<template><p>after</p></template><style>p { z-index: 20 }</style>',
  'Icon.vue': '<template><b>icon</b></template>',
  'kid.js': `export default { ${DATA('from a file')} }`,
  'kid.html': '<div><p class="own">from a file {{ $options.notes }}</p><slot /></div>',
  'kid.css': 'p { order: 40 }',
}

const notes = {
  name: 'notes',
  transform: (text, id) =>
    id.includes('type=note') ? `export default (c) => (c.notes = [...(c.notes ?? []), '${text}'])` : null,
}
/** It leaves most texts alone, so an edit is often the first that it rewrites. */
const rewriter = {
  name: 'rewriter',
  enforce: 'pre',
  transform(text, id) {
    if (!id.endsWith('Kid.vue')) return
    const icon = text.includes('<Icon') ? "import Icon from './Icon.vue';" : ''
    const utility = text.includes('text 3') ? '<style>p { z-index: 33 }</style>' : ''
    return text.replace(/<script setup.*?>/, `$&${icon}`).replaceAll('TOP', '99') + utility
  },
}

/** Runs in the page. */
function snapshot() {
  const describe = (element) => {
    const { order, zIndex } = getComputedStyle(element)
    const attributes = [...element.attributes].map(({ name, value }) => `${name}="${value}"`).sort()
    const text = element.children.length ? '' : element.textContent
    return `<${element.localName} ${attributes.join(' ')}>${text} order ${order}, z-index ${zIndex}`
  }
  return {
    elements: [...document.querySelectorAll('#app *')].map(describe),
    overlay: document.querySelector('vite-error-overlay')?.shadowRoot.querySelector('.message').textContent,
    neverReloaded: !!window.neverReloaded,
  }
}

export async function checkRandomEdits(t, { seed, count, rewrites, vite }) {
  const random = randomFrom(seed)
  let blocks = [{ type: 'template', kind: 'html', text: 'text' }]
  const root = project({ ...FILES, 'Kid.vue': print(blocks) })
  const config = () => ({
    plugins: [rewrites && rewriter, vue(), notes],
    // A name that changes with the block shows whether the component has the new one.
    css: { preprocessorMaxWorkers: 0, modules: { generateScopedName: (name, _, css) => `${name}-${css.length}` } },
  })
  const server = await serve(t, root, config(), vite)
  const page = await open(t, server.url)
  await eventually(() => assert.equal(server.ws.clients.size, 1))
  await page.evaluate(() => (window.neverReloaded = true))
  const freshPage = await open(t, 'about:blank')

  async function loadAfresh() {
    const closers = []
    const quiet = { ...config(), server: { watch: null, preTransformRequests: false } }
    const fresh = await serve({ after: (close) => closers.push(close) }, root, quiet, vite)
    try {
      await freshPage.goto(fresh.url)
      const expected = await freshPage.evaluate(snapshot)
      assert.equal(expected.overlay, undefined)
      assert.ok(expected.elements.length > 2, `the fresh page is empty: ${freshPage.problems.at(-1)}`)
      return { ...expected, neverReloaded: true }
    } finally {
      await freshPage.goto('about:blank')
      await closers[0]()
    }
  }

  async function save(text) {
    const seen = new Promise((resolve) => server.watcher.once('all', resolve))
    if (text === undefined) fs.rmSync(`${root}/Kid.vue`)
    else write(root, { 'Kid.vue': text })
    await seen
  }

  for (let step = 1; step <= count; step++) {
    const before = print(blocks)
    blocks = edited(blocks, random)
    const source = print(blocks)
    const detour = random.pick(['deleted', 'broken', 'with a broken style', ...Array(12).fill('')])
    if (detour) {
      await save({ broken: `${source}<template>`, 'with a broken style': `${source}<style>p {</style>` }[detour])
      if (detour !== 'deleted') await page.locator('vite-error-overlay').waitFor({ state: 'attached' })
      // The watcher drops a change that comes within 50 ms of the last one.
      await sleep(80)
    }
    await save(source)
    try {
      const expected = await loadAfresh()
      await eventually(async () => assert.deepEqual(await page.evaluate(snapshot), expected))
    } catch (error) {
      const edit = `Seed ${seed}, edit ${step}, from:\n${before}\n\n${detour && `first ${detour}, then `}to:\n${source}`
      throw new Error(`${edit}\n\n${error.message}`, { cause: error })
    }
  }
}
