// Publishes the tarballs of a staged release. Usage: node scripts/publish.js <folder of tarballs> [npm's flags]
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

const root = path.join(import.meta.dirname, '..')
const [tarballs, ...flags] = process.argv.slice(2)
const { name: main, version } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'))
const platforms = fs.readdirSync(path.join(root, 'npm')).map((platform) => `${main}-${platform}`)
const tag = version.includes('-') ? 'next' : 'latest'

// The main package goes last, so that nobody installs it without its addon.
for (const name of [...platforms, main]) {
  // A version cannot be published twice, and a run that failed half way must be able to finish.
  const known = spawnSync('npm', ['view', `${name}@${version}`, 'version', ...flags], { encoding: 'utf8' })
  if (known.stdout.trim() === version) {
    console.log(`${name}@${version} is already published.`)
    continue
  }
  const tarball = path.resolve(tarballs, `${name}-${version}.tgz`)
  execFileSync('npm', ['publish', tarball, '--access', 'public', '--tag', tag, ...flags], { stdio: 'inherit' })
}
