// Turns options and results between the shapes of the public API and those of the addon.
/** @import { CompileOptions, CompileResult, CompilerOptions, FileOptions, SourceMap } from './compile.js' */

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
