// Objects whose members are made when one of them is first accessed. Getters would not survive `{ ...node }`.

/** @import { Node } from './records.js' */

/** Gives the `Lazy` behind an object, without making its members. */
export const LAZY = Symbol('lazy')

/** @param {Lazy} lazy */
const membersOf = (lazy) => (lazy.members ??= lazy.makeMembers())

/** @type {ProxyHandler<Lazy>} */
const TRAPS = {
  get: (lazy, key) => (key === LAZY ? lazy : membersOf(lazy)[key]),
  set: (lazy, key, value) => Reflect.set(membersOf(lazy), key, value),
  has: (lazy, key) => key in membersOf(lazy),
  ownKeys: (lazy) => Reflect.ownKeys(membersOf(lazy)),
  getOwnPropertyDescriptor: (lazy, key) => Reflect.getOwnPropertyDescriptor(membersOf(lazy), key),
  // A proxy may not report a fixed member that its target lacks.
  defineProperty: (lazy, key, given) => Reflect.defineProperty(membersOf(lazy), key, { configurable: true, ...given }),
  deleteProperty: (lazy, key) => Reflect.deleteProperty(membersOf(lazy), key),
  getPrototypeOf: () => Object.prototype,
}

/** What stands behind one proxy. A subclass says what its members are. */
export class Lazy {
  constructor() {
    /** The members, once one has been accessed. @type {Node | undefined} */
    this.members = undefined
  }

  /** @returns {Node} */
  view() {
    return new Proxy(this, TRAPS)
  }

  /** @returns {Node} */
  makeMembers() {
    return {}
  }

  /** `console.log` looks past a proxy for this, and calls it on the proxy. */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return { ...this }
  }
}
