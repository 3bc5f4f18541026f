// A new user's first steps, in a project that create-vue has scaffolded with every feature.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { vuelo } from '../cli/support.js'
import { openFolder, showsText } from '../plugin/support/browser.js'
import { shell } from '../plugin/support/install.js'
import { emptyFolder, repository } from '../plugin/support/project.js'
import { needsNewerNode } from './frameworks/install.js'

const skip = needsNewerNode && 'create-vue needs Node 22 or later'
const FEATURES = '--typescript --jsx --router --pinia --vitest --playwright --eslint --prettier'

test('verify passes, and so do the build and the unit tests after the one-line change', { skip }, async (t) => {
  const folder = emptyFolder()
  const root = `${folder}/app`
  shell(`npm exec --yes -- create-vue@3.24.0 app ${FEATURES}`, folder)
  shell('npm install --ignore-scripts --no-audit', root)
  // As a dependency, npm would build the addon again.
  fs.symlinkSync(repository, `${root}/node_modules/vuelo`, 'junction')

  const verified = vuelo(root, ['verify', 'src'])
  assert.equal(verified.stdout.match(/ 11 of 11 the same/g)?.length, 4, verified.stdout + verified.stderr)
  assert.equal(verified.status, 0)

  const config = `${root}/vite.config.ts`
  fs.writeFileSync(config, fs.readFileSync(config, 'utf8').replace("'@vitejs/plugin-vue'", "'vuelo'"))
  const env = { VUELO_DEBUG: '1', NO_COLOR: '1' }
  // This build checks the types too, the config's among them.
  assert.match(shell('npm run build 2>&1', root, env), /Vuelo: 11 compiled natively, 0 handed over/)
  assert.match(shell('npm run test:unit -- --run 2>&1', root, env), /Tests +1 passed[^]*Vuelo: 1 compiled natively/)

  const page = await openFolder(t, root)
  await page.click('text=About')
  await showsText(page, '.about h1', 'This is an about page')
  assert.deepEqual(page.problems, [])

  const { active, advice } = JSON.parse(vuelo(root, ['doctor', '--json']).stdout)
  assert.deepEqual({ active, advice }, { active: true, advice: [] })
})
