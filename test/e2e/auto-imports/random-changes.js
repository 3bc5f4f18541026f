// Changes a project's files at random under a dev server, which must always come to equal a fresh one.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createServer } from 'vite'
import { Random } from '../../differential/generator/random.js'
import { eventually, project, serve, vue, write } from '../../plugin/support/project.js'

let serial = 0
const TAGS = ['One', 'Two', 'Three']
const NAMES = ['useA', 'useB', 'useC', 'useD']
const COMPONENTS = TAGS.flatMap((tag) => [`parts/${tag}.vue`, `parts/a/${tag}.vue`, `parts/b/${tag}/index.vue`])
const SCRIPTS = ['use/x.js', 'use/y.ts', 'use/useD.js', 'lib/p.js', 'lib/q.js']
const USERS = Object.fromEntries([
  ...TAGS.map((tag) => [`Uses${tag}.vue`, `<template><${tag} /></template>`]),
  ...NAMES.map((name) => [`${name}-user.js`, `export default ${name}`]),
  ['InScript.vue', '<script setup>const a = useA()</script><template>{{ a }}</template>'],
  ['InTemplate.vue', '<template>{{ useB() }}</template>'],
])

const options = (prefix) => ({
  components: { dirs: 'parts', dts: `${prefix}-tags.d.ts`, warnUnknown: false },
  imports: { dirs: 'use', dts: `${prefix}-names.d.ts` },
})

/** Without what only says how often a module has been updated. */
const served = (server, file) =>
  server.transformRequest(`/${file}`).then(
    ({ code }) => code.replace(/[?&]t=\d+/g, '').split(/\n.*__hmrId/)[0],
    (error) => error.message.split('\n')[0],
  )

async function stateOf(server, prefix) {
  const { root } = server.config
  const files = [
    ...Object.keys(USERS),
    ...SCRIPTS.filter((file) => file.startsWith('use/') && fs.existsSync(`${root}/${file}`)),
  ]
  const modules = await Promise.all(files.map(async (file) => [file, await served(server, file)]))
  const declarations = ['tags', 'names'].map((kind) => fs.readFileSync(`${root}/${prefix}-${kind}.d.ts`, 'utf8'))
  return { ...Object.fromEntries(modules), declarations }
}

async function freshState(root) {
  const config = { root, configFile: false, logLevel: 'silent', cacheDir: `${root}/.fresh` }
  const optimizeDeps = { noDiscovery: true, exclude: ['vue'] }
  const server = await createServer({
    ...config,
    optimizeDeps,
    plugins: [vue(options('fresh'))],
    server: { watch: null, ws: false },
  })
  return stateOf(server, 'fresh').finally(() => server.close())
}

export async function randomChanges(t, seed, steps) {
  const random = new Random(seed)
  const pick = (list) => random.pick(...list)
  const root = project({ ...USERS, 'use/index.js': "export * from '../lib/p.js'\nexport * from '../lib/q'" })
  const optimizeDeps = { noDiscovery: true, exclude: ['vue'] }
  const server = await serve(t, root, { optimizeDeps, plugins: [vue(options('live'))] })
  await eventually(() => assert.ok(server.watcher.getWatched()[path.resolve(root, 'use')]?.length))
  const log = []

  const anyFile = () => pick(pick([COMPONENTS, SCRIPTS]))
  const exists = (file) => fs.existsSync(`${root}/${file}`)
  const textOf = (file) =>
    file.endsWith('.vue')
      ? `<template>${++serial}</template>`
      : `export const ${pick(NAMES)} = ${++serial}\n${pick(['', 'export default 1'])}`
  const CHANGES = {
    save: (file) => write(root, { [file]: textOf(file) }),
    async 'save slowly'(file) {
      write(root, { [file]: '' })
      await sleep(pick([5, 25, 45, 120]))
      // A request at this moment puts the empty file into Vite's cache.
      if (!file.endsWith('.vue')) await served(server, file)
      write(root, { [file]: textOf(file) })
    },
    delete: (file) => fs.rmSync(`${root}/${file}`, { force: true }),
    'delete the folder of': (file) =>
      file.startsWith('use/') || fs.rmSync(path.dirname(`${root}/${file}`), { force: true, recursive: true }),
    rename(file) {
      const target = pick(file.endsWith('.vue') ? COMPONENTS : SCRIPTS)
      fs.mkdirSync(path.dirname(`${root}/${target}`), { recursive: true })
      if (exists(file)) fs.renameSync(`${root}/${file}`, `${root}/${target}`)
    },
  }

  for (let step = 0; step < steps; step++) {
    for (let count = pick([1, 1, 2, 8]); count > 0; count--) {
      const [change, file] = [pick(['save', ...Object.keys(CHANGES)]), anyFile()]
      log.push(`${step}: ${change} ${file}`)
      await CHANGES[change](file)
      if (random.chance(0.5)) await served(server, pick(Object.keys(USERS)))
    }
    const expected = await freshState(root)
    await eventually(async () => assert.deepEqual(await stateOf(server, 'live'), expected), 10_000).catch((error) => {
      t.diagnostic(`SEED=${seed}, after\n${log.slice(-12).join('\n')}`)
      throw error
    })
  }
}
