/** @import { CompileOptions } from './compile.js' */
/** @import { Inspection } from './stages.js' */
import { addon } from './addon.js'
import { DEFAULT_FILENAME, fileOptionsJson, readResult, sourceMap, splitOptions } from './convert.js'

/** @param {CompileOptions} options */
function prepare(options) {
  const { shared, file } = splitOptions(options)
  const filename = file.filename ?? DEFAULT_FILENAME
  return { native: new addon.Compiler(JSON.stringify(shared)), filename, file: fileOptionsJson(file) }
}

/**
 * @param {string} source
 * @param {CompileOptions} options
 * @param {boolean} transforms
 * @returns {Inspection}
 */
function describe(source, options, transforms) {
  const { native, filename, file } = prepare(options)
  const found = JSON.parse(native.parse(source, filename, file, transforms))
  const { template, script, scriptSetup, styles, customBlocks, errors } = readResult(found.summary, source, filename)
  const { tree = null, transformed = null } = found
  return { template, script, scriptSetup, styles, customBlocks, tree, transformed, errors }
}

/** @type {typeof import('./stages.js').tokenize} */
export const tokenize = (template, options = {}) => JSON.parse(prepare(options).native.tokenize(template))

/** @type {typeof import('./stages.js').parse} */
export function parse(source, options = {}) {
  const { transformed: _, ...parsed } = describe(source, options, false)
  return parsed
}

/** @type {typeof import('./stages.js').inspect} */
export const inspect = (source, options = {}) => describe(source, options, true)

/** @type {typeof import('./stages.js').compileTemplate} */
export function compileTemplate(template, { mode = 'module', sourceMap: wantsMap = true, ...options } = {}) {
  if (mode === 'function' && options.ssr) throw new TypeError("The server has no 'function' mode: use 'module'.")
  if (mode === 'function' && options.vapor) throw new TypeError("Vapor has no 'function' mode: use 'module'.")
  const { native, filename, file } = prepare({ ...options, sourceMap: wantsMap })
  const json = native.compileTemplate(template, filename, file, JSON.stringify(mode))
  const { code = '', mappings, errors, warnings } = JSON.parse(json)
  return { code, map: sourceMap(mappings, filename, template), errors, warnings }
}
