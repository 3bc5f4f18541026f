// Serves the example from a fresh clone. Usage: node scripts/example.js [Vite's flags]
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildQuickAddon, root } from './cargo.js'
import { installPackages } from './packages.js'

const installed = installPackages()
process.env.VUELO_ADDON = buildQuickAddon()
await installed

process.argv.splice(2, 0, path.join(root, 'examples', 'departures'))
await import(pathToFileURL(path.join(root, 'node_modules', 'vite', 'bin', 'vite.js')).href)
