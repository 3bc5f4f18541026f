// Makes a result of what the addon gives: JSON for the data, and the code and its mappings as they are.

/** @import { Reply } from './addon.js' */
/** @import { BlockRow, Output } from './boundary.js' */
/** @import { CompileResult, SourceMap, StyleBlock } from './compile.js' */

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
 * @param {BlockRow} row
 * @param {string} source
 * @returns {StyleBlock}
 */
function readBlock({ 0: type, 1: attrs, 2: start, 3: end, 4: line, 5: column, 6: code }, source) {
  const content = source.slice(start, end)
  return code === null
    ? { type, attrs, start, end, line, column, content }
    : { type, attrs, start, end, line, column, code, content }
}

/**
 * Every result has every key, which keeps the code that reads results fast. This one has no code yet.
 * @param {Output} output
 * @param {string} source
 * @returns {CompileResult}
 */
export function readOutput(output, source) {
  const { template, script, scriptSetup, styles, customBlocks } = output
  return {
    code: '',
    map: null,
    id: output.id,
    template: template && readBlock(template, source),
    script: script && readBlock(script, source),
    scriptSetup: scriptSetup && readBlock(scriptSetup, source),
    styles: styles?.map((row) => readBlock(row, source)) ?? [],
    customBlocks: customBlocks?.map((row) => readBlock(row, source)) ?? [],
    scriptModule: undefined,
    cssVars: output.cssVars ?? [],
    slotted: output.slotted ?? false,
    vapor: output.vapor,
    importsBlocks: output.importsBlocks,
    holdsTypeScript: output.holdsTypeScript,
    dependencies: output.dependencies ?? [],
    missingFiles: output.missingFiles,
    errors: output.errors ?? [],
    warnings: output.warnings ?? [],
    corrections: output.corrections ?? [],
    corrected: output.corrected,
  }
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
  const result = readOutput(output, source)
  result.code = code
  result.map = sourceMap(mappings, filename, source)
  if (script) result.scriptModule = { code: script.code, map: sourceMap(script.mappings, filename, source) }
  return result
}
