// Gives Vite's scan for dependencies the imports that only Vuelo knows of, so that it bundles all of them at once.
import fs from 'node:fs'
import path from 'node:path'
import { escapePath, glob } from 'tinyglobby'
import { foreseeImports } from '../needs/imports/open-names.js'
import { quietHost, viteSettings } from './host.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { Requests } from '../rollup/requests.js' */

/** As in `vue-router/auto-routes`, `~pages` and `virtual:generated-layouts`. */
const ROUTES = /(?:^|['"])(?![.@]\/|\.\.)[\w~@:/-]*(?:routes|pages|layouts)/

/** @param {string} code */
const specifiersIn = (code) =>
  [...code.matchAll(/\b(?:from|import\s*\()\s*(?:\/\*.*?\*\/\s*)?(['"])(.+?)\1/g)].map((it) => it[2])

/** @param {string} html */
const inlineScriptsOf = (html) =>
  [...html.matchAll(/<script[^>]*\btype=["']?module[^>]*>([^]*?)<\/script>/g)].map((it) => it[1]).join('\n;')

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
   * The modules that a file will import, and that its text does not show.
   * @param {string} filename
   * @param {string} source
   */
  async autoImportsOf(filename, source) {
    const isComponent = this.#requests.isComponent(filename)
    const found = await foreseeImports(this.#host, this.#requests.project, { filename, source, isComponent })
    const imports = found ? [...found.tags, ...found.directives, ...found.script, ...found.template] : []
    // A template needs Vue, though the script may not import it.
    return [isComponent ? 'vue' : [], ...imports.map(([, { from, sideEffects = [] }]) => [from, ...sideEffects])].flat()
  }

  /**
   * The pages behind a plugin's list of routes. Vite's scan enters no virtual module.
   * @param {string} filename
   * @param {string} source
   */
  async #routesOf(filename, source) {
    const lists = specifiersIn(ROUTES.test(source) ? source : '').filter((specifier) => ROUTES.test(specifier))
    const pages = lists.map(async (specifier) => {
      const id = await this.#resolve(specifier, filename)
      const loaded = id && !fs.existsSync(id) && (await this.#container.load(id).catch(() => undefined))
      return loaded ? specifiersIn(typeof loaded === 'string' ? loaded : loaded.code) : []
    })
    return (await Promise.all(pages)).flat()
  }

  /**
   * The statements that make the scan follow what it would not see in a file.
   * @param {string} filename
   */
  async importsOf(filename) {
    const text = fs.readFileSync(filename, 'utf8')
    const [name, source] = filename.endsWith('.html')
      ? [`${filename}?inline.js`, inlineScriptsOf(text)]
      : [filename, text]
    const unseen = await Promise.all([this.autoImportsOf(name, source), this.#routesOf(filename, source)])
    let statements = ''
    for (const module of new Set(unseen.flat())) {
      const isKnown = this.#resolved.has(module) && !module.startsWith('.')
      if (!isKnown) this.#resolved.set(module, this.#resolve(module, filename))
      const id = await this.#resolved.get(module)
      // One that is not installed would fail the whole scan, where it should fail one page.
      if (!id) continue
      // The scan takes a specifier that resolves to itself for a virtual module, and does not follow it.
      const isOwnId = id === module && path.isAbsolute(id)
      statements += `\nimport ${JSON.stringify(isOwnId ? `./${path.posix.relative(path.dirname(filename), id)}` : module)};`
    }
    return statements
  }
}

/**
 * With a warm cache Vite does not scan, so declarations that start empty would fill only as pages load.
 * @param {Requests} requests
 * @param {ViteDevServer} server
 */
export async function askForAllNames(requests, server) {
  const { root, build } = server.config
  const ignore = ['**/node_modules', '**/*.d.ts', escapePath(path.relative(root, path.resolve(root, build.outDir)))]
  const scan = new Scan(requests, server)
  for (const file of await glob('**/*.{vue,js,jsx,ts,tsx}', { cwd: root, ignore, absolute: true })) {
    await scan.autoImportsOf(file, await fs.promises.readFile(file, 'utf8'))
  }
}
