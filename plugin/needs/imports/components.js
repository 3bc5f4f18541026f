// The `components` option: the files and the resolvers' answers that tags and directives may name.
import path from 'node:path'
import { componentName, pascalCase } from './component-names.js'
import { DeclarationFile, sortedLines } from './declarations.js'
import { FileSet } from './files.js'
import { Answers, flatResolvers } from './resolvers.js'

/** @import { ComponentsOptions } from '../../../index.js' */
/** @import { Import } from '../../../lib/boundary.js' */

export class Components {
  /**
   * Each component's file, by its name.
   * @type {Map<string, string>}
   */
  #files = new Map()
  #options
  #tags
  #directives

  /**
   * @param {ComponentsOptions} options
   * @param {string} root
   * @param {() => void} onFound Called when a resolver takes a name.
   */
  constructor(options, root, onFound) {
    const { deep = true, dirs = 'src/components', dts, extensions = 'vue', globs, globsExclude = [] } = options
    this.#options = options
    const entries = [[globs ?? dirs], [globsExclude].flat().map((glob) => `!${glob}`)].flat(2)
    this.sources = new FileSet(root, entries, globs ? { deep: false } : { deep, extensions: [extensions].flat() })

    const resolvers = flatResolvers(options.resolvers)
    const forDirectives = resolvers.filter(({ type }) => type === 'directive' && options.directives !== false)
    this.#tags = new Answers(
      resolvers.filter(({ type }) => type !== 'directive'),
      onFound,
    )
    this.#directives = new Answers(forDirectives, onFound)
    this.resolves = { tags: this.#tags.resolvers.length > 0, directives: forDirectives.length > 0 }

    const target = dts && path.resolve(root, dts === true ? 'components.d.ts' : dts)
    this.declarations = target ? new DeclarationFile(target, 'components', (file) => this.#declare(file)) : undefined
  }

  /** What the compiler looks tags up in. */
  get index() {
    const { globals = [], types = [] } = this.#options
    return { files: Object.fromEntries(this.#files), globals: [...globals, ...types.flatMap(({ names }) => names)] }
  }

  /** @param {string} file */
  nameOf(file) {
    const place = this.sources.places.find(({ folder, isPattern }) => !isPattern && file.startsWith(`${folder}/`))
    return componentName(file, place?.folder, this.#options)
  }

  scan() {
    const { allowOverrides, excludeNames = [] } = this.#options
    /** @type {Map<string, string>} */
    const files = new Map()
    // With `allowOverrides`, a later entry of `dirs` wins.
    /** @param {string} file */
    const rank = (file) => this.sources.places.findLastIndex(({ folder }) => file.startsWith(`${folder}/`))
    const found = this.sources.list()
    for (const file of allowOverrides ? found.sort((a, b) => rank(a) - rank(b)) : found) {
      const name = this.nameOf(file)
      if ([excludeNames].flat().some((it) => (typeof it === 'string' ? it === name : name.search(it) >= 0))) continue
      const other = files.get(name)
      if (other && !allowOverrides) {
        throw new Error(`Two components are named ${name}: ${other} and ${file}. Rename one of them.`)
      }
      files.set(name, file)
    }
    this.#files = files
  }

  /** @param {string} tag */
  resolveTag = (tag) => {
    const name = pascalCase(tag)
    const from = this.#files.get(name)
    return from ? { from, name: 'default' } : this.#tags.ask(name)
  }

  /** @param {string} name Without `v-`. */
  resolveDirective = (name) => this.#directives.ask(pascalCase(name))

  /** Asks again for what the declaration file lists, since a dev server may never compile the pages that use it. */
  recall() {
    const names = this.declarations?.earlierNames(/^ {4}"([^"]+)": /gm) ?? []
    const asked = names.map((name) =>
      /^v[A-Z]/.test(name) ? this.resolveDirective(name.slice(1)) : this.resolveTag(name),
    )
    return Promise.allSettled(asked)
  }

  /** @param {DeclarationFile} file */
  #declare(file) {
    /**
     * @param {string} name
     * @param {Import} found
     */
    const member = (name, found) => `    ${JSON.stringify(name)}: ${file.typeOf(found)}`
    /** @type {Map<string, Import>} */
    const all = new Map(this.#tags.found)
    for (const { from, names } of this.#options.types ?? []) for (const name of names) all.set(name, { from, name })
    for (const [name, from] of this.#files) all.set(name, { from, name: 'default' })
    const directives = sortedLines(this.#directives.found, (name, found) => member(`v${name}`, found))
    return `declare module 'vue' {
  export interface GlobalComponents {
${sortedLines(all, member)}  }
${directives && `  export interface GlobalDirectives {\n${directives}  }\n`}}
`
  }
}
