// A real dev server or build, which takes single modules through every plugin and follows none of their imports.
import { isVuePlugin } from './config.js'

/** @import { InlineConfig, Plugin, Rollup } from 'vite' */
/** @import { Diagnostic } from '../../lib/compile.js' */
/** @import { Mode } from './config.js' */

/** @typedef {{ message: string, line?: number, isVues: boolean, isCrash: boolean }} Failure */
/**
 * What became of one module.
 * @typedef {object} Passage
 * @property {string} [code] JavaScript as it leaves the last plugin, or another block as it leaves the Vue plugin.
 * @property {Failure} [failure]
 * @property {Diagnostic[]} [corrected] The corrections that Vuelo made in it.
 * @property {Map<string, string>} blocks The id of each block that it imports, by request.
 */

const ENTRY = '\0vuelo:entry'
/** Kept here, since Rolldown takes a promise that has been collected as garbage for a failure. */
const NEVER = new Promise(() => {})
const BLOCK_REQUEST = /(?<=\b(?:import|from)\s*)"(?:[^"\\\n]|\\.)*\?vue&type=[^"\n]*"/g
const NOTHING = { code: '', map: /** @type {const} */ ({ mappings: '' }) }

/** @param {string} request */
export const isScript = (request) => !/[?&]vue&type=(?!script|template)/.test(request)

export class Pipeline {
  /** @type {Map<string, Passage>} */
  #passages = new Map()
  /** @type {(id: string) => Promise<unknown>} */
  #request = () => Promise.resolve()

  /**
   * It lasts as long as the process. Closing it would run the hooks with which plugins write or upload a build.
   * @param {typeof import('vite')} vite
   * @param {InlineConfig & { plugins: Plugin[] }} config
   * @param {Mode} mode
   */
  static async start(vite, config, mode) {
    const pipeline = new Pipeline()
    for (const plugin of config.plugins) pipeline.#watchHooks(plugin)
    const observed = { ...config, plugins: [...config.plugins, ...pipeline.#observers()] }
    pipeline.#request = await (mode.startsWith('dev') ? startServer : startBuild)(vite, observed, mode.endsWith('ssr'))
    return pipeline
  }

  /**
   * @param {string} id
   * @returns {Promise<Passage>}
   */
  async run(id) {
    /** @type {Passage} */
    const passage = this.#passages.get(id) ?? { blocks: new Map() }
    this.#passages.set(id, passage)
    await this.#request(id).catch((error) => this.#fail(id, error, false))
    // Rolldown keeps the errors of its own plugins until the build ends.
    if (passage.code === undefined) this.#fail(id, { message: "One of Vite's own plugins refused it." }, false)
    return passage
  }

  /**
   * @param {string} id
   * @param {{ message: string, name?: string, loc?: { line?: number } }} error
   * @param {boolean} isVues
   */
  #fail(id, { message, name, loc }, isVues) {
    const passage = this.#passages.get(id)
    if (passage)
      passage.failure ??= {
        message: String(message).replace(/^\[plugin .*?: /, ''),
        line: loc?.line,
        isVues,
        isCrash: name === 'TypeError',
      }
  }

  /** @param {Plugin} plugin */
  #watchHooks(plugin) {
    for (const [name, idIndex] of /** @type {const} */ ([
      ['load', 0],
      ['transform', 1],
    ])) {
      aroundHook(plugin, name, async (call, parameters) => {
        try {
          const result = /** @type {Rollup.SourceDescription | undefined} */ (await call())
          const passage = this.#passages.get(parameters[idIndex])
          if (passage && isVuePlugin(plugin)) passage.corrected ??= result?.meta?.vuelo?.corrected
          return result
        } catch (error) {
          this.#fail(parameters[idIndex], /** @type {Error} */ (error), isVuePlugin(plugin))
          throw error
        }
      })
    }
  }

  /** @returns {Plugin[]} */
  #observers() {
    const passages = this.#passages
    return [
      {
        // This is the last place where a style is still CSS, and a request is still as the Vue plugin wrote it.
        name: 'vuelo:blocks',
        async transform(code, id) {
          const passage = passages.get(id)
          if (!passage) return
          if (!isScript(id)) return ((passage.code = code), NOTHING)
          for (const [literal] of code.matchAll(BLOCK_REQUEST)) {
            const request = JSON.parse(literal)
            passage.blocks.set(request, (await this.resolve(request, id))?.id ?? request)
          }
        },
      },
      {
        name: 'vuelo:end',
        enforce: 'post',
        // What a component imports need not be installed.
        resolveId: { order: 'post', handler: (id, importer) => (passages.has(importer ?? '') ? id : undefined) },
        transform: {
          order: 'post',
          handler(code, id) {
            const passage = passages.get(id)
            if (!passage) return
            passage.code ??= code
            return NOTHING
          },
        },
      },
    ]
  }
}

/**
 * Puts `around` between the bundler and a plugin's hook. It edits in place, since plugins change their filters later.
 * @param {Plugin} plugin
 * @param {keyof Plugin} name
 * @param {(call: () => unknown, parameters: any[]) => unknown} around
 */
export function aroundHook(plugin, name, around) {
  const [owner, key] = plugin[name]?.handler ? [plugin[name], 'handler'] : [plugin, name]
  const handler = owner[key]
  if (typeof handler !== 'function') return
  owner[key] = function (/** @type {unknown[]} */ ...parameters) {
    return around(() => handler.apply(this, parameters), parameters)
  }
}

/**
 * @param {typeof import('vite')} vite
 * @param {InlineConfig & { plugins: Plugin[] }} config
 * @param {boolean} ssr
 * @returns {Promise<(id: string) => Promise<unknown>>}
 */
async function startServer(vite, config, ssr) {
  /** @type {Plugin} */
  const idle = {
    name: 'vuelo:idle',
    enforce: 'post',
    config: {
      order: 'post',
      handler(final) {
        const hmr = final.server?.hmr !== false
        const quiet = { middlewareMode: true, hmr, ws: /** @type {const} */ (false), watch: null, warmup: {} }
        final.server = { ...final.server, ...quiet, preTransformRequests: false, fs: { strict: false } }
        final.experimental = { ...final.experimental, bundledDev: false }
      },
    },
    // Bundling dependencies would replace the cache of the project's own dev server.
    configResolved: {
      order: 'post',
      handler(resolved) {
        for (const { optimizeDeps } of [resolved, resolved.ssr, ...Object.values(resolved.environments ?? {})]) {
          Object.assign(optimizeDeps ?? {}, { noDiscovery: true, include: [] })
        }
      },
    },
  }
  const server = await vite.createServer({ ...config, plugins: [...config.plugins, idle] })
  const environment = server.environments?.[ssr ? 'ssr' : 'client']
  return (id) => environment?.transformRequest(id) ?? server.transformRequest(id, { ssr })
}

/**
 * The build stands still while its entry loads, and so never writes anything.
 * @param {typeof import('vite')} vite
 * @param {InlineConfig & { plugins: Plugin[] }} config
 * @param {boolean} ssr
 * @returns {Promise<(id: string) => Promise<unknown>>}
 */
async function startBuild(vite, config, ssr) {
  /** @type {Rollup.PluginContext} */
  const context = await new Promise((resolve, reject) => {
    /** @type {Plugin} */
    const entry = {
      name: 'vuelo:entry',
      enforce: 'pre',
      options: { order: 'post', handler: (options) => ({ ...options, input: ENTRY }) },
      resolveId: (id) => (id === ENTRY ? id : undefined),
      load(id) {
        if (id !== ENTRY) return
        resolve(this)
        return NEVER
      },
    }
    const build = { ...config.build, ssr: ssr && 'entry.js', write: false, watch: null }
    vite.build({ ...config, build, plugins: [entry, ...config.plugins] }).catch(reject)
  })
  return (id) => context.load({ id })
}
