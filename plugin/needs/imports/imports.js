// The `imports` option: the values, types and directives that the project's code may use without importing them.
import path from 'node:path'
import { camelCase } from 'scule'
import { pascalCase } from './component-names.js'
import { ExportReader } from './exports.js'
import { DECLARATION_FILE, FileSet, SCRIPT_FILE } from './files.js'
import { claim, describeClash, isSameFile, originOf } from './names.js'
import { isListed } from './options.js'
import { listPresets } from './presets.js'
import { Answers, flatResolvers } from './resolvers.js'

/** @import { ImportsOptions } from '../../../index.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Meaning, Names, Scan } from './names.js' */

/** @typedef {{ value: Names, type: Names, directive: Names }} Tables */

/** A module may export any string, these among them. */
const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`.split(/\s+/),
)

/** @param {string} name */
export const isIdentifier = (name) => /^[\p{IDS}_$][\p{IDC}$]*$/u.test(name)

/**
 * `use-thing.ts` and `use-thing/index.ts` both export their default as `useThing`.
 * @param {string} file
 * @param {ImportsOptions} options
 */
function defaultName(file, { defaultExportByFilename }) {
  const { dir, name } = path.parse(file.replace(DECLARATION_FILE, '.ts'))
  if (defaultExportByFilename) return name.split('.')[0]
  const stem = name === 'index' ? path.parse(dir).name : name
  return /[-_.]/.test(stem) ? camelCase(stem) : stem
}

/** @returns {Tables} */
const emptyTables = () => ({ value: new Map(), type: new Map(), directive: new Map() })

export class Imports {
  /**
   * The latest. Its names are those of `dirs`.
   * @type {(Scan & { names: Tables, reader: ExportReader }) | undefined}
   */
  scan
  /** @type {Tables | undefined} */
  #presets
  #root

  /**
   * @param {ImportsOptions} options
   * @param {string} root
   * @param {() => void} onFound Called when a resolver takes a name.
   */
  constructor(options, root, onFound) {
    this.options = options
    this.#root = root
    const resolvers = flatResolvers(options.resolvers).map((resolver) => {
      if (resolver.type !== 'directive') return resolver
      return {
        resolve: (/** @type {string} */ name) => (/^v[A-Z]/.test(name) ? resolver.resolve(name.slice(1)) : null),
      }
    })
    this.answers = new Answers(resolvers, onFound)
  }

  /** @param {string} name */
  #mayImport(name) {
    return isIdentifier(name) && !RESERVED.has(name) && !isListed(this.options.ignore, name)
  }

  /**
   * The name under which a value is a directive, if it is one: `vFocus` and `focus` are both `Focus`.
   * @param {string} as
   * @param {import('unimport').Import} value
   */
  #directiveName(as, value) {
    const { vueDirectives } = this.options
    const isChosen = typeof vueDirectives === 'object' && vueDirectives.isDirective?.(value.from, { ...value, as })
    if (vueDirectives && (value.meta?.vueDirective || isChosen)) return pascalCase(as.replace(/^v(?=[A-Z])/, ''))
  }

  async #readPresets() {
    const tables = emptyTables()
    for (const { as: alias, ...listed } of await listPresets(this.options, this.#root)) {
      const as = alias ?? listed.name
      if (!this.#mayImport(as)) continue
      tables[listed.type ? 'type' : 'value'].set(as, listed)
      const directive = !listed.type && this.#directiveName(as, listed)
      if (directive) tables.directive.set(directive, listed)
    }
    return tables
  }

  /**
   * @param {Host} host
   * @param {(message: string) => void} announce
   * @param {string[]} generated The files that Vuelo writes, which may lie among those of `dirs`.
   */
  async read(host, announce, generated) {
    this.#presets ??= await this.#readPresets()
    const { dirs = [], dirsScanOptions: { filePatterns, fileFilter, types: withTypes = true } = {} } = this.options
    const entries = [dirs].flat().map((dir) => (typeof dir === 'string' ? { glob: dir } : dir))
    /** @param {string} file */
    const accepts = (file) => SCRIPT_FILE.test(file) && !generated.includes(file) && (!fileFilter || fileFilter(file))
    const globs = entries.map(({ glob }) => glob)
    const sources = new FileSet(this.#root, globs, filePatterns ?? ['*'], accepts)
    const [names, reader] = [emptyTables(), new ExportReader(host, announce, this.scan?.reader)]
    const files = sources.list()
    for (const [file, places] of files) {
      const takesTypes = places.some(({ entry }) => entries[entry].types ?? withTypes)
      for (const [exported, { isValue, isType, ...found }] of await reader.exportsOf(file)) {
        const name = exported === 'default' ? defaultName(file, this.options) : exported
        if (!this.#mayImport(name)) continue
        const meaning = { ...found, isFallback: exported === 'default' }
        const runs = isValue && !DECLARATION_FILE.test(originOf(meaning).from)
        // A class or an enum is a type too, whatever `types` says.
        if (isType && (takesTypes || runs)) claim(names.type, name, meaning)
        if (runs) claim(names.value, name, meaning)
        const directive = runs && this.#directiveName(name, meaning)
        if (directive) claim(names.directive, directive, meaning)
      }
    }
    return { names, sources, files: [...files.keys()], reader }
  }

  /**
   * A file never imports itself: `fetch` in `fetch.js` is a preset's, a resolver's, or else the global.
   * @param {'value' | 'directive'} kind
   * @param {string} name
   * @param {string} [importer]
   * @returns {Promise<Meaning | undefined>}
   */
  async resolve(kind, name, importer) {
    /** @param {string | undefined} file */
    const isImporter = (file) => !!file && !!importer && isSameFile(file, importer)
    const own = this.scan?.names[kind].get(name)
    if (own && ![own.from, own.origin?.from, own.rival].some(isImporter)) {
      if (own.rival) throw new Error(describeClash(kind, name, own))
      return own
    }
    const preset = this.#presets?.[kind].get(name)
    const mayAsk = !preset && kind === 'value' && this.answers.resolvers.length && this.#mayImport(name)
    const found = mayAsk ? await this.answers.ask(name, name) : preset
    return isImporter(found?.from) ? undefined : found
  }

  /** The types, as the compiler reads them for `defineProps` and its kin. */
  get globalTypes() {
    const lines = [...this.all('type')].map(([as, { name, from, typeFrom = from }]) => {
      const clause = name === '*' ? `* as ${as}` : `{ ${isIdentifier(name) ? name : JSON.stringify(name)} as ${as} }`
      return `export type ${clause} from ${JSON.stringify(typeFrom)}\n`
    })
    return { file: path.join(this.#root, 'imports.d.ts'), text: `export {}\ndeclare global {\n${lines.join('')}}` }
  }

  /**
   * All that a name of this kind is known to mean.
   * @param {keyof Tables} kind
   * @returns {Names}
   */
  all(kind) {
    const answers = kind === 'value' ? this.answers.found : []
    return new Map([...answers, ...(this.#presets?.[kind] ?? []), ...(this.scan?.names[kind] ?? [])])
  }
}
