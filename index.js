import { cacheStats, compile, compileAsync, setCacheLimit } from './lib/compile.js'
import { compileTemplate, parse, tokenize } from './lib/stages.js'
import { vue } from './plugin/index.js'
import { parseVueRequest } from './plugin/request.js'

// `require('vuelo')` gives the plugin factory itself, as the official plugin's package does.
const commonJs = Object.assign(vue.bind(undefined), {
  default: vue,
  cacheStats,
  compile,
  compileAsync,
  compileTemplate,
  parse,
  parseVueRequest,
  setCacheLimit,
  tokenize,
})

export { vue as default, commonJs as 'module.exports' }
export { cacheStats, compile, compileAsync, compileTemplate, parse, parseVueRequest, setCacheLimit, tokenize }
