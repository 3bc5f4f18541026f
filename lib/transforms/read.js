// Reads the compiler's tree into records. It comes packed:
//
//   nodes   = count (type range (element | value))*
//   element = tag tagType ns count prop* nodes isSelfClosing
//   prop    = range name isDirective value count modifier* value (0 | value value value value)
//   value   = 0 | 2*form+2 range | 2*form+3 range text
//   range   = start length
//
// A value without a text of its own is that range of the source.
/// <reference lib="es2024.string" />
import { Unpacker } from '../unpacker.js'
import { Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Leaf, Loop, Parsed, Prop, Value } from './records.js' */

export class Reader extends Unpacker {
  /**
   * @param {string} tree
   * @param {string} source
   */
  constructor(tree, source) {
    super(tree)
    // As the compiler got it, which takes no half of a surrogate pair.
    this.source = source.toWellFormed()
    /** Every prop so far. @type {Prop[]} */
    this.props = emptyList()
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
    const tag = this.text()
    const tagType = this.number()
    const ns = this.number()
    const props = emptyList()
    for (let count = this.number(); count > 0; count--) props.push(this.prop())
    return [Type.ELEMENT, start, end, tag, tagType, ns, props, this.nodes(), this.number() === 1]
  }

  prop() {
    const start = this.number()
    const end = start + this.number()
    const name = this.text()
    const isDirective = this.number() === 1
    const argument = this.value()
    const modifiers = emptyList()
    for (let count = this.number(); count > 0; count--) modifiers.push(this.text())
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
    return [(kind >> 1) - 1, kind & 1 ? this.text() : this.source.slice(start, end), start, end]
  }
}
