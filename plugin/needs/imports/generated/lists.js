// The lists of names that linters and other tools read, in the formats of the two unplugins.

/** @import { Components } from '../components.js' */
/** @import { Imports } from '../imports.js' */
/** @import { Format } from './index.js' */

/** These allow for a formatter, which may change the quotes and commas. */
const ESLINT = /^\s*(?:module\.exports\s*=|export default)?\s*\{\s*['"]?globals['"]?\s*:\s*\{([^{}]*)\}[\s,]*\};?\s*$/
const BIOME = /^\s*\{\s*"javascript"\s*:\s*\{\s*"globals"\s*:\s*\[([^\]]*)\]\s*\}\s*\}\s*$/
const LIST = /^\s*\[\s*(?:\]\s*$|\{[^]*?"from"\s*:)/

/** @param {unknown} value */
const json = (value) => `${JSON.stringify(value, null, 2)}\n`

/** @param {Imports} imports */
const globalsOf = (imports) => [...new Set([...imports.all('value').keys(), ...imports.all('type').keys()])].sort()

/**
 * @param {Imports} imports
 * @param {RegExp} whole Its group holds the names.
 * @param {RegExp} name
 * @returns {Omit<Format, 'print'>}
 */
const reading = (imports, whole, name) => ({
  isGenerated: (text) => whole.test(text),
  recall: (text) =>
    Promise.allSettled(
      whole
        .exec(text)?.[1]
        .match(name)
        ?.map((it) => imports.resolve('value', it)) ?? [],
    ),
})

/**
 * @param {string} file
 * @param {Imports} imports
 * @returns {Format}
 */
export function eslintGlobals(file, imports) {
  const start = file.endsWith('.cjs') ? 'module.exports = ' : /\.m?js$/.test(file) ? 'export default ' : ''
  const access = imports.options.eslintrc?.globalsPropValue ?? true
  return {
    ...reading(imports, ESLINT, /[\p{IDC}$]+(?=['"]?\s*:)/gu),
    print: () => start + json({ globals: Object.fromEntries(globalsOf(imports).map((name) => [name, access])) }),
  }
}

/**
 * @param {Imports} imports
 * @returns {Format}
 */
export const biomeGlobals = (imports) => ({
  ...reading(imports, BIOME, /[\p{IDC}$]+/gu),
  print: () => json({ javascript: { globals: globalsOf(imports) } }),
})

/**
 * @param {() => { as: string }[]} entries
 * @returns {Format}
 */
const list = (entries) => ({
  isGenerated: (text) => LIST.test(text),
  print: () => json(entries().sort((a, b) => Number(a.as > b.as) - Number(a.as < b.as))),
})

/** @param {Components} components */
export const componentList = (components) =>
  list(() => [...components.declared].map(([as, { name, from }]) => ({ name, as, from })))

/** @param {Imports} imports */
export const importList = (imports) =>
  list(() => [
    ...[...imports.all('value')].map(([as, { name, from }]) => ({ name, as, from })),
    ...[...imports.all('type')].map(([as, { name, from }]) => ({ name, as, from, type: true })),
  ])
