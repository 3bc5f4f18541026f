// Translates a bundler's `resolve.alias` for the compiler, which follows imported types through it.
import path from 'node:path'
import { withForwardSlashes } from './request.js'

/** @import { Alias } from '../../lib/boundary.js' */
/** @typedef {string | false | (string | false)[]} WebpackTarget */

/** @param {string} text */
const asPattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** @param {string} text */
const asReplacement = (text) => withForwardSlashes(text).replaceAll('$', '$$$$')

/** @param {string} name */
const asPrefix = (name) => `^${asPattern(name)}(?=/|$)`

/**
 * @param {readonly { find: string | RegExp, replacement: string }[]} aliases
 * @param {string} root
 * @returns {Alias[]}
 */
export function viteAliases(aliases, root) {
  // Vite's own, for its client, start with `/@fs/`.
  const own = aliases.filter(({ replacement }) => typeof replacement === 'string' && !replacement.startsWith('/@fs/'))
  return own.map(({ find, replacement }) => {
    const target = withForwardSlashes(replacement)
    // Vite also reads `/src` as a path from the root.
    const replacements = target.startsWith('/') ? [target, asReplacement(path.resolve(root)) + target] : [target]
    if (typeof find === 'string') return { pattern: asPrefix(find), flags: '', replacements }
    return { pattern: find.source, flags: find.flags, replacements }
  })
}

/**
 * @param {false | Record<string, WebpackTarget> | { name: string, alias: WebpackTarget, onlyModule?: boolean }[]} [aliases]
 * @returns {Alias[]}
 */
export function webpackAliases(aliases) {
  const list = Array.isArray(aliases)
    ? aliases
    : Object.entries(aliases || {}).map(([key, alias]) => ({
        name: key.replace(/\$$/, ''),
        alias,
        onlyModule: key.endsWith('$'),
      }))
  return list.map(({ name, alias, onlyModule }) => {
    const replacements = [alias].flat().flatMap((target) => (target ? asReplacement(target) : []))
    if (onlyModule) return { pattern: `^${asPattern(name)}$`, flags: '', replacements }
    if (!name.includes('*')) return { pattern: asPrefix(name), flags: '', replacements }
    const pattern = `^${name.split('*').map(asPattern).join('(.*)')}$`
    return { pattern, flags: '', replacements: replacements.map((target) => target.replace('*', '$$1')) }
  })
}
