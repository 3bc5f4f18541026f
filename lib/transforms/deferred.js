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

/** The handler of one proxy. A subclass says how to fill it. */
export class Deferred {
  isFilled = false

  /** @returns {Node} */
  view() {
    return new Proxy(new Blank(), this)
  }

  /** @param {Node} _target */
  fill(_target) {}

  /** @param {Node} target */
  #filled(target) {
    if (!this.isFilled) {
      this.isFilled = true
      this.fill(target)
    }
    return target
  }

  /** @type {(target: Node, key: string | symbol) => unknown} */
  get(target, key) {
    return key === STATE ? this : this.#filled(target)[key]
  }

  /** @type {(target: Node, key: string | symbol, value: unknown) => boolean} */
  set(target, key, value) {
    return Reflect.set(this.#filled(target), key, value)
  }

  /** @type {(target: Node, key: string | symbol) => boolean} */
  has(target, key) {
    return key in this.#filled(target)
  }

  /** @param {Node} target */
  ownKeys(target) {
    return Reflect.ownKeys(this.#filled(target))
  }

  /** @type {(target: Node, key: string | symbol) => PropertyDescriptor | undefined} */
  getOwnPropertyDescriptor(target, key) {
    return Reflect.getOwnPropertyDescriptor(this.#filled(target), key)
  }

  /** @type {(target: Node, key: string | symbol, descriptor: PropertyDescriptor) => boolean} */
  defineProperty(target, key, descriptor) {
    return Reflect.defineProperty(this.#filled(target), key, descriptor)
  }

  /** @type {(target: Node, key: string | symbol) => boolean} */
  deleteProperty(target, key) {
    return Reflect.deleteProperty(this.#filled(target), key)
  }
}
