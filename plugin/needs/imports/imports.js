// The `imports` option: the values and types that the project's code may use without importing them.
import path from 'node:path'
import { DeclarationFile, sortedLines } from './declarations.js'
import { ExportReader } from './exports.js'
import { FileSet } from './files.js'
import { presetNames } from './presets.js'
import { Answers, flatResolvers } from './resolvers.js'

/** @import { ImportsOptions } from '../../../index.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Import } from '../../../lib/boundary.js' */

/** @typedef {{ values: Map<string, Import>, types: Map<string, Import> }} Names */

const EXTENSIONS = ['js', 'jsx', 'mjs', 'ts', 'tsx', 'mts']
/** Module syntax allows any string as an export's name, and keywords too. */
const IDENTIFIER = /^(?!(?:await|class|delete|function|in|new|null|this|typeof|void)$)[\p{IDS}_$][\p{IDC}$]*$/u

/**
 * `use-thing.ts` and `use-thing/index.ts` both export their default as `useThing`.
 * @param {string} file
 */
function defaultName(file) {
  const { dir, name } = path.parse(file)
  return (name === 'index' ? path.basename(dir) : name).replace(/[-_.]+(\w)/g, (_, letter) => letter.toUpperCase())
}

export class Imports {
  /** @type {Names} */
  #names = { values: new Map(), types: new Map() }
  /** @type {ReturnType<typeof presetNames> | undefined} */
  #presets
  /** @type {ExportReader | undefined} */
  #reader
  #options
  #root
  #answers

  /**
   * @param {ImportsOptions} options
   * @param {string} root
   * @param {() => void} onFound Called when a resolver takes a name.
   */
  constructor(options, root, onFound) {
    const { dirs = [], dts } = options
    this.#options = options
    this.#root = root
    this.sources = new FileSet(root, [dirs].flat(), {
      deep: false,
      extensions: EXTENSIONS,
    })
    const resolvers = flatResolvers(options.resolvers).map((resolver) => {
      if (resolver.type !== 'directive') return resolver
      return {
        resolve: (/** @type {string} */ name) => (/^v[A-Z]/.test(name) ? resolver.resolve(name.slice(1)) : null),
      }
    })
    this.#answers = new Answers(resolvers, onFound)
    this.resolves = resolvers.length > 0
    const target = dts && path.resolve(root, dts === true ? 'auto-imports.d.ts' : dts)
    this.declarations = target ? new DeclarationFile(target, 'imports', (file) => this.#declare(file)) : undefined
  }

  /** The files that the last scan read, among them those that `dirs` only re-exports. */
  get filesRead() {
    return [...(this.#reader?.read.keys() ?? [])]
  }

  /** @param {string} name */
  #isIgnored(name) {
    return this.#options.ignore?.some((it) => (typeof it === 'string' ? it === name : name.search(it) >= 0))
  }

  /**
   * @param {Host} host
   * @returns {Promise<string[]>} The names that mean something else than before.
   */
  async scan(host) {
    this.#presets ??= presetNames([this.#options.presets ?? []].flat(), this.#root)
    const [presets, own] = await Promise.all([this.#presets, this.#exported(host)])
    /** @type {Names} */
    const names = { values: new Map(), types: new Map() }
    for (const { as, from, name, type } of presets) names[type ? 'types' : 'values'].set(as ?? name, { from, name })
    for (const kind of /** @type {const} */ (['values', 'types'])) {
      names[kind] = new Map([...names[kind], ...own[kind]].filter(([name]) => !this.#isIgnored(name)))
    }
    const [before, after] = [this.#names.values, names.values]
    this.#names = names
    return [...before.keys(), ...after.keys()].filter(
      (name) => before.get(name)?.from !== after.get(name)?.from || before.get(name)?.name !== after.get(name)?.name,
    )
  }

  /** @param {Host} host */
  async #exported(host) {
    const reader = (this.#reader = new ExportReader(host, this.#reader))
    /** @type {Names} */
    const names = { values: new Map(), types: new Map() }
    for (const file of this.sources.list().filter((found) => !/\.d\.m?ts$/.test(found))) {
      for (const [exported, found] of await reader.exportsOf(file)) {
        const name = exported === 'default' ? defaultName(file) : exported
        if (!IDENTIFIER.test(name) || this.#isIgnored(name)) continue
        for (const table of [found.isValue && names.values, found.isType && names.types]) {
          if (!table) continue
          const other = table.get(name)
          if (other && other.from !== found.from) {
            throw new Error(`Two exports are named ${name}: in ${other.from} and ${found.from}. Rename one of them.`)
          }
          if (!other || other.name === 'default') table.set(name, found)
        }
      }
    }
    return names
  }

  /** @param {string} name */
  resolve = (name) =>
    this.#names.values.get(name) ??
    (this.resolves && !this.#isIgnored(name) ? this.#answers.ask(name, name) : undefined)

  /** Asks again for what the declaration file lists, since a dev server may never compile the files that use it. */
  recall() {
    return Promise.allSettled(this.declarations?.earlierNames(/^ {2}const (\S+): /gm).map(this.resolve) ?? [])
  }

  /** @param {DeclarationFile} file */
  #declare(file) {
    const values = new Map([...this.#answers.found, ...this.#names.values])
    const constants = sortedLines(values, (name, found) => `  const ${name}: ${file.typeOf(found)}`)
    // Only a re-export keeps a type's parameters. TypeScript follows one here, and yet reports it.
    const types = sortedLines(this.#names.types, (as, { from, name }) => {
      return `  // @ts-ignore\n  export type { ${name === as ? name : `${name} as ${as}`} } from ${file.specifier(from)}`
    })
    const properties = sortedLines(
      values,
      (name, found) => `    ${name}: import('vue').UnwrapRef<${file.typeOf(found)}>`,
    )
    const forTemplates = `\ndeclare module 'vue' {\n  interface ComponentCustomProperties {\n${properties}  }\n}\n`
    const forScripts = `declare global {\n${constants}}\n${types && `\ndeclare global {\n${types}}\n`}`
    return forScripts + (this.#options.vueTemplate === false ? '' : forTemplates)
  }
}
