// Vite puts a new style last in the page, where it beats rules that would beat it after a reload. This moves it.

/** @import { EnvironmentModuleNode as Module } from 'vite' */
/** @typedef {{ own: string[], later: string[] }} StyleOrder */

/** @param {{ url: string }} module */
export const isStyle = ({ url }) => /\.(css|less|sass|scss|styl|stylus|pcss|postcss|sss)($|\?)/.test(url)

/**
 * Tailwind makes a stylesheet the importer of each file that it scans.
 * @param {Module} module
 */
const importersOf = (module) => [...module.importers].filter((importer) => !isStyle(importer))

/** @param {Module & { staticImportedUrls?: Set<string> }} module */
const staticImportsOf = (module) =>
  [...module.importedModules].filter(({ url }) => module.staticImportedUrls?.has(url) ?? true)

/**
 * The styles that a component alone brings in, in their order, and some that every page loads after them. A module with
 * several importers is left out, because the page decides when that one runs.
 * @param {Module} main
 * @returns {StyleOrder}
 */
export function styleOrder(main) {
  const seen = new Set([main])
  /** @type {(module: Module) => string[]} */
  const stylesIn = (module) => {
    if (seen.has(module) || importersOf(module).length > 1) return []
    seen.add(module)
    return isStyle(module) ? [module.id ?? module.url] : staticImportsOf(module).flatMap(stylesIn)
  }
  const own = staticImportsOf(main).flatMap(stylesIn)
  const later = []
  const ancestors = new Set([main])
  for (const module of ancestors) {
    for (const importer of importersOf(module)) {
      const imports = staticImportsOf(importer)
      if (!imports.includes(module)) continue
      later.push(imports.slice(imports.indexOf(module) + 1).flatMap(stylesIn))
      ancestors.add(importer)
    }
  }
  return { own, later: later.flat() }
}

/**
 * Runs in the browser, so it may name nothing outside itself.
 * @param {StyleOrder} order
 */
export function placeStyles({ own, later }) {
  const sheets = [...document.querySelectorAll('style[data-vite-dev-id]')]
  const ids = sheets.map((sheet) => sheet.getAttribute('data-vite-dev-id') ?? '')
  const isLater = new Set(later)
  let next = sheets.find((_, index) => isLater.has(ids[index]))
  for (const id of [...own].reverse()) {
    const sheet = sheets[ids.indexOf(id)]
    if (!sheet) continue
    if (next && next.compareDocumentPosition(sheet) & Node.DOCUMENT_POSITION_FOLLOWING) next.before(sheet)
    next = sheet
  }
}
