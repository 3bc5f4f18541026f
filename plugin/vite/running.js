// The Vite that runs the plugin. A framework may bring another than the project's own, as VitePress does.
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { installedVersion } from '../core/versions.js'

/** @import { ResolvedConfig } from 'vite' */

/**
 * Every version makes an alias for its own `dist/client/client.mjs`.
 * @param {ResolvedConfig} config
 */
function viteFolder({ resolve }) {
  const client = resolve.alias.find(({ replacement }) => /^\/@fs\/.*\/client\/client\.mjs$/.test(replacement))
  if (client) return path.resolve(client.replacement.replace(/^\/@fs(\/(?=\w:))?/, ''), '../..')
}

/** @param {ResolvedConfig} config */
export const viteVersion = (config) => installedVersion('vite', viteFolder(config) ?? config.root)

/**
 * @param {ResolvedConfig} config
 * @returns {Promise<typeof import('vite')>}
 */
export function loadVite(config) {
  const folder = viteFolder(config)
  return import(folder ? pathToFileURL(path.join(folder, 'node/index.js')).href : 'vite')
}
