// Looks the names that one module leaves open up in the index.
import path from 'node:path'
import { importsIntoTemplates } from '../../core/support.js'
import { pascalCase } from './component-names.js'
import { isDependency, isInstalled } from './files.js'
import { keyOf } from './names.js'

/** @import { Imports as Found, ImportsNeed } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Components } from './components.js' */
/** @import { Imports } from './imports.js' */
/** @import { Meaning } from './names.js' */

/**
 * The entries of the index that the answer depends on.
 * @param {Partial<ImportsNeed>} open
 */
export const keysOf = ({ tags = [], directives = [], script = [], template = [] }) => [
  ...tags.map((tag) => keyOf('tag', pascalCase(tag))),
  ...directives.map((name) => keyOf('directive', pascalCase(name))),
  ...[...script, ...template].map((name) => keyOf('value', name)),
]

/**
 * Whether an alias, such as `@/fetch`, leads back to the file. The bundler is asked only where the names agree.
 * @param {Host} host
 * @param {Meaning} meaning
 * @param {string} file
 */
async function isAliasOf(host, { from }, file) {
  const { dir, name } = path.parse(file)
  const last = path.parse(from).name
  if (path.isAbsolute(from) || (last !== name && last !== path.basename(dir)) || isInstalled(from, file)) return false
  return (await host.resolve(from, file)) === file
}

/**
 * @param {Host} host
 * @param {string} file
 * @param {Partial<ImportsNeed>} open
 * @param {Components} [components]
 * @param {Imports} [imports]
 */
export async function lookUp(host, file, open, components, imports) {
  /** @type {Found} */
  const found = { tags: [], directives: [], template: [], script: [], ownTags: [], unknownTags: [], failures: [] }
  const warns = components?.options.warnUnknown !== false && !isDependency(file)

  /**
   * @param {'tags' | 'directives' | 'template' | 'script'} kind
   * @param {(name: string) => Promise<Meaning | 'itself' | undefined> | undefined} resolve
   */
  async function add(kind, resolve) {
    const names = open[kind]
    if (!names?.length) return
    const answers = await Promise.allSettled(
      names.map(async (name) => {
        const meaning = await resolve(name)
        return typeof meaning === 'object' && (await isAliasOf(host, meaning, file)) ? 'itself' : meaning
      }),
    )
    answers.forEach((answer, index) => {
      const name = names[index]
      if (answer.status === 'rejected') found.failures.push([name, answer.reason.message])
      else if (answer.value === 'itself') found.ownTags.push(...(kind === 'tags' ? [name] : []))
      else if (answer.value) found[kind].push([name, answer.value])
      else if (kind === 'tags' && warns && !components?.isRegistered(name)) found.unknownTags.push(name)
    })
  }

  /** @param {string} name */
  const directive = async (name) =>
    (await imports?.resolve('directive', pascalCase(name), file)) ?? components?.resolveDirective(name)
  /** @param {string} name */
  const value = (name) => imports?.resolve('value', name, file)

  await add('tags', (tag) => components?.resolveTag(tag, file, open.recursiveName))
  await add('directives', directive)
  await add('script', value)
  if (imports && importsIntoTemplates(imports.options)) await add('template', value)
  return found
}
