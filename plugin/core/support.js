// Refuses, by name, what the native compiler cannot honour.
import { require } from './lazy.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { Settings } from './host.js' */

export const VERSION = require('../../package.json').version

const NATIVE_TEMPLATE_OPTIONS = [
  'cacheHandlers',
  'comments',
  'delimiters',
  'directiveTransforms',
  'expressionPlugins',
  'hoistStatic',
  'isCustomElement',
  'nodeTransforms',
  'runtimeModuleName',
  'ssrRuntimeModuleName',
  'whitespace',
  // The official plugin overwrites these, so they have no effect there either.
  'bindingMetadata',
  'filename',
  'hmr',
  'scopeId',
  'sourceMap',
]
const KNOWN = {
  script: ['babelParserPlugins', 'defineModel', 'globalTypeFiles', 'hoistStatic', 'propsDestructure'],
  style: ['trim'],
  components: `allowOverrides collapseSamePrefixes deep directives directoryAsNamespace dirs dts excludeNames extensions
    globalNamespaces globals globs globsExclude prefix resolvers types`.split(/\s+/),
  imports: ['dirs', 'dts', 'ignore', 'presets', 'resolvers', 'vueTemplate'],
  template: ['compiler', 'compilerOptions', 'preprocessCustomRequire', 'preprocessOptions', 'transformAssetUrls'],
}

/** Babel's names for syntax that is always parsed. */
const PARSED_SYNTAX = new Set(
  `asyncGenerators bigInt classPrivateMethods classPrivateProperties classProperties classStaticBlock
  decoratorAutoAccessors decorators decorators-legacy deferredImportEvaluation dynamicImport explicitResourceManagement
  exportNamespaceFrom importAssertions importAttributes importMeta jsx logicalAssignment moduleStringNames
  nullishCoalescingOperator numericSeparator objectRestSpread optionalCatchBinding optionalChaining privateIn
  regexpUnicodeSets sourcePhaseImports topLevelAwait typescript`.split(/\s+/),
)

/**
 * The option, if any, that only Vue's JavaScript template compiler can run.
 * @param {ResolvedOptions} options
 */
export function javaScriptTemplateOption({ template }) {
  const { nodeTransforms = [], directiveTransforms = {} } = template?.compilerOptions ?? {}
  if (nodeTransforms.length) return 'template.compilerOptions.nodeTransforms'
  if (Object.keys(directiveTransforms).length) return 'template.compilerOptions.directiveTransforms'
  if (template?.compiler) return 'template.compiler'
}

/**
 * @param {string} option
 * @param {string} advice
 * @returns {never}
 */
function refuse(option, advice) {
  throw new Error(`Vuelo does not support the option ${option}. ${advice}`)
}

const REMOVE = 'Remove it, or use @vitejs/plugin-vue for this project.'

/**
 * @param {string} path
 * @param {object | undefined} group
 * @param {string[]} known
 * @param {string} [advice]
 */
function refuseUnknown(path, group, known, advice = REMOVE) {
  for (const [name, value] of Object.entries(group ?? {})) {
    if (value != null && !known.includes(name)) refuse(`${path}.${name}`, advice)
  }
}

/**
 * @param {string} path
 * @param {(string | [string, ...unknown[]])[]} [plugins]
 */
function refuseSyntax(path, plugins = []) {
  for (const plugin of plugins) {
    const name = typeof plugin === 'string' ? plugin : plugin[0]
    if (!PARSED_SYNTAX.has(name)) refuse(`${path}: "${name}"`, 'It parses standard JavaScript, TypeScript and JSX.')
  }
}

/**
 * @param {ResolvedOptions} options
 * @param {Settings} settings
 */
export function checkOptions(options, settings) {
  const { features, script, style, template } = options
  if (features?.vapor) refuse('features.vapor', REMOVE)
  if (script && 'fs' in script && script.fs) refuse('script.fs', 'It reads type files from disk itself: remove it.')
  refuseUnknown('script', script, KNOWN.script)
  refuseUnknown('style', style, KNOWN.style)
  refuseUnknown('template', template, KNOWN.template)
  refuseSyntax('script.babelParserPlugins', script?.babelParserPlugins)
  for (const name of /** @type {const} */ (['components', 'imports'])) {
    if (options[name]) refuseUnknown(name, options[name], KNOWN[name], `It takes ${KNOWN[name].join(', ')}.`)
  }
  const detour = javaScriptTemplateOption(options)
  if (detour && options.imports && options.imports.vueTemplate !== false) {
    refuse(
      `imports together with ${detour}`,
      "That sends templates to Vue's own compiler. Set imports.vueTemplate: false.",
    )
  }
  if (detour && options.components) {
    refuse(`components together with ${detour}`, "That sends templates to Vue's own compiler. Remove one of the two.")
  }
  if (!detour) {
    refuseUnknown('template.compilerOptions', template?.compilerOptions, NATIVE_TEMPLATE_OPTIONS)
    refuseSyntax('template.compilerOptions.expressionPlugins', template?.compilerOptions?.expressionPlugins)
  }
  if (settings.definesFlags) return
  /** @param {string} flag */
  const byHand = (flag) => `Outside Vite, define ${flag} with the bundler's own means.`
  if (features?.optionsAPI === false) refuse('features.optionsAPI', byHand('__VUE_OPTIONS_API__'))
  if (features?.prodHydrationMismatchDetails) {
    refuse('features.prodHydrationMismatchDetails', byHand('__VUE_PROD_HYDRATION_MISMATCH_DETAILS__'))
  }
}
