import { cacheStats, compile, compileAsync, setCacheLimit } from './lib/compile.js'
import { vue } from './plugin/index.js'
import { parseVueRequest } from './plugin/request.js'

// `require('vuelo')` gives the plugin factory itself, as the official plugin's package does.
const commonJs = Object.assign(vue.bind(undefined), {
  default: vue,
  cacheStats,
  compile,
  compileAsync,
  parseVueRequest,
  setCacheLimit,
})

export { vue as default, commonJs as 'module.exports' }
export { cacheStats, compile, compileAsync, parseVueRequest, setCacheLimit }
