/** @import { Block, CompileOptions, CompileResult, Compiler, CompilerOptions, FileOptions, SourceMap } from './compile.js' */
import { addon } from './addon.js'

/** @typedef {[code: string, mappings: string | null, rest: string]} NativeResult */

/**
 * @param {string | null | undefined} mappings
 * @param {string} filename
 * @param {string} source
 * @returns {SourceMap | null}
 */
export const sourceMap = (mappings, filename, source) =>
  mappings == null ? null : { version: 3, sources: [filename], sourcesContent: [source], names: [], mappings }

/**
 * Blocks cross from the addon as ranges, since slicing a string copies nothing.
 * @param {Pick<CompileResult, 'template' | 'script' | 'scriptSetup' | 'styles' | 'customBlocks'>} result
 * @param {string} source
 */
export function addContents({ template, script, scriptSetup, styles, customBlocks }, source) {
  for (const block of [template, script, scriptSetup, ...styles, ...customBlocks]) {
    if (block) block.content = source.slice(block.start, block.end)
  }
}

/**
 * @param {NativeResult} native
 * @param {string} source
 * @param {string} filename
 * @param {FileOptions} [file]
 * @returns {CompileResult}
 */
function toResult(native, source, filename, file) {
  const result = JSON.parse(native[2])
  const isStandIn = file?.part === 'template' && !file.render
  result.code = native[0]
  result.map = sourceMap(native[1], filename, (isStandIn ? file.templateSource : undefined) ?? source)
  addContents(result, source)
  const script = result.scriptModule
  if (script) result.scriptModule = { code: script.code, map: sourceMap(script.mappings, filename, source) }
  return result
}

/** @type {typeof import('./compile.js').createCompiler} */
export function createCompiler(options = {}) {
  const native = new addon.Compiler(JSON.stringify(options))
  return {
    compile: (source, filename, file) =>
      toResult(native.compile(source, filename, JSON.stringify(file)), source, filename, file),
    compileAsync: async (source, filename, file) =>
      toResult(await native.compileAsync(source, filename, JSON.stringify(file)), source, filename, file),
    changes: (before, after, file) => JSON.parse(native.changes(before, after, JSON.stringify(file))),
  }
}

const FILE_OPTIONS = new Set(['id', 'customElement', 'customElements', 'assetBase', 'templateSource', 'render', 'part'])

/**
 * @param {CompileOptions} options
 * @returns {{ filename: string, shared: CompilerOptions, file?: FileOptions }}
 */
export function splitOptions(options) {
  /** @type {Record<string, unknown>} */
  const shared = {}
  /** @type {Record<string, unknown> | undefined} */
  let file
  for (const name in options) {
    const value = options[/** @type {keyof CompileOptions} */ (name)]
    if (FILE_OPTIONS.has(name)) (file ??= {})[name] = value
    else if (name !== 'filename') shared[name] = value
  }
  return { filename: options.filename ?? 'anonymous.vue', shared, file }
}

/** @type {{ key: string, compiler: Compiler } | undefined} */
let latest

/**
 * Callers repeat their options from file to file, so the last compiler is kept.
 * @param {CompilerOptions} options
 */
function compilerFor(options) {
  const key = JSON.stringify(options)
  if (latest?.key !== key) latest = { key, compiler: createCompiler(options) }
  return latest.compiler
}

/** @type {typeof import('./compile.js').compile} */
export function compile(source, options = {}) {
  const { filename, shared, file } = splitOptions(options)
  return compilerFor(shared).compile(source, filename, file)
}

/** @type {typeof import('./compile.js').compileAsync} */
export async function compileAsync(source, options = {}) {
  const { filename, shared, file } = splitOptions(options)
  return compilerFor(shared).compileAsync(source, filename, file)
}

/** @type {typeof import('./compile.js').compileStyle} */
export function compileStyle(css, options) {
  /** @type {NativeResult} */
  const [code, mappings, rest] = addon.compileStyle(css, JSON.stringify(options))
  return { code, map: sourceMap(mappings, options.filename, css), ...JSON.parse(rest) }
}

/** @type {typeof import('./compile.js').listTags} */
export const listTags = (source, kind) => addon.listTags(source, kind === 'sfc')

/** @type {typeof import('./compile.js').cacheStats} */
export const cacheStats = () => JSON.parse(addon.cacheStats())

/** @type {typeof import('./compile.js').setCacheLimit} */
export const setCacheLimit = (bytes) => addon.setCacheLimit(bytes)

/** @type {typeof import('./compile.js').invalidateFile} */
export const invalidateFile = (path) => addon.invalidateFile(path)
