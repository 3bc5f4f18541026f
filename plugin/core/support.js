// Refuses, by name, what the native compiler cannot honour.
import { require } from './lazy.js'

/** @import { ImportsOptions, ResolvedOptions } from '../../index.js' */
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
  script: ['babelParserPlugins', 'defineModel', 'fs', 'globalTypeFiles', 'hoistStatic', 'propsDestructure'],
  style: ['trim'],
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
 * The option, if any, that holds JavaScript for templates to pass through.
 * @param {ResolvedOptions} options
 */
export function javaScriptTemplateOption({ template }) {
  if (!template) return
  const { nodeTransforms = [], directiveTransforms = {} } = template.compilerOptions ?? {}
  if (nodeTransforms.length) return 'template.compilerOptions.nodeTransforms'
  if (Object.keys(directiveTransforms).length) return 'template.compilerOptions.directiveTransforms'
  if (template.compiler) return 'template.compiler'
}

/**
 * Beside transforms, an option that would otherwise be refused sends every template to Vue's compiler.
 * @param {ResolvedOptions} options
 */
export function optionOnlyVueKnows({ template }) {
  if (template?.compiler) return 'template.compiler'
  const given = template?.compilerOptions ?? {}
  const unknown = firstUnknown(given, NATIVE_TEMPLATE_OPTIONS)
  const hasOtherSyntax = given.expressionPlugins?.some((plugin) => !PARSED_SYNTAX.has(String([plugin].flat()[0])))
  if (unknown || hasOtherSyntax) return `template.compilerOptions.${unknown ?? 'expressionPlugins'}`
}

/**
 * Options that spell `presets` as `imports` come from unplugin-auto-import, and keep its default.
 * @param {ImportsOptions} options
 */
export const importsIntoTemplates = ({ vueTemplate, imports }) => vueTemplate ?? !imports

/**
 * In a Vapor component that Vue has built, the template's variables cannot be told from the script's.
 * @param {ResolvedOptions} options
 * @param {string} reason Why Vue has to compile it.
 */
export function refuseImportsInVueVapor({ imports }, reason) {
  if (!imports || !importsIntoTemplates(imports)) return
  const advice = "That sends a Vapor template to Vue's own compiler. Set imports.vueTemplate: false."
  refuse(`imports together with ${reason}`, advice)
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
 */
function refuseUnknown(path, group, known) {
  if (!group) return
  const name = firstUnknown(group, known)
  if (name) refuse(`${path}.${name}`, REMOVE)
}

/**
 * @param {Record<string, any>} group
 * @param {string[]} known
 */
function firstUnknown(group, known) {
  return Object.keys(group).find((name) => !known.includes(name) && group[name] != null)
}

/**
 * @param {string} path
 * @param {(string | [string, ...unknown[]])[]} [plugins]
 */
function refuseSyntax(path, plugins) {
  if (!plugins) return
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
  if (script?.fs && !(typeof script.fs.fileExists === 'function' && typeof script.fs.readFile === 'function')) {
    refuse('script.fs', 'It needs the functions fileExists and readFile, or remove it: types are read from disk.')
  }
  refuseUnknown('script', script, KNOWN.script)
  refuseUnknown('style', style, KNOWN.style)
  refuseUnknown('template', template, KNOWN.template)
  refuseSyntax('script.babelParserPlugins', script?.babelParserPlugins)
  if (!javaScriptTemplateOption(options)) {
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
