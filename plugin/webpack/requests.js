// The files that generated requests name, and how they name them.
import { fileURLToPath } from 'node:url'

/** @import { Context } from './host.js' */

/** @param {string} name */
const own = (name) => fileURLToPath(new URL(name, import.meta.url))

export const LOADER = own('index.cjs')
export const BLOCK_LOADER = own('block-loader.cjs')
export const RUNTIME = own('runtime.js')

/**
 * A request that none of the project's rules adds a loader to. Its paths are relative, so that hashes are portable.
 * @param {Context} context
 * @param {string} request
 */
export const inline = ({ context, utils }, request) => `!!${utils.contextify(context, request)}`

/**
 * This loader and those that ran before it, and the file, as a request names them.
 * @param {Context} context
 */
export function requestParts({ context, loaderIndex, loaders, resource, resourceQuery, utils }) {
  const chain = loaders.slice(loaderIndex).map(({ request }) => request)
  const file = resource.slice(0, resource.length - resourceQuery.length)
  return { loaders: utils.contextify(context, chain.join('!')), file: utils.contextify(context, file) }
}
