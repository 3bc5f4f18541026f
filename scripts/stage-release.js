// Turns a checkout into what is published: each addon goes into its platform's package, and the main package depends
// on those in place of holding an addon.
// Usage: node scripts/stage-release.js <folder of vuelo.<platform>.node files> [the repository's URL]
import fs from 'node:fs'
import path from 'node:path'

const root = path.join(import.meta.dirname, '..')
const [addons, url] = process.argv.slice(2)
const NOTICES = 'THIRD-PARTY-NOTICES.txt'

/**
 * @param {string} folder
 * @param {(manifest: Record<string, any>) => void} edit
 */
function editManifest(folder, edit) {
  const file = path.join(folder, 'package.json')
  const manifest = JSON.parse(fs.readFileSync(file, 'utf8'))
  edit(manifest)
  // npm refuses a provenance whose repository is not the one in the manifest.
  if (url) manifest.repository = { type: 'git', url: `git+${url}.git` }
  fs.writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`)
}

editManifest(root, (main) => {
  main.files = main.files.filter((/** @type {string} */ file) => file !== 'vuelo.node' && file !== NOTICES)
  delete main.scripts
  delete main.devDependencies
  main.optionalDependencies = {}
  for (const platform of fs.readdirSync(path.join(root, 'npm'))) {
    const folder = path.join(root, 'npm', platform)
    editManifest(folder, (manifest) => {
      fs.copyFileSync(path.join(addons, manifest.main), path.join(folder, manifest.main))
      for (const name of ['LICENSE', NOTICES]) fs.copyFileSync(path.join(root, name), path.join(folder, name))
      manifest.version = main.version
      main.optionalDependencies[manifest.name] = main.version
    })
  }
})
