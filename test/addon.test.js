// An addon that does not belong to this JavaScript is refused with a sentence, before anything calls it.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { emptyFolder, repository } from './plugin/support/project.js'

const ownAddon = process.env.VUELO_ADDON ?? path.join(repository, 'vuelo.node')

/** What loading the library in `folder` says. A crash gives its signal. */
function loading(addon, folder = repository) {
  const script = `import('./lib/addon.js').then(() => console.log('loaded'), ({ message }) => console.log(message))`
  const env = { ...process.env, VUELO_ADDON: addon }
  const { signal, stdout } = spawnSync(process.execPath, ['-e', script], { cwd: folder, env, encoding: 'utf8' })
  return signal ?? stdout
}

function copyOfLibrary(files) {
  const folder = emptyFolder()
  for (const name of ['lib', 'package.json'])
    fs.cpSync(`${repository}/${name}`, `${folder}/${name}`, { recursive: true })
  for (const [name, value] of Object.entries(files)) fs.writeFileSync(`${folder}/${name}`, JSON.stringify(value))
  return folder
}

// Rollup's builds for musl and MinGW may be installed too, and do not load.
test("another package's addon is refused", () => {
  const [other] = fs
    .readdirSync(`${repository}/node_modules/@rollup`, { recursive: true })
    .filter((name) => name.endsWith('.node') && !/musl|win32-x64-gnu/.test(name))
  const message = loading(`${repository}/node_modules/@rollup/${other}`)
  assert.match(message, /was built from other sources, and does not belong to this copy of Vuelo.*npm run build/s)
})

test('an addon from another version is refused, and the message names both', () => {
  assert.equal(loading(ownAddon, copyOfLibrary({})), 'loaded\n')
  const newer = copyOfLibrary({ 'package.json': { type: 'module', version: '99.0.0' } })
  assert.match(
    loading(ownAddon, newer),
    /was built from Vuelo \d\S+, and does not belong to this copy of Vuelo 99\.0\.0/,
  )
})

test('an addon of the same version with other types at its boundary is refused', () => {
  assert.match(loading(ownAddon, copyOfLibrary({ 'lib/boundary.json': 'other' })), /was built from other sources/)
})

test('an addon that is cut short does not end the process', () => {
  const [whole, half] = [fs.readFileSync(ownAddon), `${emptyFolder()}/half.node`]
  fs.writeFileSync(half, whole.subarray(0, whole.length / 2))
  assert.match(loading(half), /^Vuelo cannot load its native addon/)
})
