// Reads the numbers and texts that `crates/source/src/packer.rs` has put into one string.
import { addon } from './addon.js'

/** `JSON.parse` gives the very strings that equal literals stand for. @type {(string | null)[]} */
const WORDS = [null, ...JSON.parse(addon.packedWords())]

export class Unpacker {
  /** @param {string} packed */
  constructor(packed) {
    this.packed = packed
    this.at = 0
  }

  number() {
    let number = 0
    for (let shift = 0; ; shift += 6) {
      const digit = this.packed.charCodeAt(this.at++)
      number |= (digit & 63) << shift
      if (!(digit & 64)) return number
    }
  }

  /** Where the grammar has a text that may be absent, the caller looks for null. */
  text() {
    const number = this.number()
    if (number < WORDS.length) return /** @type {string} */ (WORDS[number])
    return this.packed.slice(this.at, (this.at += number - WORDS.length))
  }

  rest() {
    return this.packed.slice(this.at)
  }
}
