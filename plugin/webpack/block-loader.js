// Runs last on a block that went through the project's rules: scopes CSS, and turns text into a module where needed.
import { compileStyle } from '../../lib/compile.js'
import { report } from '../core/diagnostics.js'
import { require as load } from '../core/lazy.js'
import { isProduction, LoaderHost } from './host.js'
import { BLOCK_LOADER, inline, LOADER, RUNTIME } from './requests.js'

/** @import { Context } from './host.js' */

/** @param {{ path: string }} loader */
const isCssLoader = ({ path }) => /[/\\@]css-loader/.test(path)

/**
 * css-loader turns CSS into JavaScript, and scoping must come before that. A rule cannot say so, but a request can.
 * @this {Context}
 */
export function pitch() {
  const query = new URLSearchParams(this.resourceQuery)
  const later = this.loaders.slice(this.loaderIndex + 1)
  if (query.get('type') === 'custom') {
    // A block that no rule takes, such as <docs>, is left out.
    return !later.length || later[0].path === LOADER ? 'export default undefined' : undefined
  }
  const split = later.findIndex(isCssLoader) + 1
  if (query.get('type') !== 'style' || !split) return
  const requests = later.map(({ request }) => request)
  const chain = [...(query.has('inline') ? [] : requests.slice(0, split)), BLOCK_LOADER, ...requests.slice(split)]
  const request = inline(this, [...chain, this.resource].join('!'))
  if (query.has('inline')) return `export { default } from ${JSON.stringify(request)}`
  if (!query.has('module')) return `import ${JSON.stringify(request)}`
  return `import * as all from ${JSON.stringify(request)}
import { classNames } from ${JSON.stringify(inline(this, RUNTIME))}
export default classNames(all)`
}

/**
 * @this {Context}
 * @param {string} text
 * @param {any} inMap
 */
export function blockLoader(text, inMap) {
  const query = new URLSearchParams(this.resourceQuery)
  const isStyle = query.get('type') === 'style'
  const id = query.get('id')
  const { code, map } = isStyle && id ? scope(this, text, inMap, id, query.has('scoped')) : { code: text, map: inMap }
  if (query.get('type') === 'template' || query.has('inline')) return `export default ${JSON.stringify(code)}`
  this.callback(null, code, map)
}

/**
 * @param {Context} context
 * @param {string} css
 * @param {any} inMap
 * @param {string} id
 * @param {boolean} scoped
 */
function scope(context, css, inMap, id, scoped) {
  const filename = context.resourcePath
  const options = { filename, id, scoped, isProduction: isProduction(context), sourceMap: !!inMap }
  const { code, map, errors, warnings } = compileStyle(css, options)
  report(new LoaderHost(context), filename, { errors, warnings })
  // The empty lines before a block only kept its line numbers.
  if (!map) return { code: code.trimStart(), map: undefined }
  // Under the name `require`, tsc would read this package's CommonJS declarations, which do not parse.
  return { code, map: { ...load('@jridgewell/remapping')([map, inMap], () => null) } }
}
