// Runs before a block's loaders. Where the rules have given a list that will not do, it requests the block with another.
import { isDeepStrictEqual } from 'node:util'
import * as requests from './requests.js'

/** @import { Context } from './host.js' */
/** @typedef {Context['loaders'][number]} Loader */

const { isLoader, isMainLoader, PITCHER, STYLE_LOADER } = requests

/** @this {Context} */
export function pitch() {
  const query = new URLSearchParams(this.resourceQuery)
  const type = query.get('type')
  const given = this.loaders.filter(({ path }) => path !== PITCHER)
  if (given.some(({ path }) => isLoader(path, 'null-loader'))) return
  const loaders = given.filter((loader, index) => isWanted(loader, query) && given.findIndex(isSame(loader)) === index)
  if (type === 'custom' && !takesCustomBlock(loaders)) return 'export default undefined'
  if (type === 'style') return styleModule(this, loaders, query)
  if (loaders.length === given.length) return
  const request = requestWith(this, loaders)
  return `${type === 'template' ? '' : `export { default } from ${request}\n`}export * from ${request}`
}

/**
 * A rule and its copy may both take a block. Rspack gives each use of a built-in loader options of its own.
 * @param {Loader} a
 * @returns {(b: Loader) => boolean}
 */
const isSame = (a) => (b) =>
  a.path === b.path &&
  (a.options === b.options || (a.path.startsWith('builtin:') && isDeepStrictEqual(a.options, b.options)))

/**
 * @param {Loader} loader
 * @param {URLSearchParams} query
 */
function isWanted({ path }, query) {
  // It has had the whole file.
  if (isLoader(path, 'eslint-loader')) return query.has('external')
  // These make JavaScript of HTML, which would be shown as the template's text.
  return query.get('type') !== 'template' || !isLoader(path, 'html-loader', 'raw-loader')
}

/**
 * A block that no rule takes, such as <docs>, is left out. The loaders before Vuelo's get the whole file.
 * @param {Loader[]} loaders
 */
function takesCustomBlock(loaders) {
  const cutAt = loaders.findIndex(({ path }) => isMainLoader(path))
  const after = cutAt < 0 ? loaders : loaders.slice(0, cutAt)
  return after.some(({ path }) => !isLoader(path, 'cache-loader', 'thread-loader'))
}

/**
 * css-loader turns CSS into JavaScript, and scoping must come before that. A rule cannot say so, but a request can.
 * @param {Context} context
 * @param {Loader[]} loaders
 * @param {URLSearchParams} query
 */
function styleModule(context, loaders, query) {
  const scoping = loaders.filter(({ path }) => path === STYLE_LOADER)
  const others = loaders.filter(({ path }) => path !== STYLE_LOADER)
  const split = others.findIndex(({ path }) => isLoader(path, 'css-loader')) + 1
  if (!split) {
    // Built-in CSS cannot pass on another module's exports, so the loaders to drop are marked as done.
    const dropped = context.loaders.filter((loader) => loader.path !== PITCHER && !loaders.includes(loader))
    for (const loader of dropped) Object.assign(loader, { pitchExecuted: true, normalExecuted: true })
    return
  }
  const last = query.has('inline') ? [] : others.slice(0, split)
  const request = requestWith(context, [...last, ...scoping, ...others.slice(split)])
  if (query.has('inline')) return `export { default } from ${request}`
  if (!query.has('module')) return `import ${request}`
  return `import * as all from ${request}
import { classNames } from ${JSON.stringify(requests.runtimeRequest(context))}
export default classNames(all)`
}

/**
 * The same block under the same name, as a quoted request to which no rule adds a loader.
 * @param {Context} context
 * @param {Loader[]} loaders
 */
function requestWith(context, loaders) {
  const { resourcePath, resourceQuery } = context
  const name = context._module?.matchResource?.split('?')[0].replace(/[\0\u200b]#/g, '#')
  const start = name ? requests.matchResource(context, name, resourceQuery) : ''
  const file = requests.relative(context, resourcePath) + resourceQuery
  return JSON.stringify(`${start}!!${requests.inlineLoaders(context, loaders)}${file}`)
}
