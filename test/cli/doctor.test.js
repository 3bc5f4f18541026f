import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { project } from '../plugin/support/project.js'
import { modulesWith, vuelo } from './support.js'

const VUELO = JSON.stringify(import.meta.resolve('vuelo'))
const config = (plugin, options, others) => `import fs from 'node:fs'
  import * as vite from 'vite'
  import vue from ${plugin}
  const idle = () => ({ name: 'idle', transform() {} })
  const needed = { name: 'needed', transform: (code, id) => (id.includes('/shared/') ? code + '\\n;' : undefined) }
  const deploy = { name: 'deploy', closeBundle: () => fs.writeFileSync('deployed', '') }
  const busy = { name: 'busy', async buildStart() {
    await new Promise(setImmediate)
    for (const end = performance.now() + 200; performance.now() < end; );
  } }
  const waiting = { name: 'waiting', buildStart: () => new Promise((resolve) => setTimeout(resolve, 50)) }
  export default { plugins: [vue(${options}), ${others}] }`

const APP = { 'App.vue': '<template><p>a</p></template>' }

test('names the hooks that do nothing in node_modules, with a line that cures them', () => {
  const root = project({ ...APP, 'vite.config.js': config(VUELO, '', 'idle(), needed, deploy') }, modulesWith({}))
  const before = fs.readdirSync(root)
  const { stdout, status } = vuelo(root, ['doctor'])
  assert.match(stdout, /^Vuelo is active\.\nVuelo: 1 compiled natively, 0 handed over/)
  assert.match(stdout, /idle runs transform for \d+ modules in node_modules, and changes none/)
  assert.doesNotMatch(stdout, /(needed|vite:\S+) runs/)
  assert.deepEqual([status, fs.readdirSync(root)], [0, before])

  const cured = /^ +(withFilter.*) \/\//m.exec(stdout)[1].replace('plugin()', 'idle()')
  fs.writeFileSync(`${root}/vite.config.js`, config(VUELO, '', `vite.${cured}`))
  assert.deepEqual(JSON.parse(vuelo(root, ['doctor', '--json']).stdout).advice, [])

  // The summary of the run before must not be taken for this one's.
  fs.writeFileSync(`${root}/vite.config.js`, config('"@vitejs/plugin-vue"', '', ''))
  const inactive = vuelo(root, ['doctor'])
  assert.match(inactive.stdout, /^Vuelo compiled nothing in this build\. Its Vue plugin is another one/)
  assert.equal(inactive.status, 1)
})

test('on Vite 7, says what was handed over, whose time it was, and which option replaces a plugin', () => {
  const options = '{ template: { compilerOptions: { nodeTransforms: [(_, context) => void context.temps] } } }'
  const plugins = 'busy, waiting, Components({ dts: false })'
  const imported = `import Components from ${JSON.stringify(import.meta.resolve('unplugin-vue-components/vite'))}\n`
  const files = { ...APP, 'vite.config.js': imported + config(VUELO, options, plugins) }
  const report = JSON.parse(vuelo(project(files, modulesWith({ vite: 'vite7' })), ['doctor', '--json']).stdout)
  assert.match(JSON.stringify(report.summary.handedOver), /App\.vue.*context\.temps/)
  const timeOf = (name) => report.plugins.find((plugin) => plugin.name === name).milliseconds
  assert.ok(timeOf('busy') >= 200 && timeOf('waiting') < timeOf('busy'), JSON.stringify(report.plugins))
  assert.match(report.advice.map(({ plugin, cure }) => `${plugin} ${cure}`).join(), /components vue\(\{ components:/)
})
