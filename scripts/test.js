// Sets up what a suite needs (the packages, an addon and a browser), and runs it.
// Usage: node scripts/test.js [--suite e2e|slow] [files or folders] [--test-name-pattern <pattern>]
import { execSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { buildQuickAddon, root } from './cargo.js'
import { installPackages } from './packages.js'

/** The folders in test/ that `npm test` leaves out. They run on the optimised addon. */
const SUITES = ['e2e', 'slow']

/** @param {string} message */
function fail(message) {
  console.error(message)
  process.exit(1)
}

/**
 * @param {string} command
 * @param {string[]} args
 */
function run(command, args) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

/**
 * @param {string} place A folder, or one file.
 * @returns {string[]}
 */
function testsIn(place) {
  if (!fs.existsSync(place)) fail(`There is no ${place}.`)
  if (fs.statSync(place).isFile()) return [place]
  return fs.readdirSync(place, { withFileTypes: true }).flatMap((entry) => {
    const isTaken = entry.isDirectory()
      ? !['node_modules', ...SUITES].includes(entry.name)
      : entry.name.endsWith('.test.js')
    return isTaken ? testsIn(path.join(place, entry.name)) : []
  })
}

async function installBrowser() {
  // It imports a package, which a fresh clone lacks when this script starts.
  const { findChromium } = await import('./chromium.js')
  if (findChromium()) return
  const canUseApt = process.getuid?.() === 0 && fs.existsSync('/etc/debian_version')
  const install = canUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright-core install chromium'
  console.log(`The tests need Chromium, and there is none on the PATH. Running: ${install}`)
  execSync(install, { cwd: root, stdio: 'inherit' })
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { suite: { type: 'string' }, 'test-name-pattern': { type: 'string' } },
})
const { suite, 'test-name-pattern': pattern } = values
if (suite && !SUITES.includes(suite)) fail(`--suite is ${SUITES.join(' or ')}.`)

// npm runs a script in the root, wherever the paths were typed.
const typedIn = process.env.INIT_CWD ?? '.'
const places = positionals.length ? positionals : [path.join(root, 'test', suite ?? '')]
const files = places.flatMap((place) => testsIn(path.resolve(typedIn, place)))
// Given none, Node would look for tests everywhere.
if (!files.length) fail(`There is no test file in ${places.join(', ')}.`)

const installed = installPackages()
if (suite) {
  // These suites pack vuelo.node and hold it to caps on time, so no other addon may stand in.
  delete process.env.VUELO_ADDON
  run(process.execPath, ['scripts/build-addon.js'])
} else if (process.env.VUELO_ADDON) {
  process.env.VUELO_ADDON = path.resolve(typedIn, process.env.VUELO_ADDON)
  console.log(`VUELO_ADDON is set, so no addon is built. The tests run on ${process.env.VUELO_ADDON}.`)
} else {
  process.env.VUELO_ADDON = buildQuickAddon()
}
if (!suite && !positionals.length && !pattern) run('cargo', ['test', '--workspace'])
await installed
await installBrowser()

// A file that hangs fails by its name, and the rest still run.
const minutesPerFile = suite === 'slow' ? 45 : 10
run(process.execPath, [
  '--test',
  '--test-reporter=spec',
  `--test-concurrency=${os.availableParallelism()}`,
  `--test-timeout=${minutesPerFile * 60_000}`,
  ...(pattern ? [`--test-name-pattern=${pattern}`] : []),
  ...files,
])
