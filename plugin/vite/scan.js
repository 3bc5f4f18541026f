// Gives Vite's scan for dependencies the imports that it would not see, so that it bundles all of them at once.
import { AsyncLocalStorage } from 'node:async_hooks'
import fs from 'node:fs'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { escapePath, glob } from 'tinyglobby'
import { parseVueRequest } from '../core/request.js'
import { SCRIPT_FILE } from '../needs/imports/files.js'
import { foreseeImports, scriptsOf } from '../needs/imports/open-names.js'
import { quietHost, viteSettings } from './host.js'
import { leadsOf } from './scan-leads.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { Source } from '../needs/imports/open-names.js' */
/** @import { Requests } from '../rollup/requests.js' */

/** @param {string} html */
const inlineScriptsOf = (html) =>
  [...html.replace(/<!--[^]*?-->/g, '').matchAll(/<script[^>]*\btype=["']?module[^>]*>([^]*?)<\/script>/g)]
    .map((it) => it[1])
    .join('\n;')

/**
 * Tells the scan's pass through the plugins from a browser's request for the same file.
 * @type {AsyncLocalStorage<Source>}
 */
const reading = new AsyncLocalStorage()
let readers = 0

/** @type {NonNullable<Requests['onComponent']>} */
function endReading(filename, source) {
  const wanted = reading.getStore()
  if (wanted?.filename !== filename) return
  wanted.source = source
  // The plugins that follow would take the module for served, and its packages for ones that the scan has missed.
  throw new Error('The scan has the text of this component.')
}

export class Scan {
  /**
   * The packages that some file has found. Vite asks no second time either.
   * @type {Set<string>}
   */
  #found = new Set()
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
    this.#host = { ...quietHost(settings), resolve: this.resolve }
    requests.onComponent = endReading
  }

  /**
   * Without `scan`, Vite would take a package for one that its scan has missed.
   * @type {(specifier: string, importer: string) => Promise<string | undefined>}
   */
  resolve = (specifier, importer) =>
    this.#container.resolveId(specifier, importer, /** @type {object} */ ({ scan: true })).then(
      (found) => found?.id,
      () => undefined,
    )

  /** @param {string} id */
  #load = (id) =>
    this.#container.load(id).then(
      (loaded) => (typeof loaded === 'string' ? loaded : loaded?.code),
      () => undefined,
    )

  /**
   * @param {string} specifier A package's, or an alias.
   * @param {string} importer
   */
  async isMissing(specifier, importer) {
    if (this.#found.has(specifier)) return false
    const id = await this.resolve(specifier, importer)
    // An alias gives a path whether or not a file is there.
    if (!id || (path.isAbsolute(id) && !fs.existsSync(parseVueRequest(id).filename))) return true
    this.#found.add(specifier)
    return false
  }

  /** @param {string} filename */
  reads(filename) {
    return SCRIPT_FILE.test(filename) || filename.endsWith('.html') || this.#requests.isComponent(filename)
  }

  /**
   * Whether the file is a component that Vite's scan does not enter, as one in Markdown is.
   * @param {string} filename
   */
  isForeign(filename) {
    return !/\.(?:vue|html)$/.test(filename) && this.#requests.isComponent(filename)
  }

  /**
   * The text that the compiler will get.
   * @param {string} filename
   * @returns {Promise<Source>}
   */
  async #sourceOf(filename) {
    const text = fs.readFileSync(filename, 'utf8')
    if (filename.endsWith('.html')) {
      return { filename: `${filename}?inline.js`, source: inlineScriptsOf(text), isComponent: false }
    }
    if (!this.isForeign(filename)) return { filename, source: text, isComponent: this.#requests.isComponent(filename) }
    const wanted = { filename, source: '', isComponent: true }
    readers++
    await reading.run(wanted, () => this.#container.transform(text, filename)).catch(() => {})
    // Until then it slows every promise in the process.
    if (!--readers) reading.disable()
    return wanted
  }

  /**
   * Looks a file's names up, which is how the declarations learn of them.
   * @param {string} filename
   */
  async foresee(filename) {
    await foreseeImports(this.#host, this.#requests.project, await this.#sourceOf(filename))
  }

  /**
   * @param {string} filename
   * @returns {Promise<{ imports: string, standsIn: boolean }>} The statements that make the scan follow what it would not
   *   see in the file. Where it could not parse the file, and would give up on all others too, they stand in for it.
   */
  async read(filename) {
    const { project } = this.#requests
    const file = await this.#sourceOf(filename)
    const scripts = scriptsOf(this.#host, project, file)
    const found = await foreseeImports(this.#host, project, file, scripts)
    // A page's scripts are joined here, and may clash only for that.
    const isBroken = !filename.endsWith('.html') && scripts.some(({ errors }) => errors.length)
    const standsIn = isBroken || this.isForeign(filename)
    const folder = path.posix.dirname(filename)
    const resolve = (/** @type {string} */ specifier) => this.resolve(specifier, filename)
    const place = { root: project.options.root, folder, resolve, load: this.#load }
    const autoImports = found ? [...found.tags, ...found.directives, ...found.script, ...found.template] : []
    const modules = [
      // A template needs Vue, though the script may not import it.
      file.isComponent ? 'vue' : [],
      ...autoImports.map(([, { from, sideEffects = [] }]) => [from, ...sideEffects]),
      ...scripts.map(({ requests }) => (standsIn ? requests.specifiers : [])),
      ...(await Promise.all(scripts.map(({ requests }) => leadsOf(requests, place)))),
    ]
    const specifiers = [...new Set(modules.flat())].flatMap((module) => {
      if (!path.isAbsolute(module) || !fs.existsSync(module)) return module
      // The scan takes a specifier that resolves to itself for a virtual module, and does not follow it.
      return this.reads(module) ? `./${path.posix.relative(folder, module)}` : []
    })
    return { imports: specifiers.map((it) => `\nimport ${JSON.stringify(it)};`).join(''), standsIn }
  }
}

/**
 * Completes declarations that start empty. Vite does not scan with a warm cache, nor what no entry reaches.
 * @param {Requests} requests
 * @param {ViteDevServer} server
 */
export async function askForAllNames(requests, server) {
  const [{ root, build }, { watcher }] = [server.config, server]
  const ignore = ['**/node_modules', '**/*.d.ts', escapePath(path.relative(root, path.resolve(root, build.outDir)))]
  const scan = new Scan(requests, server)
  for (const file of await glob('**', { cwd: root, ignore, absolute: true })) {
    if (!scan.reads(file)) continue
    // Requests are served in between.
    await setImmediate()
    if (Object(watcher).closed) return
    await scan.foresee(file)
  }
}
