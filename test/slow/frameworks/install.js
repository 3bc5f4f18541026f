// Installs the frameworks, with the official plugin that they bring, and this checkout beside them as `vuelo`.
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

export const modules = path.join(import.meta.dirname, 'node_modules')
export const needsNewerNode = parseInt(process.versions.node) < 22

/** @param {string} folder One with a package.json. */
export function installIn(folder) {
  const link = path.join(folder, 'node_modules/vuelo')
  fs.rmSync(link, { force: true })
  execSync('npm install --ignore-scripts --no-save --no-audit', { cwd: folder, stdio: 'pipe' })
  // As a dependency, npm would build the addon again.
  fs.symlinkSync(path.join(import.meta.dirname, '../../..'), link, 'junction')
}

export const installFrameworks = () => installIn(import.meta.dirname)
