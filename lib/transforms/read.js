// Reads the compiler's tree into records. It comes as a line of JSON with some strings, and then a run of numbers:
//
//   nodes   = count (type range (element | value))*
//   element = name tagType ns count prop* nodes isSelfClosing
//   prop    = range name isDirective value count name* value (0 | value value value value)
//   value   = 0 | 2*form+isOwn+2 range
//   name    = 0 | start+1 length
//   range   = start length
//
// A text is that range of the source, or the next of the strings where the value `isOwn` or the name is 0.
// A number takes a character for each six bits, the lowest first, and 64 is added to all but its last.
/// <reference lib="es2024.string" />
import { Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Leaf, Loop, Parsed, Prop, Value } from './records.js' */

export class Reader {
  /**
   * @param {string} tree
   * @param {string} source
   */
  constructor(tree, source) {
    this.tree = tree
    this.at = tree.indexOf('\n') + 1
    /** Those that have not been read, the next one last. @type {string[]} */
    this.strings = JSON.parse(tree.slice(0, this.at)).reverse()
    // As the compiler got it, which takes no half of a surrogate pair.
    this.source = source.toWellFormed()
    /** Every prop so far. @type {Prop[]} */
    this.props = emptyList()
  }

  number() {
    let number = 0
    for (let shift = 0; ; shift += 6) {
      const digit = this.tree.charCodeAt(this.at++)
      number |= (digit & 63) << shift
      if (!(digit & 64)) return number
    }
  }

  string() {
    return /** @type {string} */ (this.strings.pop())
  }

  nodes() {
    /** @type {(Parsed | Leaf)[]} */
    const nodes = emptyList()
    for (let count = this.number(); count > 0; count--) {
      const type = /** @type {(Parsed | Leaf)[0]} */ (this.number())
      const start = this.number()
      const end = start + this.number()
      nodes.push(
        type === Type.ELEMENT ? this.element(start, end) : [type, start, end, /** @type {Value} */ (this.value())],
      )
    }
    return nodes
  }

  /**
   * @param {number} start
   * @param {number} end
   * @returns {Parsed}
   */
  element(start, end) {
    const tag = this.name()
    const tagType = this.number()
    const ns = this.number()
    const props = emptyList()
    for (let count = this.number(); count > 0; count--) props.push(this.prop())
    return [Type.ELEMENT, start, end, tag, tagType, ns, props, this.nodes(), this.number() === 1]
  }

  prop() {
    const start = this.number()
    const end = start + this.number()
    const name = this.name()
    const isDirective = this.number() === 1
    const argument = this.value()
    const modifiers = emptyList()
    for (let count = this.number(); count > 0; count--) modifiers.push(this.name())
    const value = this.value()
    const source = this.value()
    /** @type {Loop | null} */
    const loop = source && [source, this.value(), this.value(), this.value()]
    /** @type {Prop} */
    const prop = [start, end, name, isDirective, argument, modifiers, value, loop, this.props.length]
    this.props.push(prop)
    return prop
  }

  /** @returns {Value | null} */
  value() {
    const kind = this.number()
    if (kind === 0) return null
    const start = this.number()
    const end = start + this.number()
    return [(kind >> 1) - 1, kind & 1 ? this.string() : this.source.slice(start, end), start, end]
  }

  name() {
    const start = this.number() - 1
    return start < 0 ? this.string() : this.source.slice(start, start + this.number())
  }
}
