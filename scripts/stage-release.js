// Turns a checkout into what is published: each addon goes into its platform's package, and the main package depends
// on those in place of holding an addon. It needs the tools in npm/: `npm ci --prefix npm`.
// Usage: node scripts/stage-release.js <folder of vuelo.<platform>.node files> <the repository's URL>
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { root } from './cargo.js'

const [addons, url] = process.argv.slice(2)
const NOTICES = 'THIRD-PARTY-NOTICES.txt'

/** @param {string[]} args */
const napi = (...args) =>
  execFileSync(path.join(root, 'npm/node_modules/.bin/napi'), args, { cwd: root, stdio: 'inherit' })

/**
 * @param {string} folder
 * @param {(manifest: Record<string, any>) => void} edit
 */
function editManifest(folder, edit) {
  const file = path.join(folder, 'package.json')
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8'))
  edit(manifest)
  fs.writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`)
}

editManifest(root, (main) => {
  main.files = main.files.filter((/** @type {string} */ file) => file !== 'vuelo.node' && file !== NOTICES)
  // npm refuses a provenance whose repository is not the one in the manifest.
  main.repository = { type: 'git', url: `git+${url}.git` }
  delete main.scripts
  delete main.devDependencies
})

napi('create-npm-dirs')
napi('artifacts', '--output-dir', path.resolve(addons))
for (const addon of fs.readdirSync(addons)) {
  const [, platform] = addon.split('.')
  const folder = path.join(root, 'npm', platform)
  for (const name of ['LICENSE', NOTICES]) fs.copyFileSync(path.join(root, name), path.join(folder, name))
  editManifest(folder, ({ files }) => files.push(NOTICES))
}
// With these flags it publishes nothing. It checks the packages, and makes them the main one's optional dependencies.
napi('pre-publish', '--no-gh-release', '--skip-optional-publish')
