import { createRequire } from 'node:module'
import { cacheStats, compile, compileAsync, createCompiler, setCacheLimit } from './lib/compile.js'
import { compileTemplate, parse, tokenize } from './lib/stages.js'
import { parseVueRequest } from './plugin/core/request.js'

/**
 * The plugin's files take longer to load than the compiler, so they wait until a plugin is made.
 * @type {typeof import('./index.js').default}
 */
const vue = (options) => createRequire(import.meta.url)('./plugin/index.js').vue(options)

// `require('vuelo')` gives the plugin factory itself, as the official plugin's package does.
const commonJs = Object.assign(vue.bind(undefined), {
  default: vue,
  cacheStats,
  compile,
  compileAsync,
  compileTemplate,
  createCompiler,
  parse,
  parseVueRequest,
  setCacheLimit,
  tokenize,
})

export { vue as default, commonJs as 'module.exports' }
export { cacheStats, compile, compileAsync, createCompiler, parseVueRequest, setCacheLimit }
export { compileTemplate, parse, tokenize }
