// Objects whose members are worked out when something first looks at them. Getters would not survive `{ ...node }`.

/** @import { Node } from './records.js' */

/** Gives the `Deferred` behind an object, without filling it. */
export const STATE = Symbol('state')

/** @param {Deferred} state */
function filled(state) {
  if (!state.filled) state.fill((state.filled = {}))
  return state.filled
}

/** @type {ProxyHandler<Deferred>} */
const TRAPS = {
  get: (state, key) => (key === STATE ? state : filled(state)[key]),
  set: (state, key, value) => Reflect.set(filled(state), key, value),
  has: (state, key) => key in filled(state),
  ownKeys: (state) => Reflect.ownKeys(filled(state)),
  getOwnPropertyDescriptor: (state, key) => Reflect.getOwnPropertyDescriptor(filled(state), key),
  // A proxy may not report a fixed member that its target lacks.
  defineProperty: (state, key, given) => Reflect.defineProperty(filled(state), key, { configurable: true, ...given }),
  deleteProperty: (state, key) => Reflect.deleteProperty(filled(state), key),
  getPrototypeOf: () => Object.prototype,
}

/** What stands behind one proxy. A subclass says how to fill it. */
export class Deferred {
  constructor() {
    /** The members, once something has looked. @type {Node | undefined} */
    this.filled = undefined
  }

  /** @returns {Node} */
  view() {
    return new Proxy(this, TRAPS)
  }

  /** @param {Node} _target */
  fill(_target) {}

  /** `console.log` looks past a proxy for this, and calls it on the proxy. */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return { ...this }
  }
}
