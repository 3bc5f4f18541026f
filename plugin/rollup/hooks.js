// The hooks of Rollup's plugin interface, which Rolldown and Vite have too.
import { andThen } from '../core/and-then.js'
import { require } from '../core/lazy.js'
import { parseVueRequest, withForwardSlashes } from '../core/request.js'
import { cssAssets, NO_MAP } from './css-assets.js'
import { transformFilter } from './filters.js'
import { PlainRollupHost } from './host.js'
import { EXPORT_HELPER, EXPORT_HELPER_ID } from './main-module.js'

/** @import { Plugin } from 'vite' */
/** @import { Host } from '../core/host.js' */
/** @import { Context } from './host.js' */
/** @import { Output, Requests } from './requests.js' */

/**
 * What a bundler that is built on Rollup's interface does differently. It resolves requests and emits CSS itself.
 * @typedef {object} Extension
 * @property {(context: Context) => Host} host
 * @property {() => void} start
 * @property {(ssr: boolean) => string} helperFooter
 * @property {(output: Output, ssr: boolean) => { code: string, meta?: Record<string, object> }} finish
 * @property {(file: string, event: 'create' | 'update' | 'delete') => Promise<void> | undefined} fileChanged
 */

const OWN_REQUESTS = [/[?&]vue\b/, new RegExp(`^${EXPORT_HELPER_ID}$`)]
/** What lowered TypeScript, such as a decorator, imports. Only Vite 8 and Rolldown have these built in. */
const SYNTAX_HELPERS = /^@oxc-project\/runtime\/helpers\//

/** @param {readonly unknown[]} plugins */
export const hasSeveralVuePlugins = (plugins) =>
  plugins.filter((plugin) => /** @type {Plugin} */ (plugin).name === 'vite:vue').length > 1

/** @type {(output: Output) => ReturnType<Extension['finish']>} */
const withBuildState = ({ part, code, source }) => ({
  code,
  meta: { vuelo: part === 'style' ? { compiled: code } : { source } },
})

/**
 * @param {Requests} requests
 * @param {{ extension?: Extension, hasStarted?: boolean }} bundler
 * @returns {Partial<Plugin>}
 */
export function rollupHooks(requests, bundler) {
  const { project } = requests
  let cacheIsStale = false
  /** The latest start, while it lasts. @type {Promise<unknown> | 'over' | undefined} */
  let starting

  /** @param {Context} context */
  const hostOf = (context) => bundler.extension?.host(context) ?? new PlainRollupHost(context)

  /** @type {Extract<Plugin['resolveId'], { handler: unknown }>} */
  const resolveId = {
    filter: { id: [...OWN_REQUESTS, SYNTAX_HELPERS] },
    handler(id, importer) {
      if (id === EXPORT_HELPER_ID) return id
      if (SYNTAX_HELPERS.test(id)) return withForwardSlashes(require.resolve(id.replace('/helpers/', '/helpers/esm/')))
      const { filename, query } = parseVueRequest(id)
      if (!query.vue) return
      if (!query.src || bundler.extension) return id
      return this.resolve(filename, importer).then((found) => (found ? found.id + id.slice(filename.length) : id))
    },
  }

  /** @type {Extract<Plugin['load'], { handler: unknown }>} */
  const load = {
    filter: { id: OWN_REQUESTS },
    handler(id, options) {
      const ssr = !!options?.ssr
      if (id === EXPORT_HELPER_ID) return EXPORT_HELPER + (bundler.extension?.helperFooter(ssr) ?? '')
      return requests.load(hostOf(this), id, ssr)
    },
  }

  /** @param {Host} host */
  async function start(host) {
    cacheIsStale = await project.start(host)
    starting = 'over'
  }

  /**
   * @param {Output} output
   * @param {boolean} ssr
   */
  function toModule(output, ssr) {
    const { code, meta = {} } = bundler.extension?.finish(output, ssr) ?? withBuildState(output)
    meta.vuelo = Object.assign(meta.vuelo ?? {}, output.corrections)
    return { code, map: output.map ?? NO_MAP, meta }
  }

  /** @type {Extract<Plugin['transform'], { handler: unknown }>} */
  const transform = {
    handler(source, id, options) {
      const ssr = !!options?.ssr
      const host = hostOf(this)
      // A Vite server that does not listen loads modules for the server without a `buildStart`.
      const output = andThen((starting ??= start(host)), () => requests.transform(host, id, source, ssr))
      return andThen(output, (found) => found && toModule(found, ssr))
    },
  }

  return {
    options(input) {
      bundler.hasStarted = true
      transform.filter = transformFilter(requests.patterns.include)
      // From Rollup 5, no filter passes an id with a `\0`, as the helper's has.
      if (parseInt(this.meta.rollupVersion) >= 5) resolveId.filter = load.filter = undefined
      if (bundler.extension) return
      const { components, imports } = project.options
      const added = (components || imports) && require('../rollup/auto-imports.js').autoImportsPlugin(requests, hostOf)
      return { ...input, plugins: [input.plugins, added, cssAssets()] }
    },

    async buildStart({ plugins }) {
      if (!bundler.extension) requests.sharesBuild = hasSeveralVuePlugins(plugins)
      bundler.extension?.start()
      await (starting = start(hostOf(this)))
    },

    watchChange(id, { event }) {
      const file = withForwardSlashes(id)
      project.invalidate(file)
      return bundler.extension?.fileChanged(file, event)
    },

    // A block's output depends on the rest of its component, which Rollup's cache does not know.
    shouldTransformCachedModule: (/** @type {{ id: string }} */ { id }) =>
      cacheIsStale || parseVueRequest(id).query.vue || null,

    resolveId,
    load,
    transform,
  }
}
