// `context.components`, `context.directives` and `context.helpers`. They depend on the script's bindings, which few
// transforms use, so tags wait in a list until one of the three is read.
import { createRequire } from 'node:module'
import { handOver } from './hand-over.js'
import { camelize, pascalize } from './names.js'

/** @import { TransformState } from './state.js' */

/** @typedef {'components' | 'directives'} Kind */

const RESOLVERS = { components: 'resolveComponent', directives: 'resolveDirective' }
/** @type {Map<string, symbol>} */
const symbols = new Map()
/** @type {Map<symbol, string>} */
const helperNames = new Map()

/**
 * Where a transform has loaded Vue's compiler for its symbols, those are the ones that it will compare with.
 * @returns {Record<symbol, string>[]}
 */
function vueHelperTables() {
  const loaded = Object.entries(createRequire(import.meta.url).cache)
  return loaded.flatMap(([file, module]) => (file.includes('compiler-core') && module?.exports.helperNameMap) || [])
}

/** @param {string} name */
export function helperSymbol(name) {
  let symbol = symbols.get(name)
  if (!symbol) {
    const known = vueHelperTables().flatMap((table) =>
      Object.getOwnPropertySymbols(table).filter((key) => table[key] === name),
    )
    symbol = known[0] ?? Symbol(name)
    symbols.set(name, symbol)
    helperNames.set(symbol, name)
  }
  return symbol
}

/** @param {symbol} symbol */
export function helperName(symbol) {
  // A production build of Vue gives its symbols no description.
  const name = helperNames.get(symbol) ?? vueHelperTables().find((table) => symbol in table)?.[symbol]
  helperNames.set(symbol, name ?? handOver(`asks for the unknown helper ${String(symbol)}`))
  return /** @type {string} */ (name)
}

/** Stands for the helpers that only the compiler knows of. Using it, or its name, as text hands the file over. */
export const OTHER_HELPERS = new Proxy({}, { get: () => handOver('lists `context.helpers`') })

/** Vue's map of helpers, as far as it is known: the two resolvers, and whatever transforms have asked for. */
class Helpers {
  /** @param {Map<string, number>} counts */
  constructor(counts) {
    this.counts = counts
  }

  /** @param {symbol} symbol */
  #resolver(symbol) {
    const name = typeof symbol === 'symbol' ? helperName(symbol) : ''
    return Object.values(RESOLVERS).includes(name)
      ? name
      : handOver(`uses \`context.helpers\` for \`${name || 'others'}\``)
  }

  /** @param {symbol} symbol */
  has(symbol) {
    return (
      (typeof symbol === 'symbol' && this.counts.has(helperName(symbol))) || this.counts.has(this.#resolver(symbol))
    )
  }

  /** @param {symbol} symbol */
  delete(symbol) {
    return this.counts.delete(this.#resolver(symbol))
  }

  *keys() {
    yield* Array.from(this.counts.keys(), helperSymbol)
    yield OTHER_HELPERS
  }
}

for (const member of ['get', 'set', 'size', 'clear', 'values', 'entries', 'forEach', Symbol.iterator]) {
  const reason = typeof member === 'string' ? `uses \`context.helpers.${member}\`` : 'lists `context.helpers`'
  Object.defineProperty(Helpers.prototype, member, { get: () => handOver(reason) })
}

export class LookUps {
  /** @type {{ kind: Kind, name: string }[]} */
  #waiting = []
  /** @type {Record<Kind, Set<string>> | undefined} */
  #sets
  /** How often each helper has been asked for. @type {Map<string, number>} */
  counts = new Map()

  /** @param {TransformState} state */
  constructor(state) {
    this.state = state
  }

  get isRead() {
    return !!this.#sets
  }

  get sets() {
    if (!this.#sets) {
      this.#sets = { components: new Set(), directives: new Set() }
      for (const { kind, name } of this.#waiting) this.add(kind, name)
    }
    return this.#sets
  }

  get helpers() {
    void this.sets
    return new Helpers(this.counts)
  }

  /**
   * @param {string} name
   * @param {number} [count]
   */
  request(name, count = 1) {
    this.counts.set(name, (this.counts.get(name) ?? 0) + count)
  }

  /** @param {string} name */
  release(name) {
    if (Object.values(RESOLVERS).includes(name)) void this.sets
    const count = this.counts.get(name) ?? handOver(`calls \`context.removeHelper\` for \`${name}\``)
    if (count > 1) this.counts.set(name, count - 1)
    else this.counts.delete(name)
  }

  /**
   * @param {Kind} kind
   * @param {string} name
   */
  add(kind, name) {
    if (!this.#sets) return void this.#waiting.push({ kind, name })
    const { bindings, selfName, lookedUp } = this.state
    const variable = kind === 'directives' ? `v-${name}` : name.split('.')[0]
    const isVariable = (/** @type {string} */ spelling) => /^(?:setup-|literal-|props$)/.test(bindings[spelling])
    if (bindings.__isScriptSetup !== false && [variable, camelize(variable), pascalize(variable)].some(isVariable))
      return
    this.#sets[kind].add(kind === 'components' && pascalize(name) === selfName ? `${name}__self` : name)
    lookedUp[kind].add(name)
    this.request(RESOLVERS[kind])
  }

  /**
   * Adds what the vnode branch of a server slot has looked up.
   * @param {LookUps} inner
   */
  absorb(inner) {
    if (!inner.#sets) for (const { kind, name } of inner.#waiting) this.add(kind, name)
    else
      for (const kind of /** @type {const} */ (['components', 'directives'])) {
        for (const name of inner.#sets[kind]) this.sets[kind].add(name)
      }
    if (inner.#sets) void this.sets
    for (const [name, count] of inner.counts) this.request(name, count)
  }
}
