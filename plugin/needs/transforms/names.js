// The names in an expression: which are the template's own, and what Vue writes for the others.
import { addon } from '../../../lib/addon.js'

/** @import { Grammar, IdentifiersAnswer, IdentifierUsage, Question } from '../../../lib/boundary.js' */

/** @param {Question} question */
export const askCompiler = (question) => JSON.parse(addon.askTemplate(JSON.stringify(question)))

/**
 * Invalid JavaScript has none. It is reported when the template is compiled.
 * @type {(text: string, grammar: Grammar) => IdentifiersAnswer}
 */
export const identifiersOf = (text, grammar) => askCompiler({ identifiers: { text, grammar } })

/** @param {string} text */
export const isIdentifier = (text) => /^(?!\d)[$\w\xA0-\uFFFF]+$/.test(text)

/** @param {string} name */
export const camelize = (name) =>
  name.includes('-') ? name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()) : name

/** @param {string} name */
export const pascalize = (name) => camelize(name).replace(/^./, (first) => first.toUpperCase())

/** The variables of the `v-for` and `v-slot` around a place. */
export class Scope {
  /** @type {string[] | undefined} */
  #names

  /**
   * @param {string[]} patterns Lists of parameters.
   * @param {Scope} [outer]
   */
  constructor(patterns, outer) {
    this.patterns = patterns
    this.outer = outer
  }

  /** @returns {string[]} */
  get names() {
    return (this.#names ??= [
      ...(this.outer?.names ?? []),
      ...this.patterns.flatMap((pattern) => identifiersOf(pattern, 'parameters').declared),
    ])
  }
}

/**
 * What a transform sees in place of `name`. Only the view needs this: the compiler rewrites names itself.
 * @param {string} name
 * @param {IdentifierUsage} usage
 * @param {Record<string, any>} bindings
 * @param {boolean} inline
 */
export function prefixed(name, usage, bindings, inline) {
  /** @type {string} */
  const kind = Object.hasOwn(bindings, name) ? bindings[name] : ''
  const prop = kind === 'props-aliased' ? bindings.__propsAliases[name] : name
  if (!inline) {
    if (kind === 'props-aliased') return `$props['${prop}']`
    return `${/^(setup|literal)/.test(kind) ? '$setup' : kind ? `$${kind}` : '_ctx'}.${name}`
  }
  if (kind.startsWith('props')) return isIdentifier(prop) ? `__props.${prop}` : `__props[${JSON.stringify(prop)}]`
  if (kind.endsWith('const')) return name
  if (!kind.startsWith('setup')) return `_ctx.${name}`
  if (kind !== 'setup-ref' && usage === 'read') return `_unref(${name})`
  if (kind !== 'setup-ref' && usage === 'constructed') return `(_unref(${name}))`
  return kind === 'setup-let' ? name : `${name}.value`
}
