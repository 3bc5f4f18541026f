// Lets a command that compiles by itself warn about the same tags as the plugin.
import { addon } from '../../lib/addon.js'
import { pascalCase } from '../../plugin/needs/imports/component-names.js'

/** @import { ComponentIndex, Imports } from '../../lib/boundary.js' */
/** @import { Components } from '../../plugin/needs/imports/components.js' */

/**
 * The `components` option of the API that tells one file's tags apart as the plugin does.
 * @param {Components} components
 * @param {Imports} found What the plugin imports into the file.
 * @param {string[]} tags
 * @returns {ComponentIndex}
 */
export function indexFor(components, found, tags) {
  const files = found.tags
    .filter(([, { name }]) => name === 'default')
    .map(([tag, { from }]) => [pascalCase(tag), from])
  const suggestions = addon.nearestNames(found.unknownTags, components.knownNames).flatMap((name) => name ?? [])
  const known = tags.filter((tag) => !found.unknownTags.includes(tag))
  return { files: Object.fromEntries(files), globals: [...known, ...suggestions] }
}
