// Installs the lockfile's packages, unless they are there.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { root } from './cargo.js'

/** @param {string} file */
function readJson(file) {
  const absolute = path.join(root, file)
  return fs.existsSync(absolute) ? JSON.parse(fs.readFileSync(absolute, 'utf8')) : undefined
}

/** npm takes seconds to find that it has nothing to do. */
function areInstalled() {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const packages = readJson('package-lock.json').packages
  return Object.entries(packages).every(
    ([folder, { version, optional }]) => optional || readJson(path.join(folder, 'package.json'))?.version === version,
  )
}

/** npm starts at once, so it runs beside a build that blocks before the result is awaited. */
export async function installPackages() {
  if (areInstalled()) return
  const install = spawn('npm install --no-save --ignore-scripts', { cwd: root, shell: true, stdio: 'inherit' })
  process.on('exit', () => install.kill())
  const [status] = await once(install, 'exit')
  if (status !== 0) process.exit(1)
}
