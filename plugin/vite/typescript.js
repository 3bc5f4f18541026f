// Vite's settings for TypeScript: those that the compiler takes, and Vite's own transformer for the others.
import { SourceMap } from 'node:module'
import { createFilter } from '../core/lazy.js'
import { loadVite, viteVersion } from './running.js'

/** @import { ResolvedConfig, ViteDevServer } from 'vite' */
/** @import { SourceMap as Mappings, TypeScriptOptions } from '../../lib/compile.js' */

/** Options that do nothing to a script without JSX, or only to comments, maps and finished chunks. */
const WITHOUT_EFFECT = /^(jsx|minify|log|sourcemap|charset|legalComments|treeShaking|include|exclude)/

/** Of oxc's, the ones that the compiler takes. */
const NATIVE = ['target', 'decorator.legacy', 'decorator.emitDecoratorMetadata', 'typescript.onlyRemoveTypeImports']

/**
 * The dotted name of each value that is set.
 * @param {object} options
 * @returns {string[]}
 */
const namesIn = (options) =>
  Object.entries(options).flatMap(([name, value]) => {
    if (value === undefined || (name === 'target' && value === 'esnext')) return []
    const isGroup = value && typeof value === 'object' && name !== 'target' && !(value instanceof RegExp)
    return isGroup ? namesIn(value).map((inner) => `${name}.${inner}`) : name
  })

/**
 * Vite 8 has `oxc` options, and earlier ones `esbuild` options.
 * @param {ResolvedConfig} config
 */
const transformerOptions = (config) => config.oxc ?? /** @type {ResolvedConfig['oxc']} */ (config.esbuild)

/**
 * Whether Vite leaves a script's request to another plugin, such as SWC's.
 * @param {ResolvedConfig} config
 */
function skipsScripts(config) {
  const given = transformerOptions(config)
  if (!given || !(given.include || given.exclude)) return !given
  const isTransformed = createFilter([given.include || /\.ts$/].flat(), [given.exclude || []].flat())
  const file = `${config.root}/src/App.vue`
  return !isTransformed(`${file}?vue&type=script&lang.ts`) && !isTransformed(file)
}

/** @type {WeakMap<ResolvedConfig, TypeScriptOptions>} */
const known = new WeakMap()

/**
 * @param {ResolvedConfig} config
 * @param {boolean} isBuild
 * @returns {TypeScriptOptions}
 */
export function typeScriptOptions(config, isBuild) {
  const options = known.get(config) ?? readOptions(config, isBuild)
  known.set(config, options)
  return options
}

/**
 * What a coverage tool counts depends on where lines break. So while it runs, Vite's transformer prints TypeScript
 * components again, as it does for the official plugin.
 * @param {ResolvedConfig} config
 */
export function printAsViteDoes(config) {
  known.set(config, { ...readOptions(config, false), leavesAll: true })
}

/**
 * @param {ResolvedConfig} config
 * @param {boolean} isBuild
 * @returns {TypeScriptOptions}
 */
function readOptions(config, isBuild) {
  const { oxc, tsconfig } = config
  const isEsbuild = oxc === undefined
  const isKnown = (/** @type {string} */ name) => WITHOUT_EFFECT.test(name) || (!isEsbuild && NATIVE.includes(name))
  // A distribution under another name, such as rolldown-vite, has rules of its own.
  const leavesAll =
    !viteVersion(config) ||
    !namesIn(transformerOptions(config) || {}).every(isKnown) ||
    (isBuild && skipsScripts(config))
  if (!oxc || leavesAll) return { isEsbuild, isBuild, leavesAll, tsconfig }
  return {
    isBuild,
    tsconfig,
    // Most releases of 8.0 keep an enum where the compiler writes its values.
    leavesLowering: viteVersion(config)?.startsWith('8.0.'),
    target: oxc.target,
    legacyDecorators: oxc.decorator?.legacy,
    emitDecoratorMetadata: oxc.decorator?.emitDecoratorMetadata,
    verbatimModuleSyntax: oxc.typescript?.onlyRemoveTypeImports,
  }
}

/**
 * Has Vite remove the TypeScript of a component's module. Only a dev server's options apply: in a build the script is a
 * module of its own, which Vite transforms unasked.
 * @param {{ config: ResolvedConfig, server?: ViteDevServer }} project
 * @param {{ filename: string, code: string, map: Mappings | null }} module
 * @returns {Promise<{ code: string, map: Mappings | null }>}
 */
export async function removeTypes({ config, server }, { filename, code, map }) {
  const vite = await loadVite(config)
  const options = { ...(server && transformerOptions(config)), sourcemap: !!map }
  const inMap = map ?? undefined
  const transformed = await (
    config.oxc === undefined
      ? vite.transformWithEsbuild(code, filename, asEsbuild({ target: 'esnext', ...options, loader: 'ts' }), inMap)
      : vite.transformWithOxc(
          code,
          filename,
          { ...options, jsx: 'preserve', lang: 'ts' },
          inMap,
          config,
          server?.watcher,
        )
  ).catch((error) => Promise.reject(inSource(error, filename, map)))
  return { code: transformed.code, map: map && { ...map, ...pickMappings(transformed.map) } }
}

/** @param {object} options */
const asEsbuild = (options) => /** @type {Parameters<typeof import('vite').transformWithEsbuild>[2]} */ (options)

/** @param {{ mappings: string, names?: string[] } | undefined} map */
const pickMappings = (map) => ({ mappings: map?.mappings ?? '', names: map?.names ?? [] })

/**
 * The transformer's errors are in the generated module.
 * @param {Error & { errors?: { text?: string, message?: string, location?: Place, loc?: Place }[] }} error
 * @param {string} file
 * @param {Mappings | null} map
 */
function inSource(error, file, map) {
  const { text, message = text, location, loc = location } = error.errors?.[0] ?? {}
  const entry = loc && map && new SourceMap({ file, sourceRoot: '', ...map }).findEntry(loc.line - 1, loc.column)
  if (!entry || !('originalLine' in entry)) return error
  const place = { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 }
  return Object.assign(new Error(message), { id: file, loc: place })
}

/** @typedef {{ line: number, column: number }} Place */
