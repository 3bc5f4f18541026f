// Turns options and results between the shapes of the public API and those of the addon. A result comes packed:
//
//   result = id (0 scriptLang? | 1 blocks) count dependency* extras? mappings? code
//   blocks = (0 | 1 block){3} count block* count (type block)*
//   block  = start end line column count (name value?)* code?
//
// The blocks are the template, the two scripts, the styles and the custom blocks. `extras` is JSON.
import { Unpacker } from './unpacker.js'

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
 * Blocks cross from the addon as ranges, since slicing a string copies nothing.
 * @param {Unpacker} packed
 * @param {string} type
 * @param {string} source
 */
function readBlock(packed, type, source) {
  const start = packed.number()
  const end = packed.number()
  const line = packed.number()
  const column = packed.number()
  /** @type {StyleBlock['attrs']} */
  const attrs = {}
  for (let count = packed.number(); count > 0; count--) attrs[packed.text()] = packed.text() ?? true
  /** @type {StyleBlock} */
  const block = { type, attrs, content: source.slice(start, end), start, end, line, column }
  const code = packed.text()
  if (code !== null) block.code = code
  return block
}

/**
 * @param {Unpacker} packed
 * @param {CompileResult} result
 * @param {string} source
 */
function readBlocks(packed, result, source) {
  if (packed.number()) result.template = readBlock(packed, 'template', source)
  if (packed.number()) result.script = readBlock(packed, 'script', source)
  if (packed.number()) result.scriptSetup = readBlock(packed, 'script', source)
  for (let count = packed.number(); count > 0; count--) result.styles.push(readBlock(packed, 'style', source))
  for (let count = packed.number(); count > 0; count--) {
    result.customBlocks.push(readBlock(packed, packed.text(), source))
  }
}

/**
 * Most calls come before V8 has optimised this. Until then iterators, and literals inside literals, are slow.
 * @param {string} text
 * @param {string} source
 * @param {string} filename
 * @param {string} [mapped] What the map leads to.
 * @returns {CompileResult}
 */
export function readResult(text, source, filename, mapped = source) {
  const packed = new Unpacker(text)
  /** @type {CompileResult} */
  const result = {
    code: '',
    map: null,
    id: packed.text(),
    template: undefined,
    script: undefined,
    scriptSetup: undefined,
    styles: list(),
    customBlocks: list(),
    scriptModule: undefined,
    cssVars: list(),
    slotted: false,
    bindings: undefined,
    dependencies: list(),
    errors: list(),
    warnings: list(),
  }
  if (packed.number()) {
    readBlocks(packed, result, source)
  } else {
    const scriptLang = packed.text()
    if (scriptLang !== null) result.scriptLang = scriptLang
  }
  for (let count = packed.number(); count > 0; count--) result.dependencies.push(packed.text())
  const extras = packed.text()
  if (extras !== null) addExtras(result, JSON.parse(extras), source, filename)
  result.map = sourceMap(packed.text(), filename, mapped)
  result.code = packed.rest()
  return result
}

/**
 * @param {CompileResult} result
 * @param {import('./boundary.js').Extras} extras
 * @param {string} source
 * @param {string} filename
 */
function addExtras(result, extras, source, filename) {
  Object.assign(result, extras)
  const module = extras.scriptModule
  if (module) result.scriptModule = { code: module.code, map: sourceMap(module.mappings, filename, source) }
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
 * Most files have only a name, which crosses by itself. `edits` are JSON already, and follow on a line of their own.
 * @param {FileOptions} file
 */
export function fileOptionsJson(file) {
  let members = ''
  for (const name in file) {
    const value = file[/** @type {keyof FileOptions} */ (name)]
    const json = value === undefined || name === 'filename' || name === 'edits' ? undefined : JSON.stringify(value)
    if (json) members += `${members && ','}${JSON.stringify(name)}:${json}`
  }
  if (file.edits) return `{${members}}\n${file.edits}`
  return members ? `{${members}}` : undefined
}
