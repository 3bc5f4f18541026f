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
 * What the addon says besides the code. The template and the two scripts lead the blocks, as null where absent.
 * @typedef {[id: string, blocks: (NativeBlock | null)[], styleCount: number, extras: import('./boundary.js').Extras]} Summary
 */

/**
 * Optimising this function costs V8 more than running it, so it has one call of `toBlock` and sees one shape.
 * @param {Summary} summary
 * @param {string} source
 * @returns {CompileResult}
 */
export function toResult(summary, source) {
  const blocks = /** @type {StyleBlock[]} */ (summary[1].map((block) => (block ? toBlock(block, source) : undefined)))
  const stylesEnd = 3 + summary[2]
  const result = {
    code: '',
    map: null,
    id: summary[0],
    template: blocks[0],
    script: blocks[1],
    scriptSetup: blocks[2],
    styles: blocks.slice(3, stylesEnd),
    customBlocks: blocks.slice(stylesEnd),
    scriptModule: undefined,
    cssVars: [],
    slotted: false,
    bindings: undefined,
    dependencies: [],
    errors: [],
    warnings: [],
  }
  return Object.assign(result, summary[3])
}

export const DEFAULT_FILENAME = 'anonymous.vue'

const FILE_OPTIONS = new Set([
  'filename',
  'id',
  'customElement',
  'customElements',
  'assetBase',
  'templateSource',
  'render',
  'autoImport',
  'part',
])

/**
 * @param {CompileOptions} options
 * @returns {{ shared: CompilerOptions, file: FileOptions }}
 */
export function splitOptions(options) {
  /** @type {Record<string, unknown>} */
  const shared = {}
  /** @type {Record<string, unknown>} */
  const file = {}
  for (const name in options)
    (FILE_OPTIONS.has(name) ? file : shared)[name] = options[/** @type {keyof CompileOptions} */ (name)]
  return { shared, file }
}

/**
 * Most files have only a name, which crosses by itself.
 * @param {FileOptions} file
 */
export function fileOptionsJson(file) {
  for (const name in file) {
    const isSet = file[/** @type {keyof FileOptions} */ (name)] !== undefined
    if (isSet && name !== 'filename') return JSON.stringify({ ...file, filename: undefined })
  }
}
