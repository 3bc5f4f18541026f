// Works out which of a project's rules apply to a request, as webpack and Rspack will.
import { require } from '../core/lazy.js'
import { withForwardSlashes } from '../core/request.js'

/** @typedef {import('webpack').RuleSetRule} Rule */
/** @typedef {{ loader: string, options?: any }} Use */
/**
 * @typedef {object} Request
 * @property {string} resource The name that rules see, without its query.
 * @property {string} realResource
 * @property {string} resourceQuery
 * @property {string} [issuer]
 */

/** What these conditions are tested on, for a plain `import` of a file. */
const CONSTANTS = { resourceFragment: '', scheme: '', mimetype: '', dependency: 'esm', phase: 'evaluation' }
/** Only the bundler knows what these are tested on. */
const OPEN_CONDITIONS = ['issuerLayer', 'compiler', 'descriptionData', 'descriptionRelativePath']

/**
 * @param {any} condition
 * @param {string} value
 * @returns {boolean}
 */
export function holds(condition, value) {
  if (typeof condition === 'string') return value.startsWith(condition)
  if (typeof condition === 'function') return !!condition(value)
  if (condition instanceof RegExp) return value.search(condition) >= 0
  if (Array.isArray(condition)) return condition.some((each) => holds(each, value))
  const { and = [], or, not, glob } = condition
  return (
    and.every((/** @type {unknown} */ each) => holds(each, value)) &&
    (!or || holds(or, value)) &&
    !(not && holds(not, value)) &&
    (!glob || matchesGlobs([glob].flat(), withForwardSlashes(value)))
  )
}

/**
 * A relative pattern matches at any depth, and one that starts with `!` takes files out.
 * @param {string[]} globs
 * @param {string} file
 */
function matchesGlobs(globs, file) {
  /** @param {string} glob */
  const matches = (glob) => require('picomatch').isMatch(file, [glob, `**/${glob.replace(/^\.\//, '')}`], { dot: true })
  const wanted = globs.filter((glob) => !glob.startsWith('!'))
  return (!wanted.length || wanted.some(matches)) && !globs.some((glob) => glob[0] === '!' && matches(glob.slice(1)))
}

/**
 * The conditions on a file's name and query. Their order is the bundlers', which copied rules rely on.
 * @param {Rule} rule
 * @param {string} name
 * @param {string} query
 */
export const takesName = ({ test, include, exclude, glob, resource, resourceQuery }, name, query) =>
  (!test || holds(test, name)) &&
  (!include || holds(include, name)) &&
  !(exclude && holds(exclude, name)) &&
  (!glob || holds({ glob }, name)) &&
  (!resource || holds(resource, name)) &&
  (resourceQuery === undefined || holds(resourceQuery, query))

/**
 * @param {Rule & Record<string, any>} rule
 * @param {Request} request
 */
const mayTake = (rule, { resource, realResource, resourceQuery, issuer = '' }) =>
  takesName(rule, resource, resourceQuery) &&
  Object.entries({ ...CONSTANTS, realResource, issuer }).every(
    ([key, value]) => !rule[key] || holds(rule[key], value),
  ) &&
  Object.values({ ...rule.with, ...rule.assert }).every((condition) => holds(condition, ''))

/**
 * Rule lists may hold `false` and the like.
 * @param {unknown[] | undefined} list
 */
export const rulesIn = (list = []) => /** @type {Rule[]} */ (list.filter((rule) => rule && typeof rule === 'object'))

/**
 * Every rule that may apply, nested ones included.
 * @param {unknown[] | undefined} rules
 * @param {Request} request
 * @param {boolean} [isOneOf]
 * @returns {Rule[]}
 */
export function matchingRules(rules, request, isOneOf) {
  const found = []
  for (const rule of rulesIn(rules)) {
    if (!mayTake(rule, request)) continue
    found.push(rule, ...matchingRules(rule.rules, request), ...matchingRules(rule.oneOf, request, true))
    if (isOneOf && !OPEN_CONDITIONS.some((key) => key in rule)) break
  }
  return found
}

/**
 * A rule's own loaders. Without a request, those that a function would give are left out.
 * @param {Rule} rule
 * @param {Request} [request]
 * @returns {Use[]}
 */
export function loadersOf({ loader, options, use }, request) {
  /** @type {(item: any) => Use[]} */
  const list = (item) => {
    if (typeof item === 'function') return request ? list(item({ ...CONSTANTS, issuerLayer: '', ...request })) : []
    if (Array.isArray(item)) return item.flatMap(list)
    return !item ? [] : [typeof item === 'string' ? { loader: item } : item]
  }
  return loader ? [{ loader, options }] : list(use)
}

/**
 * Whether `test` holds for any rule, however deep.
 * @param {unknown[] | undefined} rules
 * @param {(rule: Rule) => unknown} test
 * @returns {boolean}
 */
export const someRule = (rules, test) =>
  rulesIn(rules).some((rule) => test(rule) || someRule(rule.rules, test) || someRule(rule.oneOf, test))
