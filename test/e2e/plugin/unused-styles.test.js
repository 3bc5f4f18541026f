// The styles of a component that nothing imports any more leave the page, and come back with it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { hasStyle, showsText } from '../../plugin/support/browser.js'
import { hotPage } from '../../plugin/support/hot.js'
import { vue } from '../../plugin/support/project.js'

const using = (names, style = '', from = (name) => `import ${name} from './${name}.vue'`) =>
  `<script setup>${names.map(from).join('\n')}
  </script><template><button id="child" /><p>${names.join() || 'none'}</p>${names.map((name) => `<${name} />`).join('')}</template>${style}`
const leaf = (rule, script = '') =>
  `<script setup>${script}\nlet a</script><template><i /></template><style>${rule}</style>`

/** Saves a file, and waits until the page has had the server's answer to the update. */
async function saveAndSettle(hot, name, text) {
  const reported = new Promise((resolve) => hot.server.ws.on('vuelo:updated', resolve))
  await hot.save(name, text)
  await reported
  await hot.page.evaluate(() => fetch(location.href))
}

async function neverReloaded({ page }) {
  await showsText(page, '#parent', '1')
  assert.equal(await page.evaluate(() => window.neverReloaded), true)
}

test('with all that only it imports, again and again, under a base', async (t) => {
  const files = {
    'Child.vue': using(['Kid']),
    'Kid.vue': leaf('p { z-index: 7 }', "import './kid.css'; import './all.js'; import './shared.css'"),
    'all.js': "import Inner from './Inner.vue'",
    // It imports the entry, and the component that imports it.
    'Inner.vue': `${leaf('', "import './main.js'; import './Kid.vue'")}<style module>p { left: 2px }</style>`,
    'kid.css': 'p { top: 1px }',
    'shared.css': 'p { order: 3 }',
    'main.js': `import { createApp } from 'vue'\nimport App from './App.vue'\nimport './shared.css'
      window.mounting ??= setTimeout(() => createApp(App).mount('#app'))`,
  }
  const hot = await hotPage(t, files, { base: '/app/' })
  const has = async (values) => {
    for (const [property, value] of Object.entries(values)) await hasStyle(hot.page, 'p', property, value)
  }
  for (let round = 0; round < 2; round++) {
    await has({ 'z-index': '7', top: '1px', left: '2px', order: '3' })
    await hot.save('Child.vue', using([]))
    await has({ 'z-index': 'auto', top: 'auto', left: 'auto', order: '3' })
    await hot.save('Child.vue', using(['Kid']))
  }
  await has({ 'z-index': '7', top: '1px', left: '2px', order: '3' })
  await neverReloaded(hot)
})

test('not while another component uses it, nor when it moves into a new one', async (t) => {
  const hot = await hotPage(t, {
    'Child.vue': using(['Kid', 'Other']),
    'Kid.vue': leaf('p { z-index: 7 }'),
    'Other.vue': leaf('p { top: 1px }', "import './Kid.vue'"),
    'Fresh.vue': leaf('p { left: 2px }', "import './Kid.vue'"),
  })
  await hot.save('Child.vue', using(['Fresh']))
  await hasStyle(hot.page, 'p', 'top', 'auto')
  await hasStyle(hot.page, 'p', 'left', '2px')
  await hasStyle(hot.page, 'p', 'z-index', '7')
  await neverReloaded(hot)
})

test('when a script drops it, and an edit to it then brings nothing back', async (t) => {
  const list = (names) => `import { defineAsyncComponent as later } from 'vue'
    export default [${names.map((name) => `later(() => import('./${name}.vue'))`)}]`
  const hot = await hotPage(t, {
    'Child.vue': `<script setup>import list from './list.js'</script>
      <template><button id="child" /><p /><component v-for="one in list" :is="one" /></template>`,
    'list.js': list(['Kid']),
    'Kid.vue': leaf('p { z-index: 7 }'),
  })
  await hasStyle(hot.page, 'p', 'z-index', '7')
  await hot.save('list.js', list([]))
  await hasStyle(hot.page, 'p', 'z-index', 'auto')
  await saveAndSettle(hot, 'Kid.vue', leaf('p { z-index: 8 }'))
  await hasStyle(hot.page, 'p', 'z-index', 'auto')
  await hot.save('list.js', list(['Kid']))
  await hasStyle(hot.page, 'p', 'z-index', '8')
  await neverReloaded(hot)
})

test('when its tag goes under `components`, and it was warmed up; it returns to its place in the cascade', async (t) => {
  const child = (tag) => `<template><button id="child" /><p />${tag}</template><style>p { order: 1 }</style>`
  const files = { 'Child.vue': child('<Kid />'), 'parts/Kid.vue': leaf('p { z-index: 7; order: 2 }') }
  const config = { plugins: [vue({ components: { dirs: 'parts' } })], server: { warmup: { clientFiles: ['parts/*'] } } }
  const hot = await hotPage(t, files, config)
  await hasStyle(hot.page, 'p', 'z-index', '7')
  await hot.save('Child.vue', child(''))
  await hasStyle(hot.page, 'p', 'z-index', 'auto')
  await hot.save('Child.vue', child('<Kid />'))
  await hasStyle(hot.page, 'p', 'z-index', '7')
  await hasStyle(hot.page, 'p', 'order', '1')
  await neverReloaded(hot)
})

test('a component that is loaded by a computed URL keeps its styles, though it imports itself', async (t) => {
  const hot = await hotPage(t, {
    'Child.vue': using(['Kid']),
    'Kid.vue': leaf('p { top: 1px }'),
    'Tree.vue': leaf('p { z-index: 7 }', "import Tree from './Tree.vue'"),
  })
  await hot.page.evaluate('import("/Tree.vue").then(() => {})')
  await hot.save('Child.vue', using([]))
  await hasStyle(hot.page, 'p', 'top', 'auto')
  await hasStyle(hot.page, 'p', 'z-index', '7')
})
