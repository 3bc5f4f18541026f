// Scopes a style once it is plain CSS, and makes a module of a custom element's.
import fs from 'node:fs'
import { compileStyle } from '../../lib/compile.js'
import { parse } from '../../lib/stages.js'
import { isPreprocessed } from '../core/block-text.js'
import { report } from '../core/diagnostics.js'
import { require as load } from '../core/lazy.js'
import { isProduction, LoaderHost } from './host.js'
import { askForCssModule } from './later-loaders.js'
import { isLoader } from './requests.js'

/** @import { Context } from './host.js' */

/**
 * @this {Context}
 * @param {string} text
 * @param {any} inMap
 */
export function styleLoader(text, inMap) {
  const query = new URLSearchParams(this.resourceQuery)
  const { code, map } = getsCss(this, query) ? finish(this, text, inMap, query) : { code: text, map: inMap }
  if (query.has('inline')) return `export default ${JSON.stringify(code)}`
  if (query.has('module')) askForCssModule(this, query.has('distinct') ? `-${query.get('index')}` : '')
  this.callback(null, code, map)
}

/**
 * Otherwise a loader has made JavaScript of it.
 * @param {Context} context
 * @param {URLSearchParams} query
 */
function getsCss({ loaders, _module }, query) {
  const has = (/** @type {string} */ name) => loaders.some(({ path }) => isLoader(path, name))
  return !has('null-loader') && (query.has('inline') || has('css-loader') || !!_module?.type.startsWith('css'))
}

/**
 * @param {Context} context
 * @param {string} css
 * @param {any} inMap
 * @param {URLSearchParams} query
 */
function finish(context, css, inMap, query) {
  const [id, scoped, filename] = [query.get('id'), query.has('scoped'), context.resourcePath]
  // The empty lines before a block only kept its line numbers.
  if (!id || !(scoped || css.includes('v-bind'))) return { code: inMap ? css : css.trimStart(), map: inMap }
  const options = { filename, id, scoped, isProduction: isProduction(context), sourceMap: !!inMap }
  const { code, map, errors, warnings } = compileStyle(css, options)
  const hasMoved = errors.length + warnings.length && isPreprocessed(query.get('lang'))
  const problems = hasMoved ? inSource(css, options, query) : { errors, warnings }
  report(new LoaderHost(context), filename, problems)
  if (!map) return { code: code.trimStart(), map: undefined }
  // Under the name `require`, tsc would read this package's CommonJS declarations, which do not parse.
  return { code, map: { ...load('@jridgewell/remapping')([map, inMap], () => null) } }
}

/**
 * The problems again, at their places in the text that the preprocessor was given.
 * @param {string} css
 * @param {Parameters<typeof compileStyle>[1] & { filename: string }} options
 * @param {URLSearchParams} query
 */
function inSource(css, options, query) {
  const source = fs.readFileSync(options.filename, 'utf8')
  const block = query.has('external') ? undefined : parse(source).styles[Number(query.get('index'))]
  return compileStyle(
    css,
    { ...options, block: { start: block?.start ?? 0, end: block?.end ?? source.length } },
    source,
  )
}
