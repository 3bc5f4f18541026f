// Builds the addon and puts it where lib/addon.js looks first. Usage: node scripts/build-addon.js [cargo profile]
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

const root = path.join(import.meta.dirname, '..')
const profile = process.argv[2] ?? 'release'
const flags = ['--package', 'vuelo_napi', '--profile', profile, '--message-format', 'json-render-diagnostics']
const cargo = spawnSync('cargo', ['build', ...flags], {
  cwd: root,
  encoding: 'utf8',
  maxBuffer: 1 << 28,
  stdio: ['ignore', 'pipe', 'inherit'],
})
if (cargo.error) console.error(`Cargo could not be started (${cargo.error.message}). Install Rust 1.95 or later.`)
if (cargo.status !== 0) process.exit(1)

/** @type {string} */
const library = cargo.stdout
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .find((message) => message.target?.name === 'vuelo_napi').filenames[0]

// Writing into a loaded library would crash the process that has it; a rename does not.
const staged = path.join(root, `vuelo.${process.pid}.node`)
fs.copyFileSync(library, staged)
fs.renameSync(staged, path.join(root, 'vuelo.node'))
