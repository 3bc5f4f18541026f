/** @import { CompileOptions } from './compile.js' */
/** @import { Inspection } from './stages.js' */
import { addon } from './addon.js'
import { nativeInput, splitOptions } from './compile.js'
import { releaseMemoryAfter } from './memory.js'
import { readOutput, sourceMap } from './result.js'

/**
 * @param {string} source
 * @param {CompileOptions} options
 */
function prepare(source, options) {
  const { shared, file } = splitOptions(options)
  releaseMemoryAfter(source)
  return { native: new addon.Compiler(JSON.stringify(shared)), input: nativeInput(source, file) }
}

/**
 * @param {string} source
 * @param {CompileOptions} options
 * @param {boolean} transforms
 * @returns {Inspection}
 */
function describe(source, options, transforms) {
  const { native, input } = prepare(source, options)
  const { output, tree = null, transformed = null } = JSON.parse(native.parse(...input, transforms))
  const { template, script, scriptSetup, styles, customBlocks, errors } = readOutput(output, source)
  return { template, script, scriptSetup, styles, customBlocks, tree, transformed, errors }
}

/** @type {typeof import('./stages.js').tokenize} */
export const tokenize = (template, options = {}) => JSON.parse(prepare(template, options).native.tokenize(template))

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
  const { native, input } = prepare(template, { ...options, sourceMap: wantsMap })
  const { code = '', mappings, errors, warnings } = JSON.parse(native.compileTemplate(...input, JSON.stringify(mode)))
  const [, filename] = input
  return { code, map: sourceMap(mappings, filename, template), errors, warnings }
}
