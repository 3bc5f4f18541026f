// Turns props and leaves back into records. One that has not changed gives the very record that it gave before.
import { codeOf, constTypeOf, SourceExpression, sourceRecord, valueRecord } from './expressions.js'
import { handOver } from './hand-over.js'
import { LAZY } from './lazy.js'
import { rangeOf } from './locations.js'
import { isIdentifier } from './names.js'
import { grammarOf, isStaticArgument } from './nodes.js'
import { RECORD, sameItems, Type } from './records.js'

/** @import { LeafRecord, LoopRecord, ValueRecord } from '../../../lib/boundary.js' */
/** @import { Scope } from './names.js' */
/** @import { Node, PropRecord, Range } from './records.js' */
/** @import { TransformState } from './state.js' */

/** The element that a prop belongs to, or the parent of a leaf. @typedef {{ scope: Scope, at: Range }} Place */

/**
 * @param {ValueRecord | undefined} left
 * @param {ValueRecord | undefined} right
 */
export function sameValue(left, right) {
  if (left === right || typeof left !== 'object' || typeof right !== 'object') return left === right
  const isSameCode = left.text === right.text && left.fromProp === right.fromProp
  return isSameCode && left.constType === right.constType && left.isCompound === right.isCompound
}

/**
 * @param {PropRecord} left
 * @param {PropRecord} right
 */
const sameProp = (left, right) =>
  left.name === right.name &&
  left.isDirective === right.isDirective &&
  sameValue(left.argument, right.argument) &&
  sameValue(left.value, right.value) &&
  sameItems(left.modifiers ?? [], right.modifiers ?? []) &&
  (!left.loop || LOOP_PARTS.every((part) => sameValue(left.loop?.[part], right.loop?.[part])))

const LOOP_PARTS = /** @type {const} */ (['source', 'value', 'key', 'index'])

/** @param {Node} node */
const textOf = ({ content }) =>
  typeof content === 'string' ? content : handOver('gives a node a `content` that is no string')

/**
 * Parameters, handlers and a loop's source always go back as written, since the compiler has to analyse them.
 * @param {Node} exp
 * @param {Place} place
 */
function asWritten(exp, place) {
  const lazy = exp[LAZY]
  if (lazy?.scope && !lazy.isUnchanged(exp)) handOver('edits the parameters of a slot or a loop')
  return sourceRecord(exp, place.at)
}

/**
 * Vue's `transformOn` does not cache a name that has a `constType`, and the compiler works that out for itself.
 * @param {Node} exp
 * @param {Place} place
 */
function handlerRecord(exp, place) {
  const record = asWritten(exp, place)
  const isMarked = record !== exp[LAZY]?.record && exp.constType > 0 && isIdentifier(record.text)
  return isMarked ? handOver('gives a handler a `constType`') : record
}

/**
 * Vue's `transformModel` reads the value from `exp`, and looks up the variable to assign by `exp.loc.source`. The
 * compiler takes one text for both.
 * @param {TransformState} state
 * @param {Node} exp
 * @param {Place} place
 */
function modelRecord(state, exp, place) {
  const record = valueRecord(state, exp, place)
  const lazy = exp[LAZY]
  if (typeof record === 'object' && record.constType === undefined) {
    if (!lazy.members && !lazy.loc) return record
    const names = [exp.loc.source.trim(), record.text.trim()]
    const kinds = state.inline ? /^(?:props|literal|setup-(?!reactive))/ : /^(?:props|literal|setup-const)/
    const isRedirected = names[0] !== names[1] && names.some((name) => kinds.test(state.bindings[name]))
    return isRedirected ? handOver('gives `v-model` a `loc.source` that is not its expression') : record
  }
  const { start, end } = rangeOf(exp, place.at)
  const target = new SourceExpression(state, { text: exp.loc.source, start, end }, 'expression')
  target.scope = place.scope
  const isSame = codeOf(target.view()) === codeOf(exp) && constTypeOf(target.view()) === constTypeOf(exp)
  return isSame ? target.record : handOver('gives `v-model` finished code')
}

/**
 * @param {TransformState} state
 * @param {Node} directive
 * @param {Place} place
 */
