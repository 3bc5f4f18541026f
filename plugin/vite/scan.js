// Gives Vite's scan for dependencies the imports that only Vuelo knows of, so that it bundles all of them at once.
import fs from 'node:fs'
import path from 'node:path'
import { foreseeImports } from '../needs/imports/open-names.js'
import { quietHost, viteSettings } from './host.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { Requests } from '../rollup/requests.js' */

export class Scan {
  /** @type {Map<string, Promise<string | undefined>>} */
  #resolved = new Map()
  #requests
  #container
  #host

  /**
   * @param {Requests} requests
   * @param {ViteDevServer} server
   */
  constructor(requests, server) {
    this.#requests = requests
    this.#container = server.environments?.client.pluginContainer ?? server.pluginContainer
    const settings = viteSettings(requests.project.options, server.config)
    this.#host = { ...quietHost(settings), resolve: this.#resolve }
  }

  /**
   * Without `scan`, Vite would take a package for one that its scan has missed.
   * @type {(specifier: string, importer: string) => Promise<string | undefined>}
   */
  #resolve = (specifier, importer) =>
    this.#container.resolveId(specifier, importer, /** @type {object} */ ({ scan: true })).then(
      (found) => found?.id,
      () => undefined,
    )

  /**
   * The statements that make the scan follow a file's auto-imports.
   * @param {string} filename
   */
  async importsOf(filename) {
    const isComponent = this.#requests.isComponent(filename)
    const source = fs.readFileSync(filename, 'utf8')
    const found = await foreseeImports(this.#host, this.#requests.project, { filename, source, isComponent })
    const imports = found ? [...found.tags, ...found.directives, ...found.script, ...found.template] : []
    // A template needs Vue, though the script may not import it.
    const modules = new Set(isComponent ? ['vue'] : [])
    for (const [, { from, sideEffects = [] }] of imports) for (const it of [from, ...sideEffects]) modules.add(it)
    let statements = ''
    for (const module of modules) {
      if (!this.#resolved.has(module)) this.#resolved.set(module, this.#resolve(module, filename))
      // One that is not installed would fail the whole scan, where it should fail one page.
      const id = await this.#resolved.get(module)
      // The scan takes a specifier that resolves to itself for a virtual module, and does not follow it.
      const specifier =
        id === module && path.isAbsolute(id) ? `./${path.posix.relative(path.posix.dirname(filename), id)}` : module
      if (id) statements += `\nimport ${JSON.stringify(specifier)};`
    }
    return statements
  }
}
