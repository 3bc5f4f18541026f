// Reads ordinary `.js` and `.ts` modules, for the plugin's auto-imports.
import { addon } from './addon.js'

/**
 * @typedef {object} ModuleFacts
 * @property {string[]} free The values that it uses and does not declare.
 * @property {{ name: string, from?: string, imported?: string, isValue: boolean, isType: boolean }[]} exports
 * @property {{ from: string, isValue: boolean }[]} stars
 * @property {import('./compile.js').Diagnostic[]} errors
 */

/**
 * @param {string} source
 * @param {string} name A file name or a request that ends in the language's extension.
 * @returns {ModuleFacts}
 */
export function scanModule(source, name) {
  const [facts, errors] = JSON.parse(addon.scanModule(source, /\.m?tsx?$/.test(name), !/\.m?ts$/.test(name)))
  return { ...facts, errors }
}
