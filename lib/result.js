// Makes a result of what the addon gives: JSON for the data, and the code and its mappings as they are.

/** @import { Reply } from './addon.js' */
/** @import { Output } from './boundary.js' */
/** @import { CompileResult, SourceMap } from './compile.js' */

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
 * @param {Output} output
 * @param {string} source
 */
export function withContents(output, source) {
  const result = /** @type {CompileResult} */ (/** @type {unknown} */ (output))
  const { template, script, scriptSetup, styles, customBlocks } = result
  for (const block of [template, script, scriptSetup, ...styles, ...customBlocks]) {
    if (block) block.content = source.slice(block.start, block.end)
  }
  return result
}

/**
 * @param {Reply} reply
 * @param {string} source
 * @param {string} filename
 * @returns {CompileResult}
 */
export function readResult([json, code, mappings], source, filename) {
  /** @type {Output} */
  const output = JSON.parse(json)
  const script = output.scriptModule
  const result = withContents(output, source)
  result.code = code
  result.map = sourceMap(mappings, filename, source)
  if (script) result.scriptModule = { code: script.code, map: sourceMap(script.mappings, filename, source) }
  return result
}
