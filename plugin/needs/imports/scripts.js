// Reads ordinary `.js` and `.ts` modules, and gives them the imports that they lack.
import { addon } from '../../../lib/addon.js'

/** @import { Import, ScannedModule } from '../../../lib/boundary.js' */

/**
 * @param {string} source
 * @param {string} name A file name or a request that ends in the language's extension.
 * @returns {ScannedModule}
 */
export const scanModule = (source, name) =>
  JSON.parse(addon.scanModule(source, /\.m?tsx?$/.test(name), !/\.m?ts$/.test(name)))

/**
 * The imports follow the text, so its map still holds.
 * @param {string} code
 * @param {[variable: string, Import][]} imports
 */
export const withImports = (code, imports) => code + addon.printImports(JSON.stringify(imports))
