// Gives Vite's scan for dependencies the imports that it would not see, so that it bundles all of them at once.
import { AsyncLocalStorage } from 'node:async_hooks'
import fs from 'node:fs'
import path from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { escapePath, glob } from 'tinyglobby'
import { SCRIPT_FILE } from '../needs/imports/files.js'
import { foreseeImports } from '../needs/imports/open-names.js'
import { quietHost, viteSettings } from './host.js'
import { leadsIn, specifiersIn } from './scan-leads.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { Requests } from '../rollup/requests.js' */

/** @param {string} html */
const inlineScriptsOf = (html) =>
  [...html.matchAll(/<script[^>]*\btype=["']?module[^>]*>([^]*?)<\/script>/g)].map((it) => it[1]).join('\n;')

/**
 * Tells the scan's pass through the plugins from a browser's request for the same file.
 * @type {AsyncLocalStorage<{ filename: string, source: string }>}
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
   * Whether the file is a component that Vite's scan does not enter, as one in Markdown is.
   * @param {string} filename
   */
  isForeign(filename) {
    return !/\.(?:vue|html)$/.test(filename) && this.#requests.isComponent(filename)
  }

  /**
   * The text that the compiler will get.
   * @param {string} filename
   */
  async sourceOf(filename) {
    const text = fs.readFileSync(filename, 'utf8')
    if (!this.isForeign(filename)) return text
    const wanted = { filename, source: '' }
    readers++
    await reading.run(wanted, () => this.#container.transform(text, filename)).catch(() => {})
    // Until then it slows every promise in the process.
    if (!--readers) reading.disable()
    return wanted.source
  }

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
   * @param {string} filename
   * @param {string} source
   */
  #scriptsOf(filename, source) {
    const { script, scriptSetup } = this.#requests.project.split(this.#host.settings, { filename, source, ssr: false })
    return [script, scriptSetup].map((it) => (it?.attrs.src ? `import '${it.attrs.src}'` : it?.content)).join('\n')
  }

  /**
   * The statements that make the scan follow what it would not see in a file.
   * @param {string} filename
   */
  async importsOf(filename) {
    const [text, isForeign] = [await this.sourceOf(filename), this.isForeign(filename)]
    const isPage = filename.endsWith('.html')
    const [name, source] = isPage ? [`${filename}?inline.js`, inlineScriptsOf(text)] : [filename, text]
    const code = isForeign ? this.#scriptsOf(filename, source) : source
    const unseen = await Promise.all([
      this.autoImportsOf(name, source),
      leadsIn(code, filename, { resolve: (specifier) => this.resolve(specifier, filename), load: this.#load }),
      isForeign ? specifiersIn(code) : [],
    ])
    let statements = ''
    for (const module of new Set(unseen.flat())) {
      const isKnown = this.#resolved.has(module) && !module.startsWith('.')
      if (!isKnown) this.#resolved.set(module, this.resolve(module, filename))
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
  for (const file of await glob('**', { cwd: root, ignore, absolute: true })) {
    if (!SCRIPT_FILE.test(file) && !requests.isComponent(file)) continue
    // Requests are served in between.
    await setImmediate()
    await scan.autoImportsOf(file, await scan.sourceOf(file))
  }
}
