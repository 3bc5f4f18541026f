// Serves the example from a fresh clone. Usage: node scripts/example.js [Vite's flags]
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildAddon, root } from './cargo.js'

// Without its scripts, the install does not build the optimised addon, which takes several times as long as this one.
const install = spawn('npm install --no-save --ignore-scripts', { cwd: root, shell: true, stdio: 'inherit' })
process.on('exit', () => install.kill())
// Apart from vuelo.node, so that it is never packed or measured.
process.env.VUELO_ADDON = path.join(root, 'target', 'unoptimised.node')
buildAddon([], [], process.env.VUELO_ADDON)
const [status] = await once(install, 'exit')
if (status !== 0) process.exit(1)

process.argv.splice(2, 0, path.join(root, 'examples', 'departures'))
await import(pathToFileURL(path.join(root, 'node_modules', 'vite', 'bin', 'vite.js')).href)
