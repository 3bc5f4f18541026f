/** @import { CompileResult, CompilerOptions, FileOptions, HostCompiler } from './compile.js' */
import { addon } from './addon.js'
import { inBatches } from './batches.js'
import { DEFAULT_FILENAME, fileOptionsJson, readResult, sourceMap, splitOptions } from './convert.js'
import { Unpacker } from './unpacker.js'

/** @typedef {[source: string, filename: string, json: string | undefined, file: FileOptions]} Job */

/** Holds the types of a large application many times over. */
const WORKSPACE_BYTES = 256_000_000

/**
 * @param {string} packed
 * @param {string} source
 * @param {string} filename
 * @param {FileOptions} file
 * @returns {CompileResult}
 */
function toResult(packed, source, filename, file) {
  const isStandIn = file.part === 'template' && !file.render
  return readResult(packed, source, filename, (isStandIn ? file.templateSource : undefined) ?? source)
}

/**
 * Whoever keeps a compiler knows which files have changed, and seldom asks for the same thing twice.
 * @param {CompilerOptions} options
 */
const uncachedJson = (options) => JSON.stringify({ ...options, cache: options.cache ?? false })

/**
 * @param {any} native
 * @returns {HostCompiler}
 */
function wrap(native) {
  /** @type {(source: string, filename: string, json: string | undefined) => string} */
  const compileNow = native.compileFunction()
  /** @type {(job: Job) => Promise<CompileResult>} */
  const compileLater = inBatches(async (jobs) => {
    /** @type {string[]} */
    const results = await native.compileBatch(jobs)
    return jobs.map((job, index) => toResult(results[index], job[0], job[1], job[3]))
  })
  return {
    compile(source, file = {}) {
      const filename = file.filename ?? DEFAULT_FILENAME
      return toResult(compileNow(source, filename, fileOptionsJson(file)), source, filename, file)
    },
    compileAsync: (source, file = {}) =>
      compileLater([source, file.filename ?? DEFAULT_FILENAME, fileOptionsJson(file), file]),
    withOptions: (options = {}) => wrap(native.withOptions(uncachedJson(options))),
    invalidate: (path) => native.invalidate(path),
    changes: (before, after, file = {}) => JSON.parse(native.changes(before, after, fileOptionsJson(file))),
  }
}

/** @type {typeof import('./compile.js').createCompiler} */
export function createCompiler({ workspaceLimit = WORKSPACE_BYTES, ...options } = {}) {
  checkBytes('`workspaceLimit`', workspaceLimit)
  return wrap(new addon.Compiler(uncachedJson(options), workspaceLimit))
}

/** @type {{ key: string, compiler: HostCompiler } | undefined} */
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
export function compileStyle(css, options) {
  const packed = new Unpacker(addon.compileStyle(css, JSON.stringify(options)))
  const problems = packed.text()
  const { errors = [], warnings = [] } = problems === null ? {} : JSON.parse(problems)
  const map = sourceMap(packed.text(), options.filename, css)
  return { code: packed.rest(), map, errors, warnings }
}

/** @type {typeof import('./compile.js').listTags} */
export const listTags = (source, kind) => addon.listTags(source, kind === 'sfc')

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
