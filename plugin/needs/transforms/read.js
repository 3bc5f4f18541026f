// Makes records of the compiler's flat list. `TemplateTree` gives its grammar.
/// <reference lib="es2024.string" />
import { Type } from './records.js'

/** @import { ExpressionRecord, TemplateTree } from '../../../lib/boundary.js' */
/** @import { ParsedElement, ParsedNode, PropRecord } from './records.js' */

export class TreeReader {
  /** Every prop so far, in the compiler's order. @type {PropRecord[]} */
  props = []
  #at = 0
  #items
  #source

  /**
   * @param {TemplateTree} items
   * @param {string} source
   */
  constructor(items, source) {
    this.#items = items
    // As the compiler got it, which takes no half of a surrogate pair.
    this.#source = source.toWellFormed()
  }

  /** @returns {any} */
  #next() {
    return this.#items[this.#at++]
  }

  /** @returns {ParsedNode[]} */
  nodes() {
    const nodes = []
    for (let count = this.#next(); count > 0; count--) {
      const type = this.#next()
      const start = this.#next()
      const end = this.#next()
      nodes.push(type === Type.ELEMENT ? this.#element(start, end) : { type, start, end, value: this.#value() })
    }
    return nodes
  }

  /**
   * @param {number} start
   * @param {number} end
   * @returns {ParsedElement}
   */
  #element(start, end) {
    const tag = this.#next()
    const tagType = this.#next()
    const ns = this.#next()
    const isSelfClosing = this.#flag()
    const props = []
    for (let count = this.#next(); count > 0; count--) props.push(this.#prop())
    return { start, end, tag, tagType, ns, isSelfClosing, props, children: this.nodes() }
  }

  /** @returns {PropRecord} */
  #prop() {
    const prop = {
      start: this.#next(),
      end: this.#next(),
      name: this.#next(),
      isDirective: this.#flag(),
      argument: this.#value(),
      modifiers: this.#modifiers(),
      value: this.#value(),
      loop: this.#flag() && { source: this.#value(), value: this.#value(), key: this.#value(), index: this.#value() },
    }
    this.props.push(prop)
    return prop
  }

  #flag() {
    return this.#next() ? true : undefined
  }

  #modifiers() {
    const count = this.#next()
    return count ? /** @type {string[]} */ (this.#items.slice(this.#at, (this.#at += count))) : undefined
  }

  /** @returns {any} A text, an {@link ExpressionRecord}, or nothing. */
  #value() {
    const start = this.#next()
    if (typeof start !== 'number') return start ?? undefined
    const end = this.#next()
    return { text: this.#next() ?? this.#source.slice(start, end), start, end }
  }
}
