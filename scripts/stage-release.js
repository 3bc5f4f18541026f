// Turns a checkout into what is published: each addon goes into its platform's package, and the main package depends
// on those in place of holding an addon. Usage: node scripts/stage-release.js <folder of vuelo.<platform>.node files>
import fs from 'node:fs'
import path from 'node:path'

const root = path.join(import.meta.dirname, '..')
const addons = process.argv[2]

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
  main.files = main.files.filter((/** @type {string} */ file) => file !== 'vuelo.node')
  delete main.scripts
  main.optionalDependencies = {}
  for (const platform of fs.readdirSync(path.join(root, 'npm'))) {
    const folder = path.join(root, 'npm', platform)
    editManifest(folder, (manifest) => {
      fs.copyFileSync(path.join(addons, manifest.main), path.join(folder, manifest.main))
      fs.copyFileSync(path.join(root, 'LICENSE'), path.join(folder, 'LICENSE'))
      manifest.version = main.version
      main.optionalDependencies[manifest.name] = main.version
    })
  }
})
