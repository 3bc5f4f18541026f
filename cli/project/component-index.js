// Lets a command that compiles by itself warn about the same tags as the plugin.
import { addon } from '../../lib/addon.js'
import { pascalCase } from '../../plugin/needs/imports/component-names.js'
import { foreseeImports } from '../../plugin/needs/imports/open-names.js'

/** @import { ComponentIndex } from '../../lib/boundary.js' */
/** @import { Host } from '../../plugin/core/host.js' */
/** @import { Project } from '../../plugin/core/project.js' */

/**
 * The `components` option of the API that tells one file's tags apart as the plugin does.
 * @param {Host} host
 * @param {Project} project
 * @param {string} filename
 * @param {string} source
 * @param {string[]} tags
 * @returns {Promise<ComponentIndex | undefined>}
 */
export async function indexFor(host, project, filename, source, tags) {
  const components = project.autoImports?.components
  const found = components && (await foreseeImports(host, project, { filename, source, isComponent: true }))
  if (!found) return
  const files = found.tags
    .filter(([, { name }]) => name === 'default')
    .map(([tag, { from }]) => [pascalCase(tag), from])
  const suggestions = addon.nearestNames(found.unknownTags, components.knownNames).flatMap((name) => name ?? [])
  const known = tags.filter((tag) => !found.unknownTags.includes(tag))
  return { files: Object.fromEntries(files), globals: [...known, ...suggestions] }
}
