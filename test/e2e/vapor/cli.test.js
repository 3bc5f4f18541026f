// The command in a project whose Vue has Vapor.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'
import { inspect } from '../../../lib/stages.js'
import { project, repository } from '../../plugin/support/project.js'
import { FOLLOWED, modulesWith } from '../../vapor/support.js'

test('inspect and check show the blocks and the corrections', async () => {
  const source = '<script vapor>const a = 1</script><template><p :id="$t"><Row v-if="a" /></p></template>'
  const [root] = inspect(source, { vue: FOLLOWED }).transformed.children
  assert.deepEqual([root.type, root.code, root.children[0].type], ['html', '"<p>"', 'if'])

  const cwd = project({ 'App.vue': source }, await modulesWith())
  const run = (...args) =>
    spawnSync(process.execPath, [`${repository}/cli/vuelo.js`, ...args], { cwd, encoding: 'utf8' }).stdout
  assert.match(run('inspect', 'App.vue', '--stage', 'transformed'), /component Row \[n2\][^]*effect _setProp\(n3, "id"/)
  assert.match(run('check', 'App.vue', '--prod', '--corrections'), /1:53: corrected: [^]*0 warnings, 1 correction/)
})
