// Rollup and Rolldown, as the core sees them.
import fs from 'node:fs'

/** @import { Host, Log, Settings } from '../core/host.js' */
/** @typedef {import('vite').Rollup.PluginContext} Context */

/** @type {Settings} */
const SETTINGS = {
  serves: false,
  hot: false,
  repeats: true,
  // Only the output options say whether maps are wanted, and those come too late.
  sourceMap: true,
  styleSourceMap: true,
  importsAbsoluteUrls: false,
  preprocessesStyles: false,
  definesFlags: false,
}
const WATCH_SETTINGS = { ...SETTINGS, watchesMissingFiles: true }

/**
 * Bundlers name the plugin, whose name is the official one's.
 * @param {string} message
 */
export const signed = (message) => (message.startsWith('Vuelo: ') ? message : `Vuelo: ${message}`)

/** @implements {Host} */
export class RollupHost {
  /**
   * @param {Context} context
   * @param {Settings} settings
   */
  constructor(context, settings) {
    this.context = context
    this.settings = settings
  }

  /** @param {Log} log */
  warn(log) {
    this.context.warn({ ...log, message: signed(log.message) })
  }

  /**
   * @param {Log} log
   * @returns {never}
   */
  error(log) {
    return this.context.error(log)
  }

  /** @param {string} message */
  announce(message) {
    this.context.warn(signed(message))
  }

  /**
   * @param {string} specifier
   * @param {string} importer
   */
  async resolve(specifier, importer) {
    return (await this.context.resolve(specifier, importer))?.id
  }

  /** @param {string} file */
  watch(file) {
    if (this.context.meta.watchMode) this.context.addWatchFile(file)
  }

  /** @param {string} file */
  async read(file) {
    return fs.readFileSync(file, 'utf8')
  }
}

/** One plugin object may be in several builds at once, so what belongs to one is kept in its modules' `meta`. */
export class PlainRollupHost extends RollupHost {
  /** @param {Context} context */
  constructor(context) {
    super(context, context.meta.watchMode ? WATCH_SETTINGS : SETTINGS)
  }

  /** @param {string} filename */
  sourceOf(filename) {
    return this.context.getModuleInfo(filename)?.meta.vuelo?.source
  }
}
