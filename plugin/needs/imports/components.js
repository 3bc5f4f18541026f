// The `components` option: the files and the resolvers' answers that tags and directives may name.
import { installedVersion } from '../../core/versions.js'
import { require } from '../../core/lazy.js'
import { componentName, pascalCase } from './component-names.js'
import { FileSet, SCRIPT_FILE } from './files.js'
import { claim, describeClash, isSameFile } from './names.js'
import { isListed } from './options.js'
import { Answers, flatResolvers } from './resolvers.js'

/** @import { ComponentsOptions } from '../../../index.js' */
/** @import { Meaning, Names, Scan } from './names.js' */

/** The components that a package's plugin registers. `declares` is false where the package does that itself. */
const REGISTERED = [
  { from: 'vue-router', names: ['RouterLink', 'RouterView'], declares: true },
  { from: 'vue-starport', names: ['Starport', 'StarportCarrier'], declares: true },
  { from: 'vue-i18n', names: ['I18nT', 'I18nN', 'I18nD'], declares: false },
]

/**
 * @param {ComponentsOptions} options
 * @returns {(tag: string) => boolean}
 */
function globalsTest({ globals = [], types = [] }) {
  const tests = [globals, types.flatMap(({ names }) => names)].flat().map((global) => {
    if (typeof global === 'function') return global
    if (typeof global === 'string' && global.includes('*')) return require('picomatch')(global)
    const pattern = typeof global === 'string' ? pascalCase(global) : global
    return (/** @type {string} */ name) => isListed(pattern, name)
  })
  return (tag) => tests.some((test) => test(pascalCase(tag)) || test(tag))
}

export class Components {
  /**
   * The latest.
   * @type {Scan | undefined}
   */
  scan
  #root
  #isGlobal
  #registered

  /**
   * @param {ComponentsOptions} options
   * @param {string} root
   * @param {() => void} onFound Called when a resolver takes a name.
   */
  constructor(options, root, onFound) {
    this.options = options
    this.#root = root
    this.#isGlobal = globalsTest(options)
    this.#registered = REGISTERED.filter(({ from }) => installedVersion(from, root))
    const resolvers = flatResolvers(options.resolvers)
    const forTags = resolvers.filter(({ type }) => type !== 'directive')
    const forDirectives = resolvers.filter(({ type }) => type === 'directive' && options.directives !== false)
    this.tags = new Answers(forTags, onFound)
    this.directives = new Answers(forDirectives, onFound)
  }

  /** @returns {Names} */
  get files() {
    return this.scan?.names.tag ?? new Map()
  }

  /** @returns {Scan} */
  read() {
    const {
      allowOverrides,
      deep = true,
      dirs = 'src/components',
      excludeNames,
      globs,
      globsExclude = [],
    } = this.options
    const endings = [this.options.extensions ?? 'vue'].flat().map((extension) => `.${extension.replace(/^\./, '')}`)
    const entries = [globs ?? dirs, [globsExclude].flat().map((glob) => `!${glob.replace(/^!/, '')}`)].flat()
    /** @param {string} file */
    const accepts = (file) => !!globs || endings.some((ending) => file.endsWith(ending))
    const sources = new FileSet(this.#root, entries, [deep && !globs ? '**/*' : '*'], accepts)
    const files = [...sources.list()]
    if (allowOverrides) files.sort(([, a], [, b]) => a[a.length - 1].entry - b[b.length - 1].entry)
    /** @type {Names} */
    const tag = new Map()
    for (const [from, places] of files) {
      const name = componentName(from, places.find(({ isFolder }) => isFolder)?.folder, this.options)
      if (allowOverrides) tag.delete(name)
      // A script such as `Card/index.ts` is seldom another component than `Card/Card.vue`.
      if (!isListed(excludeNames, name))
        claim(tag, name, { from, name: 'default', isFallback: SCRIPT_FILE.test(from) && !from.endsWith('x') })
    }
    return { names: { tag }, sources, files: files.map(([file]) => file) }
  }

  /**
   * A file never imports itself: `<Button>` in `Button/index.vue` is a library's, if a resolver knows one.
   * @param {string} tag
   * @param {string} [importer]
   * @param {string | null} [recursiveName] A name with which the importer may mean itself.
   * @returns {Promise<Meaning | 'itself' | undefined>}
   */
  async resolveTag(tag, importer, recursiveName) {
    const name = pascalCase(tag)
    const file = this.files.get(name)
    const claims = [file?.from ?? [], file?.rival ?? []].flat()
    const isOwn = !!importer && claims.some((from) => isSameFile(from, importer))
    if (file?.rival && !isOwn) throw new Error(describeClash('tag', name, file))
    if (file && !isOwn) return this.withPath(file)
    const answer = name === recursiveName || this.#isGlobal(tag) ? undefined : await this.tags.ask(name)
    if (answer && !(importer && isSameFile(answer.from, importer))) return this.withPath(answer)
    if (isOwn || answer) return 'itself'
  }

  /** @param {string} name Without `v-`. */
  async resolveDirective(name) {
    const answer = await this.directives.ask(pascalCase(name))
    return answer && this.withPath(answer)
  }

  /** @param {Meaning} meaning */
  withPath(meaning) {
    const from = this.options.importPathTransform?.(meaning.from)
    return from == null ? meaning : { ...meaning, from }
  }

  /**
   * Whether the app is known to register it.
   * @param {string} tag
   */
  isRegistered(tag) {
    return this.#isGlobal(tag) || this.#registered.some(({ names }) => names.includes(pascalCase(tag)))
  }

  /** Those that a mistyped tag may stand for. */
  get knownNames() {
    const { globals = [], types = [] } = this.options
    const listed = [globals].flat().filter((global) => typeof global === 'string')
    const registered = [...types, ...this.#registered].flatMap(({ names }) => names)
    return [...this.files.keys(), ...this.tags.found.keys(), ...listed, ...registered]
  }

  /**
   * The components that type checkers are told about.
   * @returns {Names}
   */
  get declared() {
    const types = this.options.types ?? this.#registered.filter(({ declares }) => declares)
    const all = new Map(this.tags.found)
    for (const { from, names } of types) for (const name of names) all.set(name, { from, name })
    return new Map([...all, ...this.files].map(([name, meaning]) => [name, this.withPath(meaning)]))
  }
}
