// webpack and Rspack, as the core sees them.
import fs from 'node:fs/promises'
import path from 'node:path'

/** @import { LoaderContext } from 'webpack' */
/** @import { Host, Log, Settings } from '../core/host.js' */
/** @typedef {LoaderContext<import('./options.js').LoaderOptions>} Context */

/** @param {Context} context */
export const isProduction = ({ mode }) => mode === 'production' || process.env.NODE_ENV === 'production'

/** @param {Log} log */
function toError({ message, id, loc, frame }) {
  const place = loc ? `${loc.file}:${loc.line}:${loc.column}` : id
  const error = new Error([place ? `${place}: ${message}` : message, frame].filter(Boolean).join('\n\n'))
  // The bundler prints the stack, and the loader's own frames would bury the user's mistake.
  return Object.assign(error, { stack: error.message, hideStack: true })
}

/** @implements {Host} */
export class LoaderHost {
  /**
   * @param {Context} context
   * @param {Settings['typescript']} [typescript]
   * @param {Settings['aliases']} [aliases]
   */
  constructor(context, typescript, aliases) {
    this.context = context
    const sourceMap = !!context.sourceMap
    /** @type {Settings} */
    this.settings = {
      serves: false,
      // The component's module takes updates by other means than the core's.
      hot: false,
      // The bundler keeps each module until one of its files changes.
      repeats: false,
      watchesMissingFiles: true,
      sourceMap,
      styleSourceMap: sourceMap,
      importsAbsoluteUrls: false,
      preprocessesStyles: true,
      definesFlags: false,
      typescript,
      aliases,
    }
  }

  /** @param {Log} log */
  warn(log) {
    this.context.emitWarning(toError(log))
  }

  /**
   * @param {Log} log
   * @returns {never}
   */
  error(log) {
    throw toError(log)
  }

  /** @param {string} message */
  announce(message) {
    this.context.getLogger('vuelo').warn(message)
  }

  /**
   * @param {string} specifier
   * @returns {Promise<string | undefined>}
   */
  resolve(specifier) {
    const resolve = this.context.getResolve({ dependencyType: 'esm' })
    return new Promise((done) =>
      resolve(this.context.context, specifier, (_, file) => done(file ? file.replace(/[\0\u200b]#/g, '#') : undefined)),
    )
  }

  /** @param {string} file */
  watch(file) {
    this.context.addDependency(path.normalize(file))
  }

  /**
   * The compiler's paths have forward slashes, which a watcher on Windows does not recognise.
   * @param {import('../../lib/compile.js').CompileResult} result
   */
  watchTypes({ dependencies, missingFiles = [] }) {
    for (const file of dependencies) this.watch(file)
    for (const file of missingFiles) this.context.addMissingDependency(path.normalize(file))
  }

  /** @param {string} file */
  read(file) {
    return fs.readFile(file, 'utf8')
  }
}
