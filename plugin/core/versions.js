// The versions of Vue and Vite that a project has, and the oldest that will do.
import { findInProject, require } from './lazy.js'

const NEEDED = { vue: { label: 'Vue', oldest: [3, 5] }, vite: { label: 'Vite', oldest: [5, 0] } }

/**
 * Nothing, where the package is missing or an alias has put another in its place, whose numbers are its own.
 * @param {string} name
 * @param {string} root
 * @returns {string | undefined}
 */
export function installedVersion(name, root) {
  const file = findInProject(`${name}/package.json`, root)
  const manifest = file && require(file)
  return manifest?.name === name ? manifest.version : undefined
}

/**
 * A library may be built with no Vue installed, and Rollup needs no Vite, so only one that is too old is an error.
 * @param {keyof NEEDED} name
 * @param {string | undefined} found
 */
export function checkVersion(name, found) {
  const { label, oldest } = NEEDED[name]
  const [major, minor] = found?.split('.').map(Number) ?? oldest
  if ((major - oldest[0] || minor - oldest[1]) < 0) {
    throw new Error(`Vuelo needs ${label} ${oldest.join('.')}.0 or later, and this project has ${found}.`)
  }
}

/** @param {string} root */
export function checkVersions(root) {
  for (const name of /** @type {const} */ (['vue', 'vite'])) checkVersion(name, installedVersion(name, root))
}
