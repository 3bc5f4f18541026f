// The hooks that only Vite has, and what it does differently in Rollup's.
import { require } from '../core/lazy.js'
import { checkVersion } from '../core/versions.js'
import { hasSeveralVuePlugins } from '../rollup/hooks.js'
import { keepLinesUnderAdditionalData } from './additional-data.js'
import { adoptViteConfig, hideSelectorWarnings, viteConfigFor } from './config.js'
import { ViteHost } from './host.js'
import { viteVersion } from './running.js'
import { printAsViteDoes } from './typescript.js'

/** @import { Plugin, ViteDevServer } from 'vite' */
/** @import { Output, Requests } from '../rollup/requests.js' */
/** @import { BundledDev } from './bundled-dev.js' */
/** @import { HotUpdates } from './hot-updates.js' */
/** @import { Context } from '../rollup/host.js' */
/** @import { Extension } from '../rollup/hooks.js' */

/** @typedef {{ vitest: { config: { coverage: { enabled: boolean } } }, project: { vite: ViteDevServer } }} VitestContext */

/**
 * @param {Output} output
 * @returns {{ vite: object } | undefined}
 */
function metaOf({ part, lang, scoped, owner }) {
  // Vite lets only a TypeScript importer write `./a.js` for `./a.ts`.
  if (part === 'main') return { vite: { lang } }
  if (scoped && owner) return { vite: { cssScopeTo: [owner, 'default'] } }
}

/**
 * @param {Requests} requests
 * @param {{ extension?: Extension }} bundler
 * @returns {Partial<Plugin> & { configureVitest(context: VitestContext): void }}
 */
export function viteHooks(requests, bundler) {
  const { project } = requests
  /** @type {HotUpdates | BundledDev | undefined} */
  let hot
  /** @param {Context} context */
  const hostOf = (context) => /** @type {Extension} */ (bundler.extension).host(context)
  /** @returns {typeof import('./auto-imports.js') | undefined} */
  const autoImports = () =>
    project.options.components || project.options.imports ? require('../vite/auto-imports.js') : undefined

  return {
    config(config) {
      const own = viteConfigFor(project.options, config)
      const usesRolldown = !!this?.meta?.rolldownVersion
      return { ...own, ...autoImports()?.autoImportsConfig(requests, hostOf, config, usesRolldown) }
    },

    configResolved(config) {
      checkVersion('vite', viteVersion(config))
      requests.sharesBuild = hasSeveralVuePlugins(config.plugins)
      adoptViteConfig(project.options, config)
      hideSelectorWarnings(config)
      autoImports()?.addAutoImportsPlugin(requests, hostOf, config)
      bundler.extension = {
        host: (context) => new ViteHost(context, project.options, config),
        start() {
          /** @param {string} file */
          const isBlock = (file) => requests.isComponent(file) || requests.registry.sources.has(file)
          keepLinesUnderAdditionalData(config, isBlock, !!project.options.cssDevSourcemap)
        },
        helperFooter: (ssr) => (hot && 'pageCode' in hot ? hot.pageCode(ssr) : ''),
        finish: (output, ssr) => ({
          code: output.code + (hot && 'footer' in hot ? hot.footer(output, ssr) : ''),
          meta: metaOf(output),
        }),
        fileChanged: (file, event) => hot?.fileChanged(file, event),
      }
    },

    async configureServer(server) {
      project.options.devServer = server
      autoImports()?.completeDeclarations(requests, server)
      // A build has no use for these files, and loading takes time.
      hot = server.config.experimental.bundledDev
        ? new (await import('./bundled-dev.js')).BundledDev(requests, server)
        : new (await import('./hot-updates.js')).HotUpdates(requests, server)
    },

    configureVitest({ vitest, project }) {
      if (vitest.config.coverage.enabled) printAsViteDoes(project.vite.config)
    },

    handleHotUpdate: (context) => (hot && 'update' in hot ? hot.update(context) : undefined),
  }
}
