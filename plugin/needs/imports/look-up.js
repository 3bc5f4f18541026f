// Looks the names that one module leaves open up in the index.
import { pascalCase } from './component-names.js'
import { isDependency } from './files.js'
import { keyOf } from './names.js'

/** @import { Imports as Found, ImportsNeed } from '../../../lib/boundary.js' */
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
 * @param {string} file
 * @param {Partial<ImportsNeed>} open
 * @param {Components} [components]
 * @param {Imports} [imports]
 */
export async function lookUp(file, open, components, imports) {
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
    const answers = await Promise.allSettled(names.map(resolve))
    answers.forEach((answer, index) => {
      const name = names[index]
      if (answer.status === 'rejected') found.failures.push([name, answer.reason.message])
      else if (answer.value === 'itself') found.ownTags.push(name)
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
  if (imports?.options.vueTemplate !== false) await add('template', value)
  return found
}
