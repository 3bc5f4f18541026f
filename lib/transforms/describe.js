// Turns props and leaves back into records. One that has not changed gives the very record that it gave before.
import { STATE } from './deferred.js'
import { codeOf, valueRecord, Written, writtenRecord } from './expressions.js'
import { lack } from './lacking.js'
import { rangeOf } from './locations.js'
import { grammarOf, isStaticArgument } from './nodes.js'
import { Form, RECORD, Type } from './records.js'
import { emptyList } from './shapes.js'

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
  const alias = (/** @type {Node | undefined} */ part) => (part ? asWritten(part, place) : null)
  return [asWritten(source, place), alias(value), alias(key), alias(index)]
}

/** @param {Node | string} modifier */
const modifierName = (modifier) =>
  typeof modifier === 'object' ? modifier.content : lack('gives a modifier as a string')

/**
 * A quick look that settles nearly every prop. Where it says no, the prop may still be the same.
 * @param {Node} prop
 * @param {Prop} record
 * @param {Place} place
 */
function isUntouched(prop, record, place) {
  const { name, type } = prop
  const value = record[6]
  if (name !== record[2]) return false
  if (!record[3]) return type === Type.ATTRIBUTE && (value ? prop.value?.content === value[1] : !prop.value)
  if (type !== Type.DIRECTIVE || name === 'for') return false
  const { arg, exp, modifiers } = prop
  const argument = record[4]
  if (argument ? argument[0] !== Form.TEXT || !isStaticArgument(arg, argument[1]) : arg) return false
  const names = record[5]
  if (modifiers?.length !== names.length) return false
  for (let index = 0; index < names.length; index++) if (modifiers[index].content !== names[index]) return false
  if (!value || !exp) return !value && !exp
  if (value[0] !== Form.WRITTEN) return false
  const state = exp[STATE]
  if (!state || state.record !== value || state.filled) return false
  return state.scope === place.scope || grammarOf(name, arg) !== 'expression'
}

/**
 * The same quick look at whether `props` would give `records`.
 * @param {Node[]} props
 * @param {Prop[]} records
 * @param {Place} place
 */
export function areUntouched(props, records, place) {
  if (props.length !== records.length) return false
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]
    if (prop[RECORD] !== records[index] || !isUntouched(prop, records[index], place)) return false
  }
  return true
}

/**
 * @param {Run} run
 * @param {Node} prop
 * @param {Place} place
 * @returns {Prop}
 */
export function propRecord(run, prop, place) {
  const before = prop[RECORD]
  return before && isUntouched(prop, before, place) ? before : describeProp(run, prop, place)
}

/**
 * @param {Run} run
 * @param {Node} element
 * @param {Place} place
 * @returns {Prop[]}
 */
export function propRecords(run, { props }, place) {
  const records = emptyList()
  for (let index = 0; index < props.length; index++) records.push(propRecord(run, props[index], place))
  return records
}

/** @type {typeof propRecord} */
function describeProp(run, prop, place) {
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
