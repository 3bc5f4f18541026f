// Joins Vite's scan for dependencies, which runs on Rolldown from Vite 8 and on esbuild before. Vite passes the same
// plugins to its bundling run, where they do nothing.
import fs from 'node:fs'
import { require } from '../core/lazy.js'
import { withForwardSlashes } from '../core/request.js'

/** @import { Plugin as EsbuildPlugin } from 'esbuild' */
/** @import { Plugin as RolldownPlugin } from 'rolldown' */
/** @import { Requests } from '../rollup/requests.js' */

/**
 * The dev servers on which a scan has run.
 * @type {WeakSet<object>}
 */
export const scanned = new WeakSet()

const NAME = 'vuelo:scan'
const SOURCE_FILE = /^(?!virtual-module:)[^?]*\.(?:html|vue|[cm]?[jt]sx?)$/
/** A specifier with an extension, which may be that of a component in another format. */
const WITH_EXTENSION = /^[^?]*\.\w+$/
/** Lets a module be asked for any export, since the scan does not look into this one. */
const ANY_EXPORTS = "export * from 'data:text/javascript,'\nexport default {}"

/**
 * @param {Requests} requests
 * @param {unknown} plugins
 * @returns {import('./scan.js').Scan | undefined}
 */
function scanOf(requests, plugins) {
  const { devServer } = requests.project.options
  const isScan = [plugins].flat().some((plugin) => Object(plugin).name?.startsWith('vite:dep-scan'))
  if (!isScan || !devServer) return
  scanned.add(devServer)
  return new (require('../vite/scan.js').Scan)(requests, devServer)
}

/**
 * The file that a specifier leads to, if it is a component that Vite's scan would not enter.
 * @param {import('./scan.js').Scan} scan
 * @param {string} specifier
 * @param {string} [importer]
 */
async function foreignFile(scan, specifier, importer = '') {
  if (!WITH_EXTENSION.test(specifier) || SOURCE_FILE.test(specifier)) return
  const file = await scan.resolve(specifier, withForwardSlashes(importer.replace(/^virtual-module:/, '')))
  return file && scan.isForeign(file) && fs.existsSync(file) ? file : undefined
}

/**
 * @param {Requests} requests
 * @returns {RolldownPlugin}
 */
export const rolldownScanPlugin = (requests) => ({
  name: NAME,
  options(options) {
    const scan = scanOf(requests, options.plugins)
    if (!scan) return
    /** @type {RolldownPlugin} */
    const addImports = {
      name: `${NAME}:imports`,
      resolveId: {
        order: 'pre',
        filter: { id: { include: WITH_EXTENSION, exclude: SOURCE_FILE } },
        handler: (specifier, importer) => foreignFile(scan, specifier, importer),
      },
      load: {
        filter: { id: { include: WITH_EXTENSION, exclude: SOURCE_FILE } },
        async handler(id) {
          if (scan.isForeign(id)) return { code: ANY_EXPORTS + (await scan.importsOf(id)), moduleType: 'js' }
        },
      },
      transform: {
        filter: { id: SOURCE_FILE },
        async handler(code, id) {
          const imports = fs.existsSync(id) && (await scan.importsOf(withForwardSlashes(id)))
          if (imports) return { code: code + imports, map: null }
        },
      },
    }
    return { ...options, plugins: [options.plugins, addImports] }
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
    const scan = scanOf(requests, build.initialOptions.plugins)
    if (!scan) return
    build.onResolve({ filter: /^vuelo:itself$/ }, ({ importer, namespace }) => ({
      path: importer,
      namespace,
      suffix: '?itself',
    }))
    build.onResolve({ filter: WITH_EXTENSION }, async ({ path, importer }) => {
      const file = await foreignFile(scan, path, importer)
      if (file) return { path: file, namespace: 'vuelo' }
    })
    build.onLoad({ filter: /^/, namespace: 'vuelo' }, async ({ path }) => ({
      contents: ANY_EXPORTS + (await scan.importsOf(path)),
    }))
    build.onLoad({ filter: /\.(?:html|vue|[cm]?[jt]sx?)$/ }, async ({ path, suffix }) => {
      const imports = !suffix && fs.existsSync(path) && (await scan.importsOf(withForwardSlashes(path)))
      if (imports) return { contents: `export * from 'vuelo:itself'\nexport default {}${imports}`, loader: 'js' }
    })
  },
})
