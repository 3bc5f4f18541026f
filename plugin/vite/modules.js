// A component's modules in Vite's graph.
import { parseVueRequest } from '../core/request.js'

/** @import { EnvironmentModuleGraph, ModuleNode, ViteDevServer } from 'vite' */

/** @param {{ url: string }} module */
export const queryOf = (module) => parseVueRequest(module.url).query

/** @param {{ url: string, type: string }} module */
export function isMain(module) {
  const { vue, raw, url } = queryOf(module)
  return module.type === 'js' && !vue && !raw && !url
}

/** @param {{ url: string, type: string }} module */
export const isBlock = (module) => module.type === 'js' && !!queryOf(module).vue && !!queryOf(module).type

/**
 * Vite 5 has one graph for browsers and the server.
 * @param {ViteDevServer} server
 * @returns {EnvironmentModuleGraph}
 */
export const browserGraph = (server) => server.environments?.client.moduleGraph ?? server.moduleGraph

/**
 * @param {ViteDevServer} server
 * @param {string} file
 */
export const browserModules = (server, file) => [...(browserGraph(server).getModulesByFile(file) ?? [])]

/**
 * @param {ViteDevServer} server
 * @param {string} file
 */
export function browserMain(server, file) {
  const mains = browserModules(server, file).filter((module) => module.id && isMain(module))
  return mains.find(({ id }) => id === file) ?? mains.at(0)
}

/**
 * Those of browsers and of the server.
 * @param {ViteDevServer} server
 * @param {string} file
 */
export const allModules = (server, file) => [...(server.moduleGraph.getModulesByFile(file) ?? [])]

/**
 * Makes a main module import its script and template afresh. The old script's export carries what the old main module
 * attached to it, and an update of the template would first run on the old instances.
 * @param {ViteDevServer} server
 * @param {ModuleNode[]} mains
 */
export function expireParts(server, mains) {
  for (const part of mains.flatMap((main) => [...main.importedModules])) {
    const { vue, type } = queryOf(part)
    if (!vue || (type !== 'script' && type !== 'template')) continue
    server.moduleGraph.invalidateModule(part, undefined, Date.now(), true)
  }
}
