// Joins Vite's scan for dependencies, which runs on Rolldown from Vite 8 and on esbuild before. Vite passes the same
// plugins to its bundling run, where they do nothing.
import fs from 'node:fs'
import { require } from '../core/lazy.js'
import { withForwardSlashes } from '../core/request.js'

/** @import { Plugin as EsbuildPlugin } from 'esbuild' */
/** @import { Plugin as RolldownPlugin } from 'rolldown' */
/** @import { Requests } from '../rollup/requests.js' */
/** @import { Scan } from './scan.js' */

const NAME = 'vuelo:scan'
/** A path with an extension that Vite's scan does not know. */
const OTHER_FORMAT = /^[^?]*\.(?!(?:html|vue|css|[cm]?[jt]sx?)$)\w+$/
const PACKAGE = /^[\w@][^:]+$/
/** Lets a module be asked for any export, since the scan does not look into this one. */
const ANY_EXPORTS = "export * from 'data:text/javascript,'\nexport default {}"

/** @param {unknown} plugin */
const isVites = (plugin) => !!Object(plugin).name?.startsWith('vite:dep-scan')

/**
 * @param {Requests} requests
 * @param {unknown[]} plugins
 * @returns {Scan | undefined}
 */
function scanOf(requests, plugins) {
  const { devServer } = requests.project.options
  if (devServer && plugins.some(isVites)) return new (require('../vite/scan.js').Scan)(requests, devServer)
}

/**
 * Nothing, where Vite's own answer will do.
 * @param {Scan} scan
 * @param {string} specifier
 * @param {string} [importer]
 * @returns {Promise<{ id: string, external: boolean } | undefined>}
 */
async function resolve(scan, specifier, importer = '') {
  const from = withForwardSlashes(importer.replace(/^virtual-module:/, ''))
  // A package that is not installed would fail the whole scan, where it should fail one page.
  if (PACKAGE.test(specifier) && (await scan.isMissing(specifier, from))) return { id: specifier, external: true }
  if (!OTHER_FORMAT.test(specifier)) return
  const id = await scan.resolve(specifier, from)
  if (id && scan.isForeign(id) && fs.existsSync(id)) return { id, external: false }
}

/**
 * @param {Scan} scan
 * @param {string} id
 */
function read(scan, id) {
  const file = withForwardSlashes(id)
  if (scan.reads(file) && fs.existsSync(file)) return scan.read(file)
}

/**
 * @param {Requests} requests
 * @returns {RolldownPlugin}
 */
export const rolldownScanPlugin = (requests) => ({
  name: NAME,
  options(options) {
    const plugins = [options.plugins].flat()
    const scan = scanOf(requests, plugins)
    if (!scan) return
    /** @type {Map<string, string>} */
    const lacking = new Map()
    /** @type {RolldownPlugin} */
    const own = {
      name: `${NAME}:imports`,
      resolveId: (specifier, importer) => resolve(scan, specifier, importer),
      async load(id) {
        const found = await read(scan, id)
        if (found?.standsIn) return { code: ANY_EXPORTS + found.imports, moduleType: 'js' }
        if (found?.imports) lacking.set(id, found.imports)
      },
      transform: (code, id) => (lacking.has(id) ? { code: code + lacking.get(id), map: null } : undefined),
    }
    return { ...options, plugins: plugins.toSpliced(plugins.findIndex(isVites), 0, own) }
  },
})

/**
 * esbuild has one loader for a module, and Vite's has to expand `import.meta.glob`. So a file that lacks imports
 * becomes a module with those, which imports the file itself under a suffix.
 * @param {Requests} requests
 * @returns {EsbuildPlugin}
 */
export const esbuildScanPlugin = (requests) => ({
  name: NAME,
  setup(build) {
    const scan = scanOf(requests, build.initialOptions.plugins ?? [])
    if (!scan) return
    build.onResolve({ filter: /^/ }, async ({ path, importer, namespace }) => {
      if (path === 'vuelo:itself') return { path: importer, namespace, suffix: '?itself' }
      const found = await resolve(scan, path, importer)
      return found && { path: found.id, external: found.external }
    })
    build.onLoad({ filter: /^/ }, async ({ path, suffix }) => {
      const found = !suffix && (await read(scan, path))
      if (!found || !(found.standsIn || found.imports)) return
      const itself = found.standsIn ? ANY_EXPORTS : "export * from 'vuelo:itself'\nexport default {}"
      return { contents: itself + found.imports, loader: 'js' }
    })
  },
})
