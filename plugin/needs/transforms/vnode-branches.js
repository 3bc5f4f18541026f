// On the server each slot of a component is compiled twice, to strings and to vnodes. For the second, Vue runs the
// transforms again on a copy from before they saw the component.
import { stubLocation } from './locations.js'
import { findDirective, isSlotTemplate, isTrivia } from './nodes.js'
import { TagType, Type } from './records.js'

/** @import { Node } from './records.js' */

/**
 * @param {Node[]} children
 * @param {Node} [slot]
 * @param {Node} [loop]
 * @returns {Node}
 */
function wrapper(children, slot, loop) {
  const directive = {
    type: Type.DIRECTIVE,
    name: 'slot',
    exp: slot?.exp,
    arg: undefined,
    modifiers: [],
    loc: stubLocation(),
  }
  const props = loop ? [directive, { ...loop }] : slot?.exp ? [directive] : []
  return { type: Type.ELEMENT, ns: 0, tag: 'template', tagType: TagType.TEMPLATE, props, children, loc: stubLocation() }
}

/**
 * A `<template>` around the content of each slot, in the order in which the slots are printed.
 * @param {Node} component
 * @returns {Node[]}
 */
export function slotWrappers(component) {
  /** @type {Node[]} */
  const children = component.children
  const own = findDirective(component, 'slot')
  const templates = children.filter(isSlotTemplate)
  if (own || !templates.length) return children.length ? [wrapper(children, own)] : []
  const loose = children.filter((node) => !isSlotTemplate(node) && node.type !== Type.COMMENT)
  return [
    ...templates.map((node) => wrapper(node.children, findDirective(node, 'slot'), findDirective(node, 'for'))),
    ...(loose.every(isTrivia) ? [] : [wrapper(loose)]),
  ]
}
