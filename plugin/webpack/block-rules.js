// Copies of a project's rules that take `App.vue?vue&type=style&lang=scss` as they would take `App.vue.scss`.
import { holds, loadersOf, matchingRules, rulesIn, takesName } from './matching.js'
import { isMainLoader } from './requests.js'

/** @import { Rule } from './matching.js' */
/** @typedef {(file: string, query: URLSearchParams) => string | undefined} Naming A block's name, if it needs one. */

/**
 * For a block's text, in the language that it is written in.
 * @param {Rule[]} rules
 */
export const rulesForBlocks = (rules) =>
  copies(rules, (file, query) => {
    const lang = query.get('lang')
    if (!lang) return query.get('type') === 'custom' ? `${file}.block` : undefined
    // The rules themselves take a file that has the ending.
    return file.endsWith(`.${lang}`) ? undefined : `${file}.${lang}`
  })

/**
 * For a compiled template. A rule that picks templates by their query is not among them, and so gets the HTML.
 * @param {Rule[]} rules
 */
export function rulesForRenderCode(rules) {
  /** @type {(rule: Rule, resource: string) => boolean} */
  const takes = (rule, resource) =>
    matchingRules([{ ...rule, include: undefined }], { resource, realResource: resource, resourceQuery: '' }).some(
      ({ loader, use, type, parser, resolve, layer }) => loader || use || type || parser || resolve || layer,
    )
  const forScripts = rules.filter((rule) => takes(rule, 'test.js') || takes(rule, 'test.ts'))
  return copies(forScripts, (file, query) => `${file}.${query.has('ts') ? 'ts' : 'js'}`)
}

/**
 * @param {unknown[]} rules
 * @param {Naming} nameOf
 * @returns {Rule[]}
 */
function copies(rules, nameOf) {
  const others = rulesIn(rules).filter((rule) => !loadersOf(rule).some(({ loader }) => isMainLoader(loader)))
  return others.map((rule) => {
    // As under vue-loader, `include`, `exclude` and `issuer` have to hold for both names.
    const { test: _test, glob: _glob, ...kept } = rule
    // No condition is given both the path and the query, but the bundlers test the two in this order.
    let file = ''
    return {
      ...kept,
      resource: (path) => ((file = path), true),
      resourceQuery(query) {
        const name = nameOf(file, new URLSearchParams(query))
        return !!name && takesName(rule, name, query) && (!rule.issuer || holds(rule.issuer, name))
      },
      ...(rule.rules && { rules: copies(rule.rules, nameOf) }),
      ...(rule.oneOf && { oneOf: copies(rule.oneOf, nameOf) }),
    }
  })
}
