// Finds the native addon: the file in $VUELO_ADDON, the one built in this folder, or this platform's package.
// The loader that napi-rs generates would load a file that is cut short, or was built from other sources.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

const require = createRequire(import.meta.url)
const platform = `${process.platform}-${process.arch}`
/** @type {Record<string, string[] | undefined>} */
const ABIS = { linux: ['-gnu', '-musl'], win32: ['-msvc'] }
const packages = (ABIS[process.platform] ?? ['']).map((abi) => `@vuelo/binding-${platform}${abi}`)

const BUILD_IT = 'with Rust, run `npm run build` in a clone of Vuelo, and install what `npm pack` makes there.'

function candidates() {
  if (process.env.VUELO_ADDON) return [path.resolve(process.env.VUELO_ADDON)]
  const built = fileURLToPath(new URL('../vuelo.node', import.meta.url))
  return fs.existsSync(built) ? [built] : packages
}

/** The one of them that can work here. Asking for the C library is slow, so only a failure does. */
function ownPackage() {
  const { header } = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport())
  return packages[process.platform === 'linux' && !header.glibcVersionRuntime ? 1 : 0]
}

/** @param {Map<string, NodeJS.ErrnoException>} failures */
function explain(failures) {
  const name = ownPackage()
  const [tried, error] = [...failures].find(([candidate]) => candidate === name) ?? [...failures][0]
  const problem =
    tried === name && error.code === 'MODULE_NOT_FOUND'
      ? `Vuelo has no native addon for ${platform}. The package ${name} is not installed.`
      : `Vuelo cannot load its native addon on ${platform}: ${error.message}`
  if (process.env.VUELO_ADDON) return `${problem}\nCorrect VUELO_ADDON, or unset it. \`npm run build\` makes an addon.`
  /** @type {{ version: string, optionalDependencies?: Record<string, string> }} */
  const manifest = require('../package.json')
  const { version, optionalDependencies } = manifest
  if (!optionalDependencies) {
    return (
      `${problem}\nThis copy is not from a registry, and needs an addon built for this machine: ${BUILD_IT} ` +
      'An install from git builds it if the package manager lets its `prepare` script run.'
    )
  }
  if (!optionalDependencies[name]) return `Vuelo publishes no native addon for ${platform}.\nTo make one, ${BUILD_IT}`
  return (
    `${problem}\nInstall again on this machine, with optional dependencies allowed, ` +
    `or add ${name}@${version} yourself. Or, ${BUILD_IT}`
  )
}

/**
 * Linux ends the process that loads a library which is cut short. An ELF file ends with its table of sections.
 * @param {string} file
 */
function checkComplete(file) {
  const [header, handle] = [Buffer.alloc(64), fs.openSync(file, 'r')]
  fs.readSync(handle, header)
  const { size } = fs.fstatSync(handle)
  fs.closeSync(handle)
  if (header.toString('latin1', 0, 6) !== '\x7fELF\x02\x01') return
  const end = Number(header.readBigUInt64LE(0x28)) + header.readUInt16LE(0x3a) * header.readUInt16LE(0x3c)
  if (size < end) throw new Error(`${file} is cut short: it has ${size} of its ${end} bytes.`)
}

/** @param {string} candidate */
function loadChecked(candidate) {
  const file = require.resolve(candidate)
  checkComplete(file)
  const addon = require(file)
  /** @type {import('./boundary.js').Description | undefined} */
  const description = typeof addon.describe === 'function' ? JSON.parse(addon.describe()) : undefined
  const { version } = require('../package.json')
  if (description?.version === version && description?.fingerprint === require('./boundary.json')) {
    return { addon, description }
  }
  const other = description && description.version !== version ? `Vuelo ${description.version}` : 'other sources'
  throw new Error(`${file} was built from ${other}, and does not belong to this copy of Vuelo ${version}.`)
}

function load() {
  const failures = new Map()
  // Some package managers install the addon for each C library, and only one of the two loads.
  for (const candidate of candidates()) {
    try {
      return loadChecked(candidate)
    } catch (error) {
      failures.set(candidate, error)
    }
  }
  throw new Error(explain(failures))
}

export const { addon, description } = load()
