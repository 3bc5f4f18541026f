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

/**
 * Takes apart what the addon's `pack` has made.
 * @param {string} packed
 * @returns {{ code: string, mappings: string | null, rest: any }}
 */
export function unpack(packed) {
  const restEnd = packed.indexOf('\n')
  const mappingsEnd = packed.indexOf('\n', restEnd + 1)
  const mappings = packed[restEnd + 1] === '-' ? null : packed.slice(restEnd + 1, mappingsEnd)
  return { code: packed.slice(mappingsEnd + 1), mappings, rest: JSON.parse(packed.slice(0, restEnd)) }
}

/** @typedef {[string | null, [string, string | null][], number, number, number, number, string | null]} NativeBlock */

/**
 * Blocks cross from the addon as ranges, since slicing a string copies nothing.
 * @param {string} type
 * @param {NativeBlock} native
 * @param {string} source
 * @returns {StyleBlock}
 */
function toBlock(type, native, source) {
  /** @type {StyleBlock['attrs']} */
  const attrs = {}
  const given = native[1]
  for (let index = 0; index < given.length; index++) attrs[given[index][0]] = given[index][1] ?? true
  /** @type {StyleBlock} */
  const block = {
    type,
    attrs,
    content: source.slice(native[2], native[3]),
    start: native[2],
    end: native[3],
    line: native[4],
    column: native[5],
  }
  if (native[6] !== null) block.code = native[6]
  return block
}

/**
 * What the addon says besides the code. The template and the two scripts lead the blocks, as null where absent.
 * Only a custom block says its type.
 * @typedef {[
 *   id: string,
 *   blocks: (NativeBlock | null)[],
 *   dependencies: string[],
 *   extras: import('./boundary.js').Extras,
 * ]} Summary
 */

/**
 * Most calls come before V8 has optimised this. Until then iterators, and literals inside literals, are slow.
 * @param {Summary} summary
 * @param {string} source
 * @returns {CompileResult}
 */
export function toResult(summary, source) {
  /** @type {CompileResult} */
  const result = {
    code: '',
    map: null,
    id: summary[0],
    template: undefined,
    script: undefined,
    scriptSetup: undefined,
    styles: list(),
    customBlocks: list(),
    scriptModule: undefined,
    cssVars: list(),
    slotted: false,
    bindings: undefined,
    dependencies: summary[2],
    errors: list(),
    warnings: list(),
  }
  const blocks = summary[1]
  for (let index = 0; index < blocks.length; index++) {
    const native = blocks[index]
    if (!native) continue
    if (index === 0) result.template = toBlock('template', native, source)
    else if (index === 1) result.script = toBlock('script', native, source)
    else if (index === 2) result.scriptSetup = toBlock('script', native, source)
    else if (native[0] === null) result.styles.push(toBlock('style', native, source))
    else result.customBlocks.push(toBlock(native[0], native, source))
  }
  return Object.assign(result, summary[3])
}

/** @type {<Item>() => Item[]} */
const list = () => []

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
