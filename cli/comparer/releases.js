// Other releases of Vue than the project's own.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { installedVersion } from '../../plugin/core/versions.js'

/**
 * A folder from which `vue` is that release. One that is not at hand is installed, once, into a cache under `root`,
 * from where it still finds the project's TypeScript.
 * @param {string} version
 * @param {string} root
 */
export async function folderWithVue(version, root) {
  const folder = path.join(root, 'node_modules/.cache/vuelo', `vue-${version}`)
  if (installedVersion('vue', import.meta.dirname) === version) return import.meta.dirname
  if (fs.existsSync(path.join(folder, 'node_modules/.package-lock.json'))) return folder
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ dependencies: { vue: version } }))
  // On Windows npm is a batch file.
  const options = { cwd: folder, shell: process.platform === 'win32' }
  await promisify(execFile)('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund'], options)
  return folder
}
