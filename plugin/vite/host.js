// Vite, as the core sees it.
import path from 'node:path'
import { viteAliases } from '../core/aliases.js'
import { RollupHost, signed } from '../rollup/host.js'
import { loadVite } from './running.js'
import { removeTypes, typeScriptOptions } from './typescript.js'

/** @import { ResolvedConfig, ViteDevServer } from 'vite' */
/** @import { ResolvedOptions } from '../../index.js' */
/** @import { Host, Log, Module, Settings } from '../core/host.js' */
/** @import { Context } from '../rollup/host.js' */

/**
 * @param {ResolvedOptions} options
 * @param {ResolvedConfig} config
 * @param {Context['environment']} [environment]
 * @returns {Settings}
 */
export function viteSettings({ cssDevSourcemap, devServer, sourceMap }, config, environment) {
  const own = environment?.config
  if (own?.command) sourceMap = own.command !== 'build' || !!own.build.sourcemap
  return {
    serves: !!devServer,
    hot: !!devServer && devServer.config.server.hmr !== false,
    repeats: config.command !== 'build' || !!config.build.watch,
    watchesBlocks: !!devServer && own?.isBundled,
    // An unbundled dev server hears of every new file, and looks at the types again by itself.
    watchesMissingFiles: devServer ? own?.isBundled : !!config.build.watch,
    sourceMap,
    styleSourceMap: devServer ? cssDevSourcemap : sourceMap,
    rootUrl: devServer && { origin: devServer.config.server.origin ?? '', base: devServer.config.base },
    importsAbsoluteUrls: true,
    preprocessesStyles: true,
    definesFlags: true,
    packageCache: devServer && config.cacheDir,
    typescript: typeScriptOptions(config, !devServer),
    aliases: aliasesOf(config),
  }
}

/** @type {WeakMap<ResolvedConfig, Settings['aliases']>} */
const aliases = new WeakMap()

/** @param {ResolvedConfig} config */
function aliasesOf(config) {
  if (!aliases.has(config)) aliases.set(config, viteAliases(config.resolve?.alias ?? [], config.root))
  return aliases.get(config)
}

/** @type {WeakMap<object, Settings>} */
const ofBuilds = new WeakMap()

/**
 * A build's environment cannot change them once it has started, and reading it goes through a proxy.
 * @type {typeof viteSettings}
 */
function currentSettings(options, config, environment) {
  if (options.devServer || !environment) return viteSettings(options, config, environment)
  let settings = ofBuilds.get(environment)
  if (!settings) ofBuilds.set(environment, (settings = viteSettings(options, config, environment)))
  return settings
}

/**
 * For a compile that is only compared with another.
 * @param {Settings} settings
 * @returns {Host}
 */
export function quietHost(settings) {
  const ignore = () => {}
  /** @type {(reason: unknown) => never} */
  const fail = (reason) => {
    throw reason
  }
  return { settings, warn: ignore, announce: ignore, watch: ignore, error: fail, resolve: fail, read: fail }
}

/**
 * For an error that belongs to no request.
 * @param {ViteDevServer} server
 * @param {Error} error
 */
export function showError({ config, ws }, { message }) {
  config.logger.error(message)
  ws.send({ type: 'error', err: { message, stack: '', plugin: 'vue' } })
}

/** @type {WeakMap<ViteDevServer, Set<string>>} */
const watchedBy = new WeakMap()

export class ViteHost extends RollupHost {
  #config
  #server

  /**
   * @param {Context} context
   * @param {ResolvedOptions} options
   * @param {ResolvedConfig} config
   */
  constructor(context, options, config) {
    super(context, currentSettings(options, config, context.environment))
    this.#config = config
    this.#server = options.devServer
  }

  /** @param {Log} log */
  warn(log) {
    // A build prints only the message of a warning.
    const place = log.loc && !this.#server ? `${log.loc.file}:${log.loc.line}:${log.loc.column}: ` : ''
    super.warn({ ...log, message: place + log.message })
  }

  /** @param {string} message */
  announce(message) {
    // Frameworks hide lines of a lower level.
    this.#config.logger.warn(signed(message))
  }

  /**
   * On an unbundled dev server `addWatchFile` would make the file an import, so `HotUpdates` follows it instead.
   * @param {string} file
   */
  watch(file) {
    const server = this.#server
    if (!server) return super.watch(file)
    if (this.context.environment?.config.isBundled) return this.context.addWatchFile(file)
    const watched = watchedBy.get(server) ?? new Set()
    if (file.startsWith(`${server.config.root}/`) || file.includes('/node_modules/') || watched.has(file)) return
    watchedBy.set(server, watched.add(file))
    server.watcher.add(file)
  }

  /**
   * @param {string} filename
   * @param {Module} module
   */
  removeTypes(filename, { code, map }) {
    return removeTypes({ config: this.#config, server: this.#server }, { filename, code, map })
  }

  /**
   * Anyone who can reach a dev server chooses the file name, so `server.fs` has to allow it.
   * @param {string} file
   */
  async read(file) {
    if (this.#server && !(path.isAbsolute(file) && (await this.#mayServe(this.#server, file)))) {
      throw Object.assign(new Error(`Denied ID ${file}`), { code: 'ERR_DENIED_ID', id: file })
    }
    return super.read(file)
  }

  /**
   * @param {ViteDevServer} server
   * @param {string} file
   */
  async #mayServe(server, file) {
    const { isFileLoadingAllowed, isFileServingAllowed, normalizePath } = await loadVite(this.#config)
    const config = (this.context.environment ?? server.environments?.client)?.config
    if (config) return isFileLoadingAllowed(config, normalizePath(file))
    // Vite 5 takes a URL, and so would judge only what comes before a `#`.
    return !file.includes('#') && isFileServingAllowed(normalizePath(file), server)
  }
}
