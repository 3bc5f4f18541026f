// Each Vite that is supported, and what an older one is told.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { checkVersions } from '../../../plugin/core/versions.js'
import { hasStyle, open, openBuilt, showsText } from '../../plugin/support/browser.js'
import { emptyFolder, project, renderBuilt, repository, serve, vue, write } from '../../plugin/support/project.js'

const files = {
  'App.vue': `<script setup lang="ts">import Kid from './Kid.vue'; const n: number = 1</script>
    <template><p>{{ n }}</p><Kid /></template><style scoped>p { order: v-bind(n) }</style>`,
  'Kid.vue': '<template src="./kid.html" /><style scoped src="./kid.css" />',
  'kid.html': '<b>kid</b>',
  'kid.css': 'b { order: 2 }',
}
const HTML = /<p [^>]*>1<\/p><b [^>]*>kid<\/b>/

async function works(page) {
  await showsText(page, 'p, b', ['1', 'kid'])
  await hasStyle(page, 'p', 'order', '1')
  await hasStyle(page, 'b', 'order', '2')
  assert.deepEqual(page.problems, [])
}

for (const name of ['vite5', 'vite6']) {
  test(`${name} builds and serves, for the browser and the server, and keeps to server.fs`, async (t) => {
    const vite = await import(name)
    const root = project({ ...files, '.env': 'SECRET=1' })
    await works(await openBuilt(t, root, {}, vite))
    assert.match(await renderBuilt(root, {}, vite), HTML)
    const server = await serve(t, root, { server: { fs: { allow: [root] } } }, vite)
    await works(await open(t, server.url))
    assert.match(await (await server.ssrLoadModule('/server.js')).render(), HTML)

    const outside = emptyFolder()
    write(outside, { 'secret.css': 'SECRET {}' })
    for (const file of [`${outside}/secret.css`, `${root}/.env`]) {
      const id = `${file}?vue&type=style&index=0&src=true&lang.css`
      await assert.rejects(server.pluginContainer.load(id), { code: 'ERR_DENIED_ID' })
    }
  })
}

test('an older Vite or Vue gets the version found and the version needed', () => {
  const having = (name, version, actualName = name) => {
    const root = emptyFolder()
    write(root, { [`node_modules/${name}/package.json`]: JSON.stringify({ name: actualName, version }) })
    return root
  }
  const oldVite = { message: 'Vuelo needs Vite 5.0.0 or later, and this project has 4.5.14.' }
  const root = having('vite', '4.5.14')
  assert.throws(() => checkVersions(root), oldVite)
  const alias = [{ find: /^\/?@vite\/client/, replacement: `/@fs${root}/node_modules/vite/dist/client/client.mjs` }]
  assert.throws(() => vue().configResolved({ root: repository, resolve: { alias } }), oldVite)
  assert.throws(() => checkVersions(having('vue', '2.7.16')), /needs Vue 3\.5\.0 or later, .* has 2\.7\.16/)
  checkVersions(having('vite', '10.0.0'))
  checkVersions(having('vue', '3.6.0-rc.9'))
  checkVersions(having('vite', '0.1.0', 'a-fork'))
})

test('the peer range names each Vite that is tested', () => {
  const { peerDependencies, devDependencies } = JSON.parse(fs.readFileSync(`${repository}/package.json`, 'utf8'))
  const tested = Object.entries(devDependencies).filter(([name]) => /^vite\d*$/.test(name))
  const majors = tested.map(([, version]) => `^${/(\d+)\.\d+\.\d+$/.exec(version)[1]}.0.0`)
  assert.deepEqual(peerDependencies.vite.split(' || '), majors.sort())
})
