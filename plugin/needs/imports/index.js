// Auto-imports. The compiler says which names a module leaves open, and this imports those that the options know.
import fs from 'node:fs'
import path from 'node:path'
import { report } from '../../core/diagnostics.js'
import { parseVueRequest, SCRIPT } from '../../core/request.js'
import { Components } from './components.js'
import { isDependency } from './exports.js'
import { Imports } from './imports.js'
import { scanModule, withImports } from './scripts.js'

/** @import { Import, Imports as Found, ImportsNeed } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Project } from '../../core/project.js' */
/** @typedef {(component: { source: string }, filename: string) => boolean} IsAffected */

/**
 * Each name that `resolve` knows, with its import.
 * @param {string[]} names
 * @param {(name: string) => Import | undefined | Promise<Import | undefined>} resolve
 */
async function known(names, resolve) {
  const found = await Promise.all(names.map(resolve))
  return names.flatMap((name, index) => (found[index] ? [/** @type {[string, Import]} */ ([name, found[index]])] : []))
}

export class AutoImports {
  /**
   * The free names of each file, whether or not they mean anything yet. Kept on a dev server only.
   * @type {Map<string, Set<string>>}
   */
  #uses = new Map()
  /** @type {Promise<unknown>} */
  #scanning = Promise.resolve()
  #scanFailed = false
  #project
  #host
  #components
  #imports

  /**
   * @param {Project} project
   * @param {Host} host
   */
  constructor(project, host) {
    const { components, imports, root } = project.options
    const onFound = () => {
      if (!host.settings.serves) return
      for (const { declarations } of this.#parts) declarations?.writeSoon(({ message }) => host.announce(message))
    }
    this.#project = project
    this.#host = host
    this.#components = components ? new Components(components, root, onFound) : undefined
    this.#imports = imports ? new Imports(imports, root, onFound) : undefined
  }

  get #parts() {
    return [this.#components ?? [], this.#imports ?? []].flat()
  }

  /**
   * @param {Host} host
   * @returns {Promise<boolean>} Whether files that did not change may compile differently from last time.
   */
  async start(host) {
    this.#host = host
    for (const { folder } of this.#parts.flatMap(({ sources }) => sources.places)) {
      if (host.settings.serves || fs.existsSync(folder)) host.watch(folder)
    }
    const changed = [this.#scanComponents(), (await this.#scanImports()).length > 0]
    const { components, imports } = this.#project.options
    if (host.settings.serves) await Promise.all(this.#parts.map((part) => part.recall()))
    // Until a build ends, its declarations would lack the resolvers' answers.
    if (host.settings.serves || !(components?.resolvers || imports?.resolvers)) this.writeDeclarations()
    return changed.includes(true)
  }

  writeDeclarations() {
    for (const { declarations } of this.#parts) declarations?.write()
  }

  #scanComponents() {
    this.#components?.scan()
    return this.#project.setComponents(this.#components?.index)
  }

  /** Scans take turns, so that the last to start is the last to end. */
  #scanImports() {
    const scan = this.#scanning.then(async () => {
      const changed = (await this.#imports?.scan(this.#host)) ?? []
      for (const file of this.#imports?.filesRead ?? []) this.#host.watch(file)
      return changed
    })
    this.#scanning = scan.catch(() => {})
    return scan
  }

  /**
   * For a dev server. Throws where two files now claim one name.
   * @param {string} file
   * @param {'create' | 'update' | 'delete'} event
   * @returns {Promise<{ files: string[], includes: IsAffected } | undefined>} The files that use a changed export, and
   *   a test for the components that must compile again.
   */
  async fileChanged(file, event) {
    if (event === 'delete') this.#uses.delete(file)
    const tag = event !== 'update' && this.#components?.sources.has(file) ? this.#components.nameOf(file) : undefined
    const mayExport = this.#imports?.sources.has(file) || this.#imports?.filesRead.includes(file)
    if (!tag && !mayExport) return
    // Only an update takes the error's overlay away.
    const mendsError = this.#scanFailed && mayExport
    this.#scanFailed = true
    if (tag) this.#scanComponents()
    const changed = mayExport ? await this.#scanImports() : []
    this.#scanFailed = false
    this.writeDeclarations()
    const users = [...this.#uses].filter(([, names]) => mendsError || changed.some((name) => names.has(name)))
    const files = users.map(([user]) => user)
    /** @param {string} source A template in a `src` file may hold the tag too. */
    const mayHoldTag = (source) =>
      !!tag &&
      (source.replaceAll('-', '').toLowerCase().includes(tag.toLowerCase()) || /<template[^>]*\ssrc/.test(source))
    return { files, includes: ({ source }, filename) => files.includes(filename) || mayHoldTag(source) }
  }

  /**
   * @param {string} file
   * @param {string[]} names
   */
  #noteUses(file, names) {
    if (!this.#host.settings.serves) return
    // A component's blocks are compiled one by one.
    this.#uses.set(file, new Set([...(this.#uses.get(file) ?? []), ...names]))
  }

  /** The kinds of names that a compile has to ask for, if any. The components' files alone it imports by itself. */
  get kinds() {
    const kinds = { tags: false, directives: false, ...this.#components?.resolves, variables: !!this.#imports }
    return Object.values(kinds).includes(true) ? kinds : undefined
  }

  /**
   * @param {ImportsNeed} open
   * @param {string} filename
   * @returns {Promise<Found>}
   */
  async answer(open, filename) {
    const [components, imports] = [this.#components, this.#imports]
    this.#noteUses(filename, [...open.script, ...open.template])
    const inTemplate = this.#project.options.imports?.vueTemplate === false ? [] : open.template
    const [tags, directives, template, script] = await Promise.all([
      known(open.tags, (tag) => components?.resolveTag(tag)),
      known(open.directives, (name) => components?.resolveDirective(name)),
      known(inTemplate, (name) => imports?.resolve(name)),
      known(open.script, (name) => imports?.resolve(name)),
    ])
    return { tags, directives, template, script }
  }

  /**
   * One of the project's own scripts, with the imports that it lacks.
   * @param {Host} host
   * @param {string} id
   * @param {string} code
   */
  async completeScript(host, id, code) {
    const { filename, query } = parseVueRequest(id)
    const extension = this.#imports && SCRIPT.exec(id)?.[0].replace('?', '')
    const isCompiled = query.type === 'script' && !query.src
    const isOwn =
      path.isAbsolute(filename) && !isDependency(filename) && !filename.startsWith(`${host.settings.packageCache}/`)
    if (!extension || isCompiled || !isOwn || query.raw || query.url) return
    const { free, errors } = scanModule(code, extension)
    // A later plugin may know this syntax, and if none does, the bundler reports it.
    const warnings = errors.map((error) => ({ ...error, message: `Nothing is auto-imported here. ${error.message}` }))
    report(host, filename, { errors: [], warnings })
    this.#noteUses(filename, free)
    const found = await known(free, (name) => this.#imports?.resolve(name))
    if (!found.length) return
    return { code: withImports(code, found), map: null }
  }
}
