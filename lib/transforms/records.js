// The forms in which a template crosses to JavaScript and back. `crates/transforms` holds the other end.

/**
 * A node of Vue's tree. Transforms may put anything into one, so its members are not typed.
 * @typedef {Record<string | symbol, any>} Node
 */
/** @typedef {[form: number, text: string, start: number, end: number]} Value */
/** @typedef {[source: Value, value: Value | null, key: Value | null, index: Value | null]} Loop */
/**
 * @typedef {[start: number, end: number, name: string, isDirective: boolean, argument: Value | null,
 *   modifiers: string[], value: Value | null, loop: Loop | null, index?: number]} Prop Only those that were parsed
 *   have an index, which counts through the template.
 */
/** @typedef {[type: 2 | 3 | 5, start: number, end: number, value: Value]} Leaf */
/**
 * @typedef {[type: 1, start: number, end: number, tag: string, tagType: number, ns: number, props: Prop[],
 *   children: (Parsed | Leaf)[], isSelfClosing: boolean]} Parsed
 */
/**
 * What a `directiveTransform` made of a directive.
 * @typedef {{ directive: Prop, properties: [key: Value, value: Value][], needsRuntime: boolean }} Compiled
 */
/**
 * An element on its way back: as Vue's own steps met it, and in `left` as the users' transforms left it.
 * @typedef {object} Element
 * @property {[start: number, end: number]} at
 * @property {string} tag
 * @property {number} role
 * @property {number} ns
 * @property {Prop[]} props
 * @property {Row[]} children
 * @property {{ tag: string, role: number, props: (number | Prop | Compiled)[] }} [left] A number is one of `props`.
 * @property {number} [kept] In place of `left` where nothing changed: how many of `props` the transforms saw.
 * @property {boolean} [isRemoved] Only what compiling it does to imports and cache slots remains.
 * @property {boolean} [isStandIn] It is a `<template>` around what became of an element with `v-if` or `v-for`.
 * @property {'merged' | 'bare' | 'apart' | 'shadowed'} [text]
 * @property {Element[]} [vnodeBranches]
 */
/** @typedef {Element | Leaf} Row */

/** Vue's `NodeTypes`. */
export const Type = /** @type {const} */ ({
  ROOT: 0,
  ELEMENT: 1,
  TEXT: 2,
  COMMENT: 3,
  SIMPLE: 4,
  INTERPOLATION: 5,
  ATTRIBUTE: 6,
  DIRECTIVE: 7,
  COMPOUND: 8,
  IF: 9,
  BRANCH: 10,
  FOR: 11,
  TEXT_CALL: 12,
})

/** Vue's `ElementTypes`. */
export const Role = /** @type {const} */ ({ ELEMENT: 0, COMPONENT: 1, SLOT: 2, TEMPLATE: 3 })

/** What the text of a `Value` is. */
export const Form = /** @type {const} */ ({
  TEXT: 0,
  /** An expression whose names are yet to be rewritten. */
  WRITTEN: 1,
  /** None: the value is what the compiler makes of the prop whose index is `start`. */
  CARRIED: 2,
  /** Finished code, plus its `constType`. */
  CODE: 4,
  /** The same, where Vue holds it in pieces. */
  COMPOUND_CODE: 8,
})

/** On a node or prop: the record that last described it. While nothing changes, the same record is given again. */
export const RECORD = Symbol('record')

/** A prop as the compiler takes it in full. @param {Prop} prop */
export const withoutIndex = (prop) => /** @type {Prop} */ (prop.slice(0, 8))

/**
 * @param {unknown[]} left
 * @param {unknown[]} right
 */
export function sameItems(left, right) {
  if (left.length !== right.length) return false
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false
  return true
}
