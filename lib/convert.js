// Turns options and results between the shapes of the public API and those of the addon.
/** @import { CompileOptions, CompileResult, CompilerOptions, FileOptions, SourceMap, StyleBlock } from './compile.js' */

/**
 * @param {string | null | undefined} mappings
 * @param {string} filename
 * @param {string} source
 * @returns {SourceMap | null}
 */
export const sourceMap = (mappings, filename, source) =>
  mappings == null ? null : { version: 3, sources: [filename], sourcesContent: [source], names: [], mappings }

/** @typedef {[string, [string, string | null][], number, number, number, number, string | null]} NativeBlock */

/**
 * Blocks cross from the addon as ranges, since slicing a string copies nothing.
 * @param {NativeBlock} native
 * @param {string} source
 * @returns {StyleBlock}
 */
function toBlock(native, source) {
  /** @type {StyleBlock} */
  const block = {
    type: native[0],
    attrs: {},
    content: source.slice(native[2], native[3]),
    start: native[2],
    end: native[3],
    line: native[4],
    column: native[5],
  }
  for (const attribute of native[1]) block.attrs[attribute[0]] = attribute[1] ?? true
  if (native[6] !== null) block.code = native[6]
  return block
}

/**
 * @param {any} rest What the addon says besides the code. It leaves out what is empty.
 * @param {string} source
 * @param {string} filename
 * @returns {CompileResult}
 */
export function toResult(rest, source, filename) {
  /** @type {(blocks: NativeBlock[] | undefined) => StyleBlock[]} */
  const toBlocks = (blocks) => blocks?.map((block) => toBlock(block, source)) ?? []
  const module = rest.scriptModule
  return {
    code: '',
    map: null,
    id: rest.id,
    template: rest.template && toBlock(rest.template, source),
    script: rest.script && toBlock(rest.script, source),
    scriptSetup: rest.scriptSetup && toBlock(rest.scriptSetup, source),
    styles: toBlocks(rest.styles),
    customBlocks: toBlocks(rest.customBlocks),
    scriptModule: module && { code: module.code, map: sourceMap(module.mappings, filename, source) },
    cssVars: rest.cssVars ?? [],
    slotted: rest.slotted ?? false,
    bindings: rest.bindings,
    dependencies: rest.dependencies ?? [],
    errors: rest.errors ?? [],
    warnings: rest.warnings ?? [],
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
