// Asks resolvers in the format of unplugin-vue-components and unplugin-auto-import, once for each name.

/** @import { Resolver, ResolverResult } from '../../../index.js' */
/** @import { Import } from '../../../lib/boundary.js' */

/** @typedef {{ type?: string, resolve(name: string): ResolverResult | Promise<ResolverResult> }} Single */

/**
 * @param {Resolver | Resolver[] | undefined} resolvers
 * @returns {Single[]}
 */
export const flatResolvers = (resolvers = []) =>
  [resolvers].flat(3).map((resolver) => (typeof resolver === 'function' ? { resolve: resolver } : resolver))

/**
 * @param {Exclude<ResolverResult, false | void | null | undefined>} answer
 * @param {string} exported The export that an answer means if it names none.
 * @returns {Import}
 */
function toImport(answer, exported) {
  if (typeof answer === 'string') return { from: answer, name: 'default' }
  const sideEffects = [answer.sideEffects ?? []].flat().map((side) => (typeof side === 'string' ? side : side.from))
  // The form with `path` is the older one.
  return 'path' in answer
    ? { from: answer.path, name: answer.importName ?? 'default', sideEffects }
    : { from: answer.from, name: answer.name ?? exported, sideEffects }
}

export class Answers {
  /**
   * The names that a resolver has taken so far.
   * @type {Map<string, Import>}
   */
  found = new Map()
  /** @type {Map<string, Promise<Import | undefined>>} */
  #asked = new Map()
  #onFound

  /**
   * @param {Single[]} resolvers
   * @param {() => void} onFound
   */
  constructor(resolvers, onFound) {
    this.resolvers = resolvers
    this.#onFound = onFound
  }

  /**
   * @param {string} name
   * @param {string} [exported] The export that an answer means if it names none.
   */
  ask(name, exported = 'default') {
    if (this.resolvers.length && !this.#asked.has(name)) this.#asked.set(name, this.#first(name, exported))
    return this.#asked.get(name)
  }

  /**
   * @param {string} name
   * @param {string} exported
   */
  async #first(name, exported) {
    try {
      for (const resolver of this.resolvers) {
        const answer = await resolver.resolve(name)
        if (!answer) continue
        const found = toImport(answer, exported)
        if (typeof found.from !== 'string') throw new TypeError('Its answer has no `from`.')
        this.found.set(name, found)
        this.#onFound()
        return found
      }
    } catch (cause) {
      // The next save may find it mended.
      queueMicrotask(() => this.#asked.delete(name))
      throw new Error(`A resolver failed on ${name}: ${/** @type {Error} */ (cause).message}`, { cause })
    }
  }
}
