// The files that the two options write for type checkers and linters. None replaces what a person wrote.
import fs from 'node:fs'
import path from 'node:path'
import { withForwardSlashes } from '../../../core/request.js'
import { statOf } from '../files.js'
import { setUpError } from '../options.js'
import { declarations, hasGeneratedHeader } from './declarations.js'
import { biomeGlobals, componentList, eslintGlobals, importList } from './lists.js'

/** @import { ResolvedOptions } from '../../../../index.js' */
/** @import { AutoImports } from '../index.js' */

/**
 * @typedef {object} Format
 * @property {() => string} print
 * @property {(text: string) => boolean} isGenerated Whether a generator wrote this text.
 * @property {(text: string, printed: string) => boolean} [isContained] Whether `printed` says all that `text` does.
 * @property {(text: string, serves: boolean) => Promise<unknown>} [recall] Asks the resolvers for the names in `text`.
 */
/** @typedef {{ option: string, file: string, format: Format }} Target */

/** @param {Target} target */
function read({ option, file }) {
  const stat = statOf(file)
  if (stat?.isDirectory()) throw setUpError(`${option} names the folder ${file}. Give it the path of a file.`)
  return stat ? fs.readFileSync(file, 'utf8') : ''
}

/**
 * @param {AutoImports} index
 * @param {ResolvedOptions} options
 * @returns {Target[]}
 */
function targetsOf({ components, imports }, { root, viteConfig }) {
  /** @type {(folder: string, value: boolean | string | undefined, byDefault: string) => string | undefined} */
  const pathOf = (folder, value, byDefault) =>
    value ? withForwardSlashes(path.resolve(folder, value === true ? byDefault : value)) : undefined
  /**
   * The unplugins write theirs unasked, so one that is there stays current.
   * @type {(dts: boolean | string | undefined, name: string) => string | undefined}
   */
  const dtsPath = (dts, name) => {
    const usual = path.join(root, name)
    return pathOf(root, dts ?? (statOf(usual)?.isFile() && hasGeneratedHeader(fs.readFileSync(usual, 'utf8'))), name)
  }
  const forTags = components && dtsPath(components.options.dts, 'components.d.ts')
  const forNames = imports && dtsPath(imports.options.dts, 'auto-imports.d.ts')
  // Linters' configurations stand beside Vite's, wherever its root is.
  const top = viteConfig?.configFile ? path.dirname(viteConfig.configFile) : root

  /** @type {Target[]} */
  const targets = []
  /** @type {(option: string, file: string | undefined, format: (file: string) => Format) => void} */
  const add = (option, file, format) => void (file && targets.push({ option, file, format: format(file) }))
  const isShared = forTags === forNames
  add('components.dts', forTags, (file) => declarations(file, root, components, isShared ? imports : undefined))
  if (!isShared) add('imports.dts', forNames, (file) => declarations(file, root, undefined, imports))
  if (components) {
    const file = pathOf(top, components.options.dumpComponentsInfo, '.components-info.json')
    add('components.dumpComponentsInfo', file, () => componentList(components))
  }
  if (imports) {
    const { eslintrc, biomelintrc, dumpUnimportItems } = imports.options
    const forEslint = pathOf(top, eslintrc?.enabled && (eslintrc.filepath || true), '.eslintrc-auto-import.json')
    const forBiome = pathOf(
      top,
      biomelintrc?.enabled && (biomelintrc.filepath || true),
      '.biomelintrc-auto-import.json',
    )
    add('imports.eslintrc', forEslint, (file) => eslintGlobals(file, imports))
    add('imports.biomelintrc', forBiome, () => biomeGlobals(imports))
    add('imports.dumpUnimportItems', pathOf(top, dumpUnimportItems, '.unimport-items.json'), () => importList(imports))
  }
  return targets
}

export class GeneratedFiles {
  /** Whether the last write failed. */
  isUnwritten = false
  /** Whether a file had yet to be written when the plugin started, and so lacked the resolvers' names. */
  startedEmpty = false
  /** A write before this would lose the names that are still being asked for. */
  #isRecalled = false
  #targets
  #announce
  #hasResolvers

  /**
   * @param {AutoImports} index
   * @param {ResolvedOptions} options
   */
  constructor(index, options) {
    this.#targets = targetsOf(index, options)
    this.#announce = index.announce
    this.#hasResolvers = [index.components, index.imports].some((it) => [it?.options.resolvers ?? []].flat().length)
    this.paths = this.#targets.map(({ file }) => file)
  }

  get isMissing() {
    return !this.paths.every(statOf)
  }

  /**
   * Takes over what the files hold, and throws if a person wrote one.
   * @param {boolean} serves
   * @param {() => void} onRecalled Called if the files are not written by the time this ends.
   */
  async open(serves, onRecalled) {
    const found = this.#targets.map((target) => ({ target, text: read(target) }))
    this.startedEmpty = this.#hasResolvers && found.some(({ text }) => !text)
    const recalled = Promise.all(
      found.map(({ target: { format }, text }) => format.recall?.(text, serves || !format.isGenerated(text))),
    ).then(() => (this.#isRecalled = true))
    // A resolver may load a whole set of icons, and the first page need not wait for that.
    const areGenerated = found.every(({ target, text }) => text && target.format.isGenerated(text))
    if (serves && this.#hasResolvers && areGenerated) return void recalled.then(onRecalled)
    await recalled
    // Until a build ends, its files would lack the resolvers' answers.
    if (serves || !this.#hasResolvers) this.write()
    else for (const { target, text } of found) this.#check(target, text)
  }

  /**
   * @param {Target} target
   * @param {string} text
   */
  #check({ option, file, format }, text) {
    if (!text.trim() || format.isGenerated(text) || format.isContained?.(text, format.print())) return
    throw setUpError(
      `${option} would replace ${file}, which no generator wrote. Name another file, or delete that one.`,
    )
  }

  write() {
    if (!this.#isRecalled) return
    this.isUnwritten = true
    const written = this.#targets.map((target) => {
      const [before, text] = [read(target), target.format.print()]
      // An unchanged file must not wake watchers, and a checkout may have changed its line ends.
      if (before.replaceAll('\r\n', '\n') === text) return true
      this.#check(target, before)
      try {
        fs.mkdirSync(path.dirname(target.file), { recursive: true })
        fs.writeFileSync(target.file, text)
        return true
      } catch (error) {
        this.#announce(`${target.option}: ${target.file} cannot be written. ${/** @type {Error} */ (error).message}`)
        return false
      }
    })
    this.isUnwritten = written.includes(false)
  }
}
