// Reads the compiler's tree, one flat list of numbers and strings, into records.
//
//   nodes   = count (type start end (element | value))*
//   element = name tagType ns count prop* nodes isSelfClosing
//   prop    = start end name isDirective value count name* value (0 | value value value value)
//   value   = 0 | form+1 string? start end
//   name    = string | start end
//
// Where there is no string, the text is that range of the source.
/// <reference lib="es2024.string" />
import { Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Leaf, Loop, Parsed, Prop, Value } from './records.js' */

export class Reader {
  /**
   * @param {string} json
   * @param {string} source
   */
  constructor(json, source) {
    /** @type {any[]} */
    this.items = JSON.parse(json)
    // A list with no string in it would have another shape.
    this.items.push('')
    this.at = 0
    // As the compiler got it, which takes no half of a surrogate pair.
    this.source = source.toWellFormed()
    /** Every prop so far. @type {Prop[]} */
    this.props = emptyList()
  }

  nodes() {
    const { items } = this
    /** @type {(Parsed | Leaf)[]} */
    const nodes = emptyList()
    for (let count = items[this.at++]; count > 0; count--) {
      const { at } = this
      const type = items[at]
      const start = items[at + 1]
      const end = items[at + 2]
      this.at = at + 3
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
    const { items, at } = this
    const props = emptyList()
    this.at = at + 3
    for (let count = items[at + 2]; count > 0; count--) props.push(this.prop())
    return [Type.ELEMENT, start, end, tag, items[at], items[at + 1], props, this.nodes(), items[this.at++] === 1]
  }

  prop() {
    const { items, at } = this
    this.at = at + 2
    const name = this.name()
    const isDirective = items[this.at++] === 1
    const argument = this.value()
    const modifiers = emptyList()
    for (let count = items[this.at++]; count > 0; count--) modifiers.push(this.name())
    const value = this.value()
    const source = this.value()
    /** @type {Loop | null} */
    const loop = source && [source, this.value(), this.value(), this.value()]
    /** @type {Prop} */
    const prop = [items[at], items[at + 1], name, isDirective, argument, modifiers, value, loop, this.props.length]
    this.props.push(prop)
    return prop
  }

  /** @returns {Value | null} */
  value() {
    const { items } = this
    const form = items[this.at++] - 1
    if (form < 0) return null
    const first = items[this.at]
    const isOwn = typeof first === 'string'
    const at = (this.at += isOwn ? 3 : 2)
    const start = items[at - 2]
    const end = items[at - 1]
    return [form, isOwn ? first : this.source.slice(start, end), start, end]
  }

  /** @returns {string} */
  name() {
    const first = this.items[this.at++]
    return typeof first === 'string' ? first : this.source.slice(first, this.items[this.at++])
  }
}
