// Turns props and leaves back into records. One that has not changed gives the very record that it gave before.
import { STATE } from './deferred.js'
import { codeOf, valueRecord, Written, writtenRecord } from './expressions.js'
import { lack } from './lacking.js'
import { rangeOf } from './locations.js'
import { grammarOf } from './nodes.js'
import { Form, RECORD, Type } from './records.js'

/** @import { Scope } from './names.js' */
/** @import { Leaf, Loop, Node, Prop, Value } from './records.js' */
/** @import { Run } from './run.js' */

/** The element that a prop belongs to, or the parent of a leaf. @typedef {{ scope: Scope, at: [number, number] }} Place */

/**
 * @param {Value | null} left
 * @param {Value | null} right
 */
const sameValue = (left, right) =>
  left === right ||
  (!!left &&
    !!right &&
    left[0] === right[0] &&
    left[1] === right[1] &&
    (left[0] !== Form.CARRIED || left[2] === right[2]))

/**
 * @param {unknown} text
 * @param {Value | null | undefined} before
 * @returns {Value}
 */
function textRecord(text, before) {
  if (before?.[0] === Form.TEXT && before[1] === text) return before
  if (typeof text !== 'string') lack('gives a node a `content` that is no string')
  return [Form.TEXT, text, 0, 0]
}

/**
 * Parameters and handlers always go back as written, since the compiler needs more of them than their code.
 * @param {Node} exp
 * @param {Place} place
 */
function asWritten(exp, place) {
  const state = exp[STATE]
  if (state?.scope && !state.isUnchanged(exp)) lack('edits the parameters of a slot or a loop')
  return writtenRecord(exp, place.at)
}

/**
 * Vue's `transformModel` reads the target from `exp.loc.source`, so finished code has to be that text, rewritten.
 * @param {Run} run
 * @param {Node} exp
 * @param {Place} place
 */
function modelRecord(run, exp, place) {
  const record = valueRecord(run, exp, place)
  if (record[0] === Form.WRITTEN) return record
  const target = new Written(run, [Form.WRITTEN, exp.loc.source, ...rangeOf(exp, place.at)], 'expression')
  target.scope = place.scope
  return codeOf(run, target.view()) === record[1] ? target.record : lack('gives `v-model` finished code')
}

/**
 * @param {Run} run
 * @param {Node} directive
 * @param {Place} place
 */
function expRecord(run, { name, arg, exp }, place) {
  if (!exp || name === 'for') return null
  if (grammarOf(name, arg) !== 'expression') return asWritten(exp, place)
  return name === 'model' ? modelRecord(run, exp, place) : valueRecord(run, exp, place)
}

/**
 * @param {Node} directive
 * @param {Place} place
 * @returns {Loop}
 */
function loopRecord({ forParseResult }, place) {
  const { source, value, key, index } = forParseResult ?? lack('adds a `v-for` without a `forParseResult`')
  const [item, name, count] = [value, key, index].map((alias) => (alias ? asWritten(alias, place) : null))
  return [asWritten(source, place), item, name, count]
}

/** @param {Node | string} modifier */
const modifierName = (modifier) =>
  typeof modifier === 'object' ? modifier.content : lack('gives a modifier as a string')

/**
 * @param {Run} run
 * @param {Node} prop
 * @param {Place} place
 * @returns {Prop}
 */
export function propRecord(run, prop, place) {
  /** @type {Prop | undefined} */
  const before = prop[RECORD]
  const { name, arg, modifiers } = prop
  const isDirective = prop.type !== Type.ATTRIBUTE
  let isSame = !!before && before[2] === name && before[3] === isDirective
  if (!isDirective) {
    const value = prop.value ? textRecord(prop.value.content, before?.[6]) : null
    if (before && isSame && before[6] === value) return before
    /** @type {Prop} */
    const record = [...rangeOf(prop, place.at), String(name), false, null, [], value, null]
    return (prop[RECORD] = record)
  }
  const isStatic = arg && !arg[STATE] && arg.isStatic
  const argument = !arg ? null : isStatic ? textRecord(arg.content, before?.[4]) : valueRecord(run, arg, place)
  const value = expRecord(run, prop, place)
  const loop = name === 'for' ? loopRecord(prop, place) : null
  if (before && isSame) {
    isSame = sameValue(before[4], argument) && sameValue(before[6], value) && before[5].length === modifiers.length
    for (let index = 0; isSame && index < modifiers.length; index++) {
      isSame = before[5][index] === modifierName(modifiers[index])
    }
    if (isSame && (!loop || loop.every((part, index) => sameValue(part, before[7]?.[index] ?? null)))) return before
  }
  const names = (modifiers ?? []).map(modifierName)
  /** @type {Prop} */
  const record = [...rangeOf(prop, place.at), String(name), true, argument, names, value, loop]
  return (prop[RECORD] = record)
}

/**
 * @param {Run} run
 * @param {Node} node
 * @param {Place} place
 * @returns {Leaf}
 */
export function leafRecord(run, node, place) {
  /** @type {Leaf | undefined} */
  const before = node[RECORD]?.[0] === node.type ? node[RECORD] : undefined
  const value =
    node.type === Type.INTERPOLATION ? valueRecord(run, node.content, place) : textRecord(node.content, before?.[3])
  if (before && sameValue(before[3], value)) return before
  /** @type {Leaf} */
  const record = [node.type, ...rangeOf(node, place.at), value]
  return (node[RECORD] = record)
}
