// A component that is being compiled. It is opened once, says what it needs, and is finished.
import { releaseMemoryAfter } from './memory.js'
import { readResult } from './result.js'

/** @import { Reply } from './addon.js' */
/** @import { Need } from './boundary.js' */
/** @import { Unit as Interface } from './compile.js' */

/** @implements {Interface} */
export class Unit {
  #reply
  #source
  #filename

  /**
   * @param {Reply} reply
   * @param {string} source
   * @param {string} filename
   */
  constructor(reply, source, filename) {
    this.#reply = reply
    this.#source = source
    this.#filename = filename
  }

  get #waiting() {
    const [, , , waiting] = this.#reply
    return waiting
  }

  /** @returns {Need | undefined} */
  next() {
    const [need] = this.#reply
    return this.#waiting ? JSON.parse(need) : undefined
  }

  /** @param {unknown} answer To what `next` gave. */
  supply(answer) {
    if (!this.#waiting) throw new Error('This compile needs nothing.')
    this.#reply = this.#waiting.supply(JSON.stringify(answer))
  }

  finish() {
    if (this.#waiting) throw new Error('This compile still needs an answer.')
    releaseMemoryAfter(this.#source)
    return readResult(this.#reply, this.#source, this.#filename)
  }

  close() {
    this.#waiting?.close()
  }
}
