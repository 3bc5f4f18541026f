/** @import { VueQuery } from '../../index.js' */

const FLAGS = ['vue', 'raw', 'url', 'scoped']

/**
 * @param {string} id
 * @returns {{ filename: string, query: VueQuery }}
 */
export function parseVueRequest(id) {
  if (!id.includes('?')) return { filename: id, query: {} }
  const [filename, search] = id.split('?', 2)
  /** @type {Record<string, string | number | boolean>} */
  const query = Object.fromEntries(new URLSearchParams(search))
  for (const flag of FLAGS) if (flag in query) query[flag] = true
  if ('index' in query) query.index = Number(query.index)
  return { filename, query }
}

/** @param {string} file */
export function withForwardSlashes(file) {
  return process.platform === 'win32' ? file.replaceAll('\\', '/') : file
}

/** The id of a script, by its file's extension or, as for a page's inline script, by the end of its request. */
export const SCRIPT = /\.m?[jt]sx?(?:\?|$)/
