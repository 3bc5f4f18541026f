// Says whose code the JavaScript thread is running. Hooks overlap while they wait, so their own durations say little.
import { createHook, executionAsyncResource } from 'node:async_hooks'

/** @typedef {{ name: string, milliseconds: number, calls: number }} Account */

export class Clock {
  /** @type {(Account | undefined)[]} The one that is charged now is last. */
  #running = []
  #since = performance.now()
  /** @type {WeakMap<object, Account>} Who started each promise, timer or request. */
  #owners = new WeakMap()

  constructor() {
    createHook({
      init: (_id, _type, _trigger, resource) => {
        const owner = this.#running.at(-1)
        if (owner) this.#owners.set(resource, owner)
      },
      before: () => this.#enter(this.#owners.get(executionAsyncResource())),
      after: () => this.#leave(),
    }).enable()
  }

  /**
   * Charges `work`, and what runs after each of its `await`s, to `account`.
   * @template T
   * @param {Account} account
   * @param {() => T} work
   */
  charge(account, work) {
    this.#enter(account)
    try {
      return work()
    } finally {
      this.#leave()
    }
  }

  /** @param {Account | undefined} account */
  #enter(account) {
    this.#settle()
    this.#running.push(account)
  }

  #leave() {
    this.#settle()
    this.#running.pop()
  }

  #settle() {
    const [now, account] = [performance.now(), this.#running.at(-1)]
    if (account) account.milliseconds += now - this.#since
    this.#since = now
  }
}
