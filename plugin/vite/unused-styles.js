// Vite removes a stylesheet from the page when its importer drops it, but not when the importer itself is dropped.
import { isStyle } from './style-order.js'

/** @import { EnvironmentModuleGraph, EnvironmentModuleNode } from 'vite' */
/** @typedef {EnvironmentModuleNode & { clientImportedModules?: Set<Module> }} Module */

/**
 * Vite 5 lists the server's imports too. Tailwind makes a stylesheet the importer of each file that it scans.
 * @param {Module} module
 */
const importsOf = (module) => (isStyle(module) ? [] : (module.clientImportedModules ?? module.importedModules))

/** @param {Module[]} starts */
function reachedFrom(starts) {
  const reached = new Set(starts)
  for (const module of reached) for (const imported of importsOf(module)) reached.add(imported)
  return reached
}

export class UnusedStyles {
  #graphOf
  #isComponent
  /**
   * The modules that are in a page only because something imports them. All others are taken for entries.
   * @type {WeakSet<Module>}
   */
  #imported = new WeakSet()

  /**
   * @param {() => EnvironmentModuleGraph} graphOf
   * @param {(file: string) => boolean} isComponent
   */
  constructor(graphOf, isComponent) {
    this.#graphOf = graphOf
    this.#isComponent = isComponent
  }

  /** Call it before an edit can drop an import. */
  noteImports() {
    const earlier = new Set()
    for (const module of this.#graphOf().idToModuleMap.values()) {
      earlier.add(module)
      for (const imported of importsOf(module)) {
        if (this.#imported.has(imported)) continue
        // The graph meets an entry before any module that imports it, and so it does a component that was warmed up.
        const isWarmedUp = () => this.#isComponent(imported.file ?? '') && !reachedFrom([imported]).has(module)
        if (!earlier.has(imported) || isWarmedUp()) this.#imported.add(imported)
      }
    }
  }

  /** The ids of the styles that no entry leads to. They are made to run again when one does. */
  sweep() {
    const graph = this.#graphOf()
    this.noteImports()
    const all = [...graph.idToModuleMap.values()]
    const used = reachedFrom(all.filter((module) => !this.#imported.has(module)))
    const styles = all.filter((module) => !used.has(module) && isStyle(module))
    const stale = new Set(styles)
    for (const module of stale) for (const importer of module.importers) if (!used.has(importer)) stale.add(importer)
    const [now, seen] = [Date.now(), new Set()]
    for (const module of stale) {
      // A browser runs each URL once, and this goes into the URL. As a hot invalidation it would reach used modules.
      module.lastHMRTimestamp = Math.max(now, module.lastHMRTimestamp + 1)
      graph.invalidateModule(module, seen)
      // Vite adds it again when the module is next asked for.
      for (const imported of importsOf(module)) if (used.has(imported)) imported.importers.delete(module)
    }
    return styles.map(({ id }) => id)
  }
}
