// Hook filters, which Rolldown runs natively, so that a module that is not ours costs no call into JavaScript.
// Vite before 6.3 ignores them, so a handler must still check what it is given.

/** @import { Patterns } from '../../index.js' */

const COMPILED_BLOCKS = /[?&]vue\b.*&type=(template|style)\b|[?&]type=(template|style)\b.*&vue\b/
const AS_ASSET = /[?&](raw|url)([&=]|$)/

/**
 * A pattern describes a path, and a filter sees the query too.
 * @param {string | RegExp} pattern
 * @returns {(string | RegExp)[]}
 */
function withAnyQuery(pattern) {
  if (typeof pattern === 'string') return [pattern, `${pattern}?*`, `${pattern}?*/**`]
  // Escapes and character classes are matched so as to be stepped over.
  const source = pattern.source.replace(/\\.|\[(?:\\.|[^\]])*\]|\$/g, (part) => (part === '$' ? '(?:\\?.*)?$' : part))
  return [new RegExp(source, pattern.flags)]
}

/** @param {Patterns | undefined} include */
export function transformFilter(include) {
  const components = [include ?? []].flat().flatMap(withAnyQuery)
  return { id: { include: components.length ? [...components, COMPILED_BLOCKS] : undefined, exclude: [AS_ASSET] } }
}
