import { addon, description } from './addon.js'
import { inBatches } from './batches.js'
import { releaseMemoryAfter } from './memory.js'
import { readOutput, sourceMap } from './result.js'
import { Unit } from './unit.js'

/** @import { NativeCompiler, NativeInput } from './addon.js' */
/** @import { CompileOptions, CompilerOptions, FileOptions, PluginCompiler } from './compile.js' */

/** Holds the types of a large application many times over. */
const WORKSPACE_BYTES = 256_000_000

/**
 * @param {string} source
 * @param {FileOptions} [file]
 * @returns {NativeInput}
 */
export const nativeInput = (source, { filename, ...file } = {}) => [
  source,
  filename ?? 'anonymous.vue',
  JSON.stringify(file),
]

/** @param {CompileOptions} options */
export function splitOptions(options) {
  /** @type {Record<string, unknown>[]} */
  const [shared, file] = [{}, {}]
  for (const [name, value] of Object.entries(options)) {
    const group = name === 'filename' || description.fileOptions.includes(name) ? file : shared
    group[name] = value
  }
  return { shared: /** @type {CompilerOptions} */ (shared), file: /** @type {FileOptions} */ (file) }
}

/**
 * Whoever keeps a compiler knows which files have changed, and seldom asks for the same thing twice.
 * @param {CompilerOptions} options
 */
const uncachedJson = (options) => JSON.stringify({ ...options, cache: options.cache ?? false })

/**
 * @param {NativeCompiler} native
 * @returns {PluginCompiler}
 */
function wrap(native) {
  const onOtherThread = inBatches((/** @type {NativeInput[]} */ inputs) => native.compileBatch(inputs))

  /** @type {PluginCompiler['open']} */
  function open(text, file) {
    const [source, filename, options] = nativeInput(text, file)
    return new Unit(native.open(source, filename, options), source, filename)
  }

  /** @type {PluginCompiler['openAsync']} */
  async function openAsync(text, file) {
    const [source, filename, options] = nativeInput(text, file)
    const reply = await onOtherThread([source, filename, options])
    if (typeof reply !== 'string') return new Unit(reply, source, filename)
    // A compile that waits cannot change threads, so it starts again on this one when it is given its answer.
    const supply = (/** @type {string} */ answer) => {
      const again = native.open(source, filename, options)
      return again[3]?.supply(answer) ?? again
    }
    return new Unit([reply, '', null, { supply, close() {} }], source, filename)
  }

  return {
    open,
    openAsync,
    compile: (source, file) => open(source, file).finish(),
    compileAsync: async (source, file) => (await openAsync(source, file)).finish(),
    withOptions: (options = {}) => wrap(native.withOptions(uncachedJson(options))),
    invalidate: (path) => native.invalidate(path),
    split: (source, file) => readOutput(JSON.parse(native.split(...nativeInput(source, file))), source),
    changes: (before, after, file = {}) => JSON.parse(native.changes(before, after, JSON.stringify(file))),
  }
}

/** @type {typeof import('./compile.js').createCompiler} */
export function createCompiler({ workspaceLimit = WORKSPACE_BYTES, ...options } = {}) {
  checkBytes('`workspaceLimit`', workspaceLimit)
  return wrap(new addon.Compiler(uncachedJson(options), workspaceLimit))
}

/** @type {{ key: string, compiler: PluginCompiler } | undefined} */
let latest

/**
 * Callers repeat their options from file to file, so the last compiler is kept.
 * @param {CompilerOptions} options
 */
function compilerFor(options) {
  const key = JSON.stringify(options)
  if (latest?.key !== key) latest = { key, compiler: wrap(new addon.Compiler(key)) }
  return latest.compiler
}

/** @type {typeof import('./compile.js').compile} */
export function compile(source, options = {}) {
  const { shared, file } = splitOptions(options)
  return compilerFor(shared).compile(source, file)
}

/** @type {typeof import('./compile.js').compileAsync} */
export async function compileAsync(source, options = {}) {
  const { shared, file } = splitOptions(options)
  return compilerFor(shared).compileAsync(source, file)
}

/** @type {typeof import('./compile.js').compileStyle} */
export function compileStyle(css, options, component) {
  const [json, code, mappings] = addon.compileStyle(css, JSON.stringify(options), component)
  releaseMemoryAfter(css)
  return { ...JSON.parse(json), code, map: sourceMap(mappings, options.filename, css) }
}

/** @type {typeof import('./compile.js').vueSupport} */
export const vueSupport = (version) => JSON.parse(addon.vueSupport(version))

/** @type {typeof import('./compile.js').cacheStats} */
export const cacheStats = () => JSON.parse(addon.cacheStats())

/** @type {typeof import('./compile.js').setCacheLimit} */
export function setCacheLimit(bytes) {
  checkBytes('The cache limit', bytes)
  addon.setCacheLimit(bytes)
}

/**
 * @param {string} name
 * @param {number} bytes
 */
function checkBytes(name, bytes) {
  if (!(bytes >= 0)) throw new RangeError(`${name} is a number of bytes from 0 up, not ${bytes}.`)
}
