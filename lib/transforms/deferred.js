// Objects whose members are worked out when something first looks at them. Getters would not survive `{ ...node }`.

/** @import { Node } from './records.js' */

/** Gives the `Deferred` behind an object, without filling it. */
export const STATE = Symbol('state')

class Blank {
  /** `console.log` looks past a proxy. */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    return { ...this }
  }
}

/**
 * @param {any} state
 * @param {Node} target
 */
function filled(state, target) {
  if (!state.isFilled) {
    state.isFilled = true
    state.fill(target)
  }
  return target
}

/**
 * The handler of one proxy. A subclass says how to fill it, and starts with `isFilled` false. A field or a private
 * method here would cost two more calls for each of the several that a prop has.
 */
export class Deferred {
  /** @returns {Node} */
  view() {
    return new Proxy(new Blank(), this)
  }

  /** @param {Node} _target */
  fill(_target) {}

  /** @type {(target: Node, key: string | symbol) => unknown} */
  get(target, key) {
    return key === STATE ? this : filled(this, target)[key]
  }

  /** @type {(target: Node, key: string | symbol, value: unknown) => boolean} */
  set(target, key, value) {
    return Reflect.set(filled(this, target), key, value)
  }

  /** @type {(target: Node, key: string | symbol) => boolean} */
  has(target, key) {
    return key in filled(this, target)
  }

  /** @param {Node} target */
  ownKeys(target) {
    return Reflect.ownKeys(filled(this, target))
  }

  /** @type {(target: Node, key: string | symbol) => PropertyDescriptor | undefined} */
  getOwnPropertyDescriptor(target, key) {
    return Reflect.getOwnPropertyDescriptor(filled(this, target), key)
  }

  /** @type {(target: Node, key: string | symbol, descriptor: PropertyDescriptor) => boolean} */
  defineProperty(target, key, descriptor) {
    return Reflect.defineProperty(filled(this, target), key, descriptor)
  }

  /** @type {(target: Node, key: string | symbol) => boolean} */
  deleteProperty(target, key) {
    return Reflect.deleteProperty(filled(this, target), key)
  }
}
