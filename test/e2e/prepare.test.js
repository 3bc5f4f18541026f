// Which commands build the optimised addon. The real scripts run, around a build that only writes a file.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { manifest, shell } from '../plugin/support/install.js'
import { emptyFolder, repository, write } from '../plugin/support/project.js'

const pnpm = `node "${repository}/node_modules/pnpm/bin/pnpm.cjs"`

function clone() {
  const folder = emptyFolder()
  const { name, version, type, files, scripts } = manifest
  fs.cpSync(`${repository}/scripts`, `${folder}/scripts`, { recursive: true })
  write(folder, {
    'package.json': JSON.stringify({ name, version, type, files, scripts }),
    'scripts/build-addon.js': `import fs from 'node:fs'\nfs.writeFileSync('vuelo.node', 'optimised')`,
  })
  shell('npm install --package-lock-only --ignore-scripts --offline', folder)
  shell('git init && git add . && git -c user.name=test -c user.email=test@example.com commit -m test', folder)
  return folder
}

test('an install in a clone does not build it', () => {
  const folder = clone()
  for (const command of ['npm install', 'npm ci']) assert.match(shell(command, folder), /No addon was built/)
  assert.ok(!fs.existsSync(`${folder}/vuelo.node`))
})

test('packing builds it, whatever addon was there', () => {
  const folder = clone()
  write(folder, { 'vuelo.node': 'unoptimised' })
  shell('npm pack', folder)
  assert.equal(shell(`tar -xOf vuelo-${manifest.version}.tgz package/vuelo.node`, folder), 'optimised')
})

test('a global install of the clone builds it', () => {
  const folder = clone()
  shell(`npm install --global --prefix "${emptyFolder()}" .`, folder)
  assert.ok(fs.existsSync(`${folder}/vuelo.node`))
})

for (const [how, command] of Object.entries({
  'the folder': (folder) => `npm install "${folder}"`,
  'git with npm': (folder) => `npm install --allow-git=root "git+${pathToFileURL(folder)}"`,
  'git with pnpm': (folder) => `${pnpm} add --dangerously-allow-all-builds "git+${pathToFileURL(folder)}"`,
})) {
  test(`an install from ${how} builds it`, () => {
    const app = emptyFolder()
    write(app, { 'package.json': '{}' })
    shell(command(clone()), app)
    assert.equal(fs.readFileSync(`${app}/node_modules/vuelo/vuelo.node`, 'utf8'), 'optimised')
  })
}