function expRecord(state, { name, arg, exp }, place) {
  if (!exp || name === 'for') return
  const grammar = grammarOf(name, arg)
  if (grammar !== 'expression') return grammar === 'handler' ? handlerRecord(exp, place) : asWritten(exp, place)
  return name === 'model' ? modelRecord(state, exp, place) : valueRecord(state, exp, place)
}

/**
 * @param {Node} directive
 * @param {Place} place
 * @returns {LoopRecord}
 */
function loopRecord({ forParseResult }, place) {
  const { source, value, key, index } = forParseResult ?? handOver('adds a `v-for` without a `forParseResult`')
  if (!source[LAZY]?.scope) handOver('gives `v-for` finished code')
  const alias = (/** @type {Node | undefined} */ part) => (part ? asWritten(part, place) : undefined)
  return { source: asWritten(source, place), value: alias(value), key: alias(key), index: alias(index) }
}

/** @param {Node | string} modifier */
const modifierName = (modifier) =>
  typeof modifier === 'object' ? modifier.content : handOver('gives a modifier as a string')

/**
 * A cheap test that settles nearly every prop. Where it says no, the prop may still be the same.
 * @param {Node} prop
 * @param {PropRecord} record
 * @param {Place} place
 */
function isUntouched(prop, record, place) {
  const { name, type } = prop
  if (type === Type.ATTRIBUTE)
    return !record.isDirective && name === record.name && prop.value?.content === record.value
  if (type !== Type.DIRECTIVE || !record.isDirective || name !== record.name || name === 'for') return false
  const { arg, exp, modifiers } = prop
  const { argument, modifiers: names, value } = record
  if (typeof argument === 'string' ? !isStaticArgument(arg, argument) || arg.constType < 3 : argument || arg)
    return false
  if (names ? !sameItems(modifiers.map(modifierName), names) : modifiers?.length) return false
  if (!exp) return value === undefined
  const lazy = exp[LAZY]
  if (!(lazy instanceof SourceExpression) || lazy.record !== value || lazy.members || lazy.loc) return false
  return lazy.scope === place.scope || grammarOf(name, arg) !== 'expression'
}

/**
 * The same cheap test of whether `props` would give `records`.
 * @param {Node[]} props
 * @param {PropRecord[]} records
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
 * @param {TransformState} state
 * @param {Node} prop
 * @param {Place} place
 * @returns {PropRecord}
 */
export function propRecord(state, prop, place) {
  const before = prop[RECORD]
  if (before && isUntouched(prop, before, place)) return before
  const record = describeProp(state, prop, place)
  return before && sameProp(record, before) ? before : (prop[RECORD] = record)
}

/** @type {(state: TransformState, element: Node, place: Place) => PropRecord[]} */
export function propRecords(state, { props }, place) {
  const records = []
  for (const prop of props) records.push(propRecord(state, prop, place))
  return records
}

/** @type {typeof propRecord} */
function describeProp(state, prop, place) {
  const { start, end } = rangeOf(prop, place.at)
  const name = String(prop.name)
  if (prop.type === Type.ATTRIBUTE) return { start, end, name, value: prop.value ? textOf(prop.value) : undefined }
  return {
    start,
    end,
    name,
    isDirective: true,
    argument: prop.arg ? valueRecord(state, prop.arg, place) : undefined,
    modifiers: prop.modifiers?.map(modifierName),
    value: expRecord(state, prop, place),
    loop: name === 'for' ? loopRecord(prop, place) : undefined,
  }
}

/**
 * @param {TransformState} state
 * @param {Node} node
 * @param {Place} place
 * @returns {LeafRecord}
 */
export function leafRecord(state, node, place) {
  const { type, [RECORD]: before } = node
  const value = type === Type.INTERPOLATION ? valueRecord(state, node.content, place) : textOf(node)
  if (type === Type.INTERPOLATION && typeof value === 'string') handOver('interpolates a static expression')
  if (before?.type === type && sameValue(before.value, value)) return before
  const { start, end } = rangeOf(node, place.at)
  return (node[RECORD] = { type, start, end, value })
}
