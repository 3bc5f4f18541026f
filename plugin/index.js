// The bundler hooks. Each one only decides whose request it is.
import fs from 'node:fs'
import { invalidateFile } from '../lib/compile.js'
import { loadBlock, transformStyle, transformTemplate } from './blocks.js'
import { componentDirs, componentName, scanComponents, writeDeclarations } from './components.js'
import { cssAssets } from './css-assets.js'
import { HotUpdates } from './hot-updates.js'
import { createFilter, require } from './lazy.js'
import { EXPORT_HELPER, EXPORT_HELPER_ID, transformMain } from './main-module.js'
import { adoptViteConfig, hideSelectorWarnings, initialOptions, viteConfigFor } from './options.js'
import { Project } from './project.js'
import { Registry } from './registry.js'
import { parseVueRequest, withForwardSlashes } from './request.js'
import { checkOptions, checkVueVersion } from './support.js'

/** @import { Plugin } from 'vite' */
/** @import { Api, Options, Patterns } from '../index.js' */
/** @import { State } from './blocks.js' */

const OWN_REQUESTS = [/[?&]vue\b/, new RegExp(`^${EXPORT_HELPER_ID}$`)]
/** What lowered TypeScript, such as a decorator, imports. Only Vite 8 and Rolldown have these built in. */
const SYNTAX_HELPERS = /^@oxc-project\/runtime\/helpers\//

/**
 * @param {Options} [given]
 * @returns {Plugin<Api>}
 */
export function vue(given = {}) {
  const project = new Project(initialOptions(given))
  /** @type {State & { hot?: HotUpdates }} */
  const state = { project, registry: new Registry(project) }
  /** @type {{ include?: Patterns, exclude?: Patterns }} */
  const patterns = { include: given.include ?? /\.vue$/, exclude: given.exclude }
  /** @type {((file: string) => boolean) | undefined} */
  let isComponent
  let patternsAreFixed = false
  /** @type {Map<string, string> | undefined} */
  let compiledCss
  let componentsChanged = false

  /**
   * @param {'include' | 'exclude'} name
   * @param {Patterns | undefined} value
   */
  function setPatterns(name, value) {
    if (patternsAreFixed) throw new Error(`api.${name} cannot be set once the "options" hook has run.`)
    patterns[name] = value
    isComponent = undefined
  }

  function findComponents() {
    const { options } = project
    if (!options.components) return false
    const files = scanComponents(options)
    writeDeclarations(options, files)
    return project.setComponents({ files, globals: options.components.globals })
  }

  /** @param {string} file */
  async function componentAddedOrRemoved(file) {
    const { devServer } = project.options
    try {
      findComponents()
    } catch (error) {
      const { message } = /** @type {Error} */ (error)
      devServer?.config.logger.error(message)
      return devServer?.ws.send({ type: 'error', err: { message, stack: '', plugin: 'vue' } })
    }
    const name = componentName(file).toLowerCase()
    // A template in a `src` file may name it too.
    await state.hot?.reload(
      ({ source }) => source.replaceAll('-', '').toLowerCase().includes(name) || /<template[^>]*\ssrc/.test(source),
    )
  }

  /** @type {Extract<Plugin['transform'], { handler: unknown }>} */
  const transform = {
    async handler(code, id, options) {
      const ssr = !!options?.ssr
      const { filename, query } = parseVueRequest(id)
      if (query.raw || query.url) return
      if (!query.vue) {
        isComponent ??= createFilter(patterns.include, patterns.exclude)
        return isComponent(filename) ? transformMain(this, state, { filename, source: code, ssr }) : undefined
      }
      if (query.src) this.addWatchFile(filename)
      if (query.type === 'template') return transformTemplate(this, state, { filename, query, ssr }, code)
      if (query.type !== 'style') return
      const style = await transformStyle(this, state, { filename, query, ssr }, code)
      compiledCss?.set(id, style.code)
      return style
    },
  }

  return {
    name: 'vite:vue',

    api: {
      get options() {
        return project.options
      },
      set options(value) {
        project.options = value
      },
      get include() {
        return patterns.include
      },
      set include(value) {
        setPatterns('include', value)
      },
      get exclude() {
        return patterns.exclude
      },
      set exclude(value) {
        setPatterns('exclude', value)
      },
      version: require('../package.json').version,
    },

    config: (config) => viteConfigFor(project.options, config),

    configResolved(config) {
      adoptViteConfig(project.options, config)
      hideSelectorWarnings(config)
    },

    configureServer(server) {
      project.options.devServer = server
      state.hot = new HotUpdates(state, server)
      server.watcher.add(componentDirs(project.options))
    },

    options(input) {
      patternsAreFixed = true
      // Patterns describe paths, so an id with a query is left to the handler.
      if (patterns.include) transform.filter = { id: [patterns.include, /\?/].flat() }
      if (project.options.viteConfig) return
      compiledCss = new Map()
      return { ...input, plugins: [input.plugins, cssAssets(compiledCss)] }
    },

    buildStart() {
      const { options } = project
      checkOptions(options)
      checkVueVersion(options.root)
      componentsChanged = findComponents()
      if (!options.devServer) for (const dir of componentDirs(options).filter(fs.existsSync)) this.addWatchFile(dir)
    },

    async watchChange(id, { event }) {
      const file = withForwardSlashes(id)
      invalidateFile(file)
      if (event === 'update' || !state.hot) return
      await state.hot.fileAddedOrRemoved(file, event)
      const isScanned =
        file.endsWith('.vue') && componentDirs(project.options).some((dir) => file.startsWith(`${dir}/`))
      if (isScanned) await componentAddedOrRemoved(file)
    },

    handleHotUpdate: (context) => state.hot?.update(context),

    // A block's output depends on the rest of its component, which Rollup's cache does not know.
    shouldTransformCachedModule: (/** @type {{ id: string }} */ { id }) =>
      componentsChanged || parseVueRequest(id).query.vue || null,

    resolveId: {
      filter: { id: [...OWN_REQUESTS, SYNTAX_HELPERS] },
      async handler(id, importer) {
        if (id === EXPORT_HELPER_ID) return id
        if (SYNTAX_HELPERS.test(id))
          return withForwardSlashes(require.resolve(id.replace('/helpers/', '/helpers/esm/')))
        const { filename, query } = parseVueRequest(id)
        if (!query.vue) return
        // Vite's own resolver has already had its turn.
        const resolved = query.src && !project.options.viteConfig && (await this.resolve(filename, importer))
        return resolved ? resolved.id + id.slice(filename.length) : id
      },
    },

    load: {
      filter: { id: OWN_REQUESTS },
      handler(id, options) {
        if (id === EXPORT_HELPER_ID) return EXPORT_HELPER
        const { filename, query } = parseVueRequest(id)
        if (query.vue) return loadBlock(this, state, { filename, query, ssr: !!options?.ssr })
      },
    },

    transform,
  }
}
