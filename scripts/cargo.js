// Builds the addon with Cargo, and lists what goes into it.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

/**
 * @typedef {object} Crate
 * @property {string} name
 * @property {string} version
 * @property {string} license
 * @property {string[]} authors
 * @property {string | null} repository
 * @property {string | null} source Null for Vuelo's own.
 * @property {string} manifest_path
 */

export const root = path.join(import.meta.dirname, '..')

/** Which code a real compile runs, from which release builds lay out and inline theirs. */
export const executionProfile = path.join(root, 'crates', 'napi', 'compile.profdata')

/**
 * @param {'cargo' | 'rustc'} tool
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(tool, args, env) {
  const { error, status, stdout } = spawnSync(tool, args, {
    cwd: root,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  if (error) console.error(`${tool} could not be started (${error.message}). Install Rust 1.95 or later.`)
  if (status !== 0) process.exit(1)
  return stdout.trim()
}

/** These are not in .cargo/config.toml, whose flags Cargo drops when the environment has some. */
function runtimeFlags() {
  const target = process.env.CARGO_BUILD_TARGET ?? run('rustc', ['--print', 'host-tuple'])
  // Windows does not come with Visual C++'s runtime, and Node does not bring it.
  if (target.endsWith('-msvc')) return ['-Ctarget-feature=+crt-static']
  // With musl linked statically, which is the default, Rust makes no shared library.
  return target.endsWith('-musl') ? ['-Ctarget-feature=-crt-static'] : []
}

/**
 * @param {string[]} cargoFlags
 * @param {string[]} rustFlags
 * @param {string} [destination] By default, where lib/addon.js looks.
 */
export function buildAddon(cargoFlags, rustFlags, destination = path.join(root, 'vuelo.node')) {
  const packages = cargoFlags.includes('--workspace') ? [] : ['--package', 'vuelo_napi']
  const flags = [...packages, '--message-format', 'json-render-diagnostics', ...cargoFlags]
  const inherited = process.env.RUSTFLAGS?.split(' ').filter(Boolean) ?? []
  const added = [...runtimeFlags(), ...rustFlags]
  // Unlike RUSTFLAGS, this variable can hold a path with spaces.
  const encoded = added.length ? { CARGO_ENCODED_RUSTFLAGS: [...inherited, ...added].join('\x1f') } : {}

  /** @type {string} */
  const library = run('cargo', ['build', ...flags], encoded)
    .split('\n')
    .map((line) => JSON.parse(line))
    .find((message) => message.target?.name === 'vuelo_napi').filenames[0]

  // Writing into a loaded library would crash the process that has it; a rename does not.
  const staged = `${destination}.${process.pid}.node`
  fs.cpSync(library, staged)
  fs.renameSync(staged, destination)
}

/** Builds an unoptimised addon, and gives its path. That is not vuelo.node, so it is never packed or measured. */
export function buildQuickAddon() {
  const destination = path.join(root, 'target', 'unoptimised.node')
  // There are no examples. Asking for them selects the features of `cargo test --workspace`, so the two share one build.
  buildAddon(['--workspace', '--lib', '--examples'], [], destination)
  return destination
}

/** Other people's crates that are linked into the addon on some platform. Macros and build scripts are not. */
export function linkedCrates() {
  /** @type {{ napi: { targets: string[] } }} */
  const { napi } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'))
  const targets = napi.targets.flatMap((target) => ['--target', target])
  const tree = ['tree', '--locked', '--package', 'vuelo_napi', '--edges', 'normal,no-proc-macro', '--prefix', 'none']
  const linked = new Set(run('cargo', [...tree, ...targets]).match(/^\S+ v\S+/gm))
  /** @type {Crate[]} */
  const crates = JSON.parse(run('cargo', ['metadata', '--locked', '--format-version', '1'])).packages
  return crates.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
}
