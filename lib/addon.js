// Finds the native addon: the one built in this folder, or else the one in this platform's package.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'

const require = createRequire(import.meta.url)
const platform = `${process.platform}-${process.arch}`
/** @type {Record<string, string[] | undefined>} */
const ABIS = { linux: ['-gnu', '-musl'], win32: ['-msvc'] }

function load() {
  const built = fileURLToPath(new URL('../vuelo.node', import.meta.url))
  const packages = (ABIS[process.platform] ?? ['']).map((abi) => `vuelo-${platform}${abi}`)
  /** @type {Error | undefined} */
  let cause
  // Some package managers install the addon for each C library, and only one of the two loads.
  for (const candidate of fs.existsSync(built) ? [built] : packages) {
    try {
      return require(candidate)
    } catch (thrown) {
      const error = /** @type {NodeJS.ErrnoException} */ (thrown)
      if (error.code !== 'MODULE_NOT_FOUND') cause = error
    }
  }
  const problem = cause
    ? `Vuelo cannot load its native addon on ${platform}: ${cause.message}`
    : `Vuelo has no native addon for ${platform}.`
  throw new Error(
    `${problem}\nInstall the package again on this machine, with optional dependencies allowed. Or, with Rust, ` +
      'run `npm run build` in a clone of Vuelo, and install what `npm pack` makes there.',
  )
}

/** The native compiler. */
export const addon = load()
