// Reads ordinary `.js` and `.ts` modules, for the plugin's auto-imports.
import { addon } from './addon.js'

/** @import * as Boundary from './boundary.js' */
/** @typedef {Boundary.ModuleFacts & { errors: Boundary.Report[] }} ModuleFacts */

/**
 * @param {string} source
 * @param {string} name A file name or a request that ends in the language's extension.
 * @returns {ModuleFacts}
 */
export function scanModule(source, name) {
  const [facts, errors] = JSON.parse(addon.scanModule(source, /\.m?tsx?$/.test(name), !/\.m?ts$/.test(name)))
  return { ...facts, errors }
}
