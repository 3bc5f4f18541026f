// The names that `imports.presets` stands for. The lists are unimport's, and VueUse's own.
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { findInProject } from '../../core/lazy.js'
import { setUpError } from './options.js'

/** @import { Import as Listed, Preset as ListPreset } from 'unimport' */
/** @import { ImportsOptions, Preset } from '../../../index.js' */

/** @type {Record<string, string[] | undefined>} */
const VUEUSE_PARTS = { '@vueuse/core': ['core', 'shared'], '@vueuse/math': ['math'] }

/**
 * @param {string} from
 * @param {string} root
 * @returns {Listed[]}
 */
function vueUse(from, root) {
  const core = findInProject('@vueuse/core', root)
  const index = core && findInProject('@vueuse/metadata/index.json', path.dirname(core))
  if (!index) throw setUpError(`The preset "${from}" needs "@vueuse/core", which is not installed in ${root}.`)
  /** @type {{ functions: { name: string, package: string, alias?: string[] }[] }} */
  const { functions } = JSON.parse(fs.readFileSync(index, 'utf8'))
  const names = functions.flatMap((it) => (VUEUSE_PARTS[from]?.includes(it.package) ? [it.name, it.alias ?? []] : []))
  // unplugin-auto-import leaves out `get` and `set`, and the names that Vue has too. `utils` is only a page.
  return names.flat().flatMap((name) => (/^(.{1,3}|toRefs?|toValue|utils)$/.test(name) ? [] : { from, name }))
}

/**
 * @param {Preset} preset
 * @param {string} root
 * @returns {Promise<Listed[]>}
 */
async function listOf(preset, root) {
  if (typeof preset === 'string' && VUEUSE_PARTS[preset]) return vueUse(preset, root)
  // unimport's list lacks the second.
  if (preset === '@vueuse/head') preset = { [preset]: ['useHead', 'useSeoMeta'] }
  if (typeof preset === 'object' && !('from' in preset && 'imports' in preset)) {
    return Object.entries(preset).flatMap(([from, names]) => {
      if (!Array.isArray(names)) throw setUpError(`imports.presets: "${from}" must have a list of names.`)
      return names.map((name) => (Array.isArray(name) ? { from, name: name[0], as: name[1] } : { from, name }))
    })
  }
  const { builtinPresets, resolveBuiltinPresets } = await import('unimport')
  if (typeof preset !== 'string') return resolveBuiltinPresets([/** @type {ListPreset} */ (preset)])
  const known = Object.keys(builtinPresets).find((name) => name === preset || name === preset.replace('/', '-'))
  if (known) return resolveBuiltinPresets([/** @type {keyof typeof builtinPresets} */ (known)])
  throw setUpError(`imports.presets: there is no preset "${preset}". List its names: { "${preset}": ["…"] }.`)
}

/**
 * The names that a package exports.
 * @param {string} specifier
 * @param {string} importer
 * @param {import('unimport').PackagePreset['ignore']} [ignore]
 */
export async function packageExports(specifier, importer, ignore) {
  const { resolvePreset } = await import('unimport')
  const listed = await resolvePreset({ package: specifier, url: pathToFileURL(importer).href, ignore, cache: false })
  return listed.map(({ name }) => name)
}

/**
 * In an order where the last with a name is the one that counts.
 * @param {ImportsOptions} options
 * @param {string} root
 * @returns {Promise<Listed[]>}
 */
export async function listPresets({ packagePresets = [], imports = [], presets = [] }, root) {
  const packages = packagePresets.map(async (preset) => {
    const { package: from, url, ignore } = typeof preset === 'string' ? { package: preset } : preset
    const importer = url?.startsWith('file:') ? fileURLToPath(url) : (url ?? path.join(root, 'package.json'))
    return (await packageExports(from, importer, ignore)).map((name) => ({ from, name }))
  })
  const lists = await Promise.allSettled([...packages, ...[imports, presets].flat().map((it) => listOf(it, root))])
  const refusals = lists.flatMap((list) => (list.status === 'rejected' ? list.reason.message : []))
  if (refusals.length) throw setUpError(refusals.join('\n'))
  return lists
    .flatMap((list) => /** @type {PromiseFulfilledResult<Listed[]>} */ (list).value)
    .filter(({ disabled }) => !disabled)
    .sort((a, b) => (a.priority ?? 1) - (b.priority ?? 1))
}
