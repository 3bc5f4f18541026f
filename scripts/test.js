// Runs the JavaScript tests, and first installs a browser if there is none. Usage: node scripts/test.js [slow]
import { execSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { findChromium } from './chromium.js'

const root = path.join(import.meta.dirname, '..')

if (!findChromium()) {
  const canUseApt = process.getuid?.() === 0 && fs.existsSync('/etc/debian_version')
  const install = canUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright-core install chromium'
  console.log(`The tests need Chromium, and there is none on the PATH. Running: ${install}`)
  execSync(install, { cwd: root, stdio: 'inherit' })
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function testsIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name)
    if (entry.isDirectory()) return ['node_modules', 'slow'].includes(entry.name) ? [] : testsIn(file)
    return file.endsWith('.test.js') ? [file] : []
  })
}

const files = testsIn(path.join(root, 'test', process.argv[2] ?? ''))
// A file that hangs fails by its name, and the rest still run.
const minutesPerFile = process.argv[2]?.startsWith('slow') ? 45 : 10
const flags = [
  '--test',
  '--test-reporter=spec',
  `--test-concurrency=${os.availableParallelism()}`,
  `--test-timeout=${minutesPerFile * 60_000}`,
]
process.exit(spawnSync(process.execPath, [...flags, ...files], { cwd: root, stdio: 'inherit' }).status ?? 1)
