// The loaders and files that generated requests name, and how they name them.
import path from 'node:path'
import { fileURLToPath } from 'node:url'

/** @import { Context } from './host.js' */

/** @param {string} name */
const own = (name) => fileURLToPath(new URL(name, import.meta.url))

export const LOADER = own('index.cjs')
export const PITCHER = own('pitcher.cjs')
export const STYLE_LOADER = own('style-loader.cjs')
export const TEMPLATE_LOADER = own('vue-loader/dist/templateLoader.js')
export const RUNTIME = own('runtime.js')

/**
 * Whether a loader, as a rule or the bundler names it, is one of these packages.
 * @param {string} loader
 * @param {string[]} names
 */
export const isLoader = (loader, ...names) =>
  loader.split(/[/\\@?]/).some((part) => names.some((name) => part.startsWith(name)))

/** @param {string} loader */
export const isMainLoader = (loader) => loader === 'vuelo/webpack' || loader === LOADER

/** @param {string} loader */
export const isOwnLoader = (loader) => isMainLoader(loader) || [PITCHER, STYLE_LOADER, TEMPLATE_LOADER].includes(loader)

/**
 * A `#` would start a fragment. Each bundler has its own escape for it.
 * @param {Context} context
 * @param {string} file
 */
export const escaped = ({ _compiler }, file) =>
  file.replaceAll('#', _compiler && 'rspack' in _compiler ? '\u200b#' : '\0#')

/**
 * A file as the module's imports name it. The path is relative, so that hashes are portable.
 * @param {Context} context
 * @param {string} file
 */
export function relative(context, file) {
  const way = path.relative(context.context, file)
  if (path.isAbsolute(way)) return escaped(context, way)
  return escaped(context, `${way.startsWith(`..${path.sep}`) ? '' : './'}${way.replaceAll(path.sep, '/')}`)
}

/**
 * The start of a request whose rules are picked by another name than the file's own.
 * @param {Context} context
 * @param {string} file
 * @param {string} query
 */
export function matchResource(context, file, query) {
  // The bundlers put the folder before a relative name without escaping it.
  const name = context.context.includes('#') ? escaped(context, file) : relative(context, file)
  return `${name}${query}!=!`
}

/**
 * @param {Context} context
 * @param {Context['loaders']} loaders
 */
export const inlineLoaders = (context, loaders) =>
  loaders.map(({ path: file, query }) => `${path.isAbsolute(file) ? relative(context, file) : file}${query}!`).join('')

/** @param {Context} context */
export const runtimeRequest = (context) => `!!${relative(context, RUNTIME)}`

/**
 * A `src` template names its component in its query. Spelled out, `Drawer.vue` would match a rule for `/raw/`.
 * @param {string} file
 */
export const encodeOwner = (file) => Buffer.from(file).toString('hex')

/** @param {string} text */
export const decodeOwner = (text) => Buffer.from(text, 'hex').toString()
