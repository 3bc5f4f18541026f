// Builds the addon with Cargo.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

export const root = path.join(import.meta.dirname, '..')

/** Which code a real compile runs, from which release builds lay out and inline theirs. */
export const executionProfile = path.join(root, 'crates', 'napi', 'compile.profdata')

/**
 * Puts the addon where lib/addon.js looks first.
 * @param {string[]} cargoFlags
 * @param {string[]} rustFlags
 */
export function buildAddon(cargoFlags, rustFlags) {
  const flags = ['--package', 'vuelo_napi', '--message-format', 'json-render-diagnostics', ...cargoFlags]
  const inherited = process.env.RUSTFLAGS?.split(' ').filter(Boolean) ?? []
  // Unlike RUSTFLAGS, this variable can hold a path with spaces.
  const encoded = rustFlags.length ? { CARGO_ENCODED_RUSTFLAGS: [...inherited, ...rustFlags].join('\x1f') } : {}
  const cargo = spawnSync('cargo', ['build', ...flags], {
    cwd: root,
    env: { ...process.env, ...encoded },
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
}
