// What `components` and `imports` take, and one message for all that they refuse.
import { addon } from '../../../lib/addon.js'

/** @import { Options } from '../../../index.js' */

/** @typedef {[expected: string, accepts: (value: any) => boolean]} Rule */

/** @param {unknown} value */
const isText = (value) => typeof value === 'string'
/** @param {unknown} value */
const isPattern = (value) => isText(value) || value instanceof RegExp
/** @param {unknown} value */
const isFunction = (value) => typeof value === 'function'
/** @param {unknown} value */
const isObject = (value) => !!value && typeof value === 'object'
/** @type {(accepts: Rule[1]) => Rule[1]} */
const each = (accepts) => (value) => [value].flat(3).every(accepts)
/** @type {(...values: unknown[]) => Rule} */
const oneOf = (...values) => [values.map((it) => JSON.stringify(it)).join(' or '), (value) => values.includes(value)]
/** @type {(...keys: string[]) => Rule} */
const objectOf = (...keys) => [
  `{ ${keys.join(', ')} }`,
  (value) => isObject(value) && Object.keys(value).every((key) => keys.includes(key)),
]

const FLAG = oneOf(true, false)
/** @type {Rule} */
const TEXTS = ['strings', each(isText)]
/** @type {Rule} */
const PATTERNS = ['strings or regular expressions', each(isPattern)]
/** @type {Rule} */
const FILE = ['a path, true or false', (value) => isText(value) || typeof value === 'boolean']
/** @type {Rule} */
const RESOLVERS = ['functions or { type, resolve }', each((it) => isFunction(it) || isFunction(it?.resolve))]
/** @type {Rule} */
const PRESETS = ["presets' names, or objects", each((it) => isText(it) || isObject(it))]

/** @type {Record<'components' | 'imports', Record<string, Rule>>} */
const RULES = {
  components: {
    allowOverrides: FLAG,
    collapseSamePrefixes: FLAG,
    deep: FLAG,
    directives: FLAG,
    directoryAsNamespace: FLAG,
    dirs: TEXTS,
    dts: FILE,
    dtsTsx: FLAG,
    dumpComponentsInfo: FILE,
    exclude: PATTERNS,
    excludeNames: PATTERNS,
    extensions: TEXTS,
    globalNamespaces: TEXTS,
    globals: ['strings, regular expressions or functions', each((it) => isPattern(it) || isFunction(it))],
    globs: TEXTS,
    globsExclude: TEXTS,
    importPathTransform: ['a function', isFunction],
    include: PATTERNS,
    prefix: ['a string', isText],
    resolvers: RESOLVERS,
    sourcemap: FLAG,
    syncMode: oneOf('default', 'append', 'overwrite'),
    transformer: ['"vue3", or nothing: Vue 2 needs unplugin-vue-components', (value) => value === 'vue3'],
    transformerUserResolveFunctions: FLAG,
    types: ['[{ from, names }]', (value) => Array.isArray(value) && value.every((it) => Array.isArray(it?.names))],
    version: ['3, or nothing: Vue 2 needs unplugin-vue-components', (value) => value >= 3],
    warnUnknown: FLAG,
  },
  imports: {
    biomelintrc: objectOf('enabled', 'filepath'),
    defaultExportByFilename: FLAG,
    dirs: ['strings or { glob, types }', each((it) => isText(it) || isText(it?.glob))],
    dirsScanOptions: objectOf('filePatterns', 'fileFilter', 'types'),
    dts: FILE,
    dtsMode: oneOf('append', 'overwrite'),
    dtsPreserveExts: FLAG,
    dumpUnimportItems: FILE,
    eslintrc: objectOf('enabled', 'filepath', 'globalsPropValue'),
    exclude: PATTERNS,
    ignore: PATTERNS,
    ignoreDts: PATTERNS,
    imports: PRESETS,
    include: PATTERNS,
    injectAtEnd: ['true, or nothing, and import by hand what has to load first', (value) => value === true],
    packagePresets: ['names of packages, or { package, ignore }', each((it) => isText(it) || isText(it?.package))],
    parser: oneOf('regex', 'acorn', 'oxc'),
    presets: PRESETS,
    resolvers: RESOLVERS,
    viteOptimizeDeps: FLAG,
    vueDirectives: ['true or { isDirective }', (value) => typeof value === 'boolean' || isObject(value)],
    vueTemplate: FLAG,
  },
}

/**
 * A mistake in the user's set-up. Its stack would show only Vuelo's own code.
 * @param {string} message
 */
export const setUpError = (message) => Object.assign(new Error(message), { stack: `Error: ${message}` })

/**
 * @param {keyof typeof RULES} group
 * @param {string} name
 */
function adviceForUnknown(group, name) {
  const other = group === 'components' ? 'imports' : 'components'
  if (Object.hasOwn(RULES[other], name)) return `Move it to \`${other}\`.`
  const [nearest] = addon.nearestNames([name], Object.keys(RULES[group]))
  return nearest ? `Write \`${nearest}\`.` : 'Remove it.'
}

/** @param {Pick<Options, 'components' | 'imports'>} options */
export function checkAutoImportOptions(options) {
  const refused = /** @type {const} */ (['components', 'imports']).flatMap((group) =>
    Object.entries(options[group] || {}).flatMap(([name, value]) => {
      if (value == null) return []
      if (!Object.hasOwn(RULES[group], name)) return `${group}.${name} is no option. ${adviceForUnknown(group, name)}`
      const [expected, accepts] = RULES[group][name]
      return accepts(value) ? [] : `${group}.${name} cannot have that value. Write ${expected}.`
    }),
  )
  if (refused.length) throw setUpError(['Vuelo refuses these options:', ...refused].join('\n- '))
}

/**
 * Without the options that are `null` or `undefined`, so that their defaults apply.
 * @template {object} T
 * @param {T} options
 */
export const given = (options) =>
  /** @type {T} */ (Object.fromEntries(Object.entries(options).filter(([, value]) => value != null)))

/**
 * @param {string | RegExp | readonly (string | RegExp)[] | undefined | null} patterns
 * @param {string} name
 */
export const isListed = (patterns, name) =>
  !!patterns && [patterns].flat().some((it) => (typeof it === 'string' ? it === name : name.search(it) >= 0))
