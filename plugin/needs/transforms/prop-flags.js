// Flags for the kinds of prop that an element has. One pass over the props lets most elements skip most of the walk.
import { Type } from './records.js'

/** @import { Node } from './records.js' */

/** `v-if`, `v-else-if`, `v-else`, `v-for` or `v-once`. */
export const HAS_STRUCTURE = 1
export const HAS_SLOT = 2
/** A `:name` without a value. */
export const HAS_SHORTHAND = 4
export const HAS_STATIC_STYLE = 8
export const HAS_HANDLER = 16
/** A directive that is not Vue's. */
export const HAS_CUSTOM = 32

/** The directives that have a transform of Vue's own. */
export const COMPILED_DIRECTIVES = new Set(['bind', 'on', 'model', 'show', 'html', 'text', 'cloak'])

/** Each of Vue's directives, with its flag. @type {Map<string, number>} */
export const VUE_DIRECTIVES = new Map()
for (const name of [...COMPILED_DIRECTIVES, 'memo', 'pre', 'is']) VUE_DIRECTIVES.set(name, 0)
for (const name of ['if', 'else', 'else-if', 'for', 'once']) VUE_DIRECTIVES.set(name, HAS_STRUCTURE)
VUE_DIRECTIVES.set('slot', HAS_SLOT).set('on', HAS_HANDLER)

/** @param {Node[]} props */
export function flagsOf(props) {
  let flags = 0
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    const { name } = prop
    if (prop.type === Type.ATTRIBUTE) flags |= name === 'style' ? HAS_STATIC_STYLE : 0
    else if (name === 'bind') flags |= prop.exp ? 0 : HAS_SHORTHAND
    else flags |= VUE_DIRECTIVES.get(name) ?? HAS_CUSTOM
  }
  return flags
}
