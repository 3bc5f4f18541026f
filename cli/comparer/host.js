// Runs one plugin over a component and its blocks, without following the component's other imports.
import fs from 'node:fs'
import path from 'node:path'

/** @import { Plugin, ResolvedConfig, ViteDevServer } from 'vite' */
/** @import { Mode } from './index.js' */
/** @import { Tools } from './tools.js' */

/**
 * @typedef {object} Setting
 * @property {Tools} tools
 * @property {string} root
 * @property {Mode} mode
 * @property {Map<string, string | undefined>} preprocessed The CSS of Sass blocks and the like, shared by both sides.
 */
/**
 * @typedef {object} Output
 * @property {Map<string, string>} modules Code by request. The component's own module is `main`.
 * @property {{ message: string, line?: number }} [error]
 * @property {boolean} isTypeScript
 * @property {number} skippedStyles
 * @property {number} milliseconds
 */

const BLOCK_IMPORT = /^import [^"\n]*("(?:[^"\\\n]|\\.)*\?vue&type=[^"\n]*")/gm

export class Host {
  /**
   * @param {Plugin} plugin
   * @param {Setting} setting
   */
  static async start(plugin, setting) {
    const { vite } = setting.tools
    /** @type {import('vite').InlineConfig} */
    const inline = {
      root: setting.root,
      configFile: false,
      envDir: false,
      logLevel: 'silent',
      plugins: [plugin],
      css: { postcss: {} },
      optimizeDeps: { noDiscovery: true },
      server: { middlewareMode: true, ws: false, watch: null, fs: { strict: false } },
    }
    const server = setting.mode.startsWith('dev') ? await vite.createServer(inline) : undefined
    const config = server?.config ?? (await vite.resolveConfig(inline, 'build', 'production', 'production'))
    const host = new Host(plugin, setting, config, server)
    await host.#call('buildStart', {})
    return host
  }

  #milliseconds = 0

  /**
   * @param {Plugin} plugin
   * @param {Setting} setting
   * @param {ResolvedConfig} config
   * @param {ViteDevServer} [server]
   */
  constructor(plugin, setting, config, server) {
    this.plugin = plugin
    this.setting = setting
    this.config = config
    this.server = server
    this.target = { ssr: setting.mode.endsWith('ssr') }
    this.context = {
      environment: server?.environments[this.target.ssr ? 'ssr' : 'client'] ?? { config },
      meta: { watchMode: !!server },
      addWatchFile() {},
      info() {},
      warn() {},
      /** @param {string | object} error */
      error(error) {
        throw typeof error === 'string' ? new Error(error) : error
      },
      /** @type {(id: string, importer: string) => Promise<{ id: string }>} */
      resolve: async (id, importer) => ({ id: resolveFrom(importer, id) }),
    }
  }

  close() {
    return this.server?.close()
  }

  /**
   * @param {string} file
   * @returns {Promise<Output>}
   */
  async compile(file) {
    /** @type {Output} */
    const output = { modules: new Map(), isTypeScript: false, skippedStyles: 0, milliseconds: 0 }
    const id = this.setting.tools.vite.normalizePath(file)
    this.#milliseconds = 0
    try {
      const main = await this.#call('transform', fs.readFileSync(file, 'utf8'), id, this.target)
      output.modules.set('main', main.code)
      output.isTypeScript = main.meta?.vite?.lang === 'ts'
      for (const [, literal] of main.code.matchAll(BLOCK_IMPORT)) await this.#block(JSON.parse(literal), id, output)
    } catch (thrown) {
      const { message, loc } = /** @type {{ message: string, loc?: { line?: number } }} */ (thrown)
      output.error = { message, line: loc?.line }
    }
    return { ...output, milliseconds: this.#milliseconds }
  }

  /**
   * @param {string} request
   * @param {string} importer
   * @param {Output} output
   */
  async #block(request, importer, output) {
    const id = resolveFrom(importer, request)
    const [file, query] = id.split('?')
    // A `src` behind an alias cannot be found from here. Its request is still compared.
    if (!fs.existsSync(file)) return
    const { vite, removeTypes } = this.setting.tools
    const loaded = await this.#call('load', id, this.target)
    let code = loaded?.code ?? loaded ?? fs.readFileSync(file, 'utf8')
    if (vite.isCSSRequest(id)) code = await this.#preprocess(code, id)
    if (code === undefined) return void output.skippedStyles++
    code = (await this.#call('transform', code, id, this.target))?.code ?? code
    const lang = /** @type {'ts' | 'tsx' | undefined} */ (/lang\.(tsx?)$/.exec(query)?.[1])
    output.modules.set(request, lang ? await this.#timed(() => removeTypes(code, file, lang)) : code)
  }

  /**
   * @param {string} code
   * @param {string} id
   */
  async #preprocess(code, id) {
    if (id.endsWith('.css')) return code
    const { tools, preprocessed } = this.setting
    const key = `${id}\0${code.trim()}`
    if (!preprocessed.has(key)) {
      const result = await tools.vite.preprocessCSS(code, id, this.config).catch(() => undefined)
      preprocessed.set(key, result?.code)
    }
    return preprocessed.get(key)
  }

  /**
   * @param {'buildStart' | 'load' | 'transform'} name
   * @param {unknown[]} parameters
   */
  #call(name, ...parameters) {
    const hook = /** @type {Function | { handler: Function }} */ (this.plugin[name])
    return this.#timed(() => ('handler' in hook ? hook.handler : hook).apply(this.context, parameters))
  }

  /**
   * @template T
   * @param {() => T} work
   */
  async #timed(work) {
    // Processor time, since on a busy machine a hand-over to another thread is mostly waiting.
    const start = process.cpuUsage()
    try {
      return await work()
    } finally {
      const { user, system } = process.cpuUsage(start)
      this.#milliseconds += (user + system) / 1000
    }
  }
}

/**
 * @param {string} importer
 * @param {string} request
 */
function resolveFrom(importer, request) {
  return request.startsWith('.') ? path.posix.join(path.posix.dirname(importer), request) : request
}
