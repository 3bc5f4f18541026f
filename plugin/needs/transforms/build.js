// Builds Vue's nodes from the compiler's records.
import { simple, SourceExpression } from './expressions.js'
import { ElementNode, grammarOf } from './nodes.js'
import { RECORD, Type } from './records.js'

/** @import { ExpressionRecord, Grammar, LeafRecord, LoopRecord } from '../../../lib/boundary.js' */
/** @import { Node, ParsedElement, ParsedNode, PropRecord } from './records.js' */
/** @import { TransformState } from './state.js' */

/** @type {(state: TransformState, records: ParsedNode[]) => Node[]} */
export function buildNodes(state, records) {
  const nodes = []
  for (const record of records) nodes.push('tag' in record ? buildElement(state, record) : buildLeaf(state, record))
  return nodes
}

/** @type {(state: TransformState, record: ExpressionRecord, grammar: Grammar) => Node} */
const buildExpression = (state, record, grammar) => new SourceExpression(state, record, grammar).view()

/**
 * @param {TransformState} state
 * @param {LeafRecord} record
 */
function buildLeaf(state, record) {
  const { type, start, end, value } = record
  const content = typeof value === 'string' ? value : buildExpression(state, value, 'expression')
  return { type, content, loc: state.text.loc(start, end), [RECORD]: record }
}

/**
 * @param {TransformState} state
 * @param {ParsedElement} record
 */
function buildElement(state, record) {
  const props = []
  for (const prop of record.props)
    props.push(prop.isDirective ? buildDirective(state, prop) : buildAttribute(state, prop))
  return new ElementNode(record, props, buildNodes(state, record.children), state.text.loc(record.start, record.end))
}

/**
 * @param {TransformState} state
 * @param {PropRecord} record
 */
function buildAttribute({ text }, record) {
  const { start, end, name, value: content } = record
  const nameEnd = start + name.length
  const nameLoc = text.loc(start, nameEnd)
  const value =
    content === undefined ? undefined : { type: Type.TEXT, content, loc: text.loc(text.valueStart(nameEnd), end) }
  return { type: Type.ATTRIBUTE, name, nameLoc, value, loc: text.loc(start, end), [RECORD]: record }
}

/**
 * @param {TransformState} state
 * @param {PropRecord} record
 */
function buildDirective(state, record) {
  const { text } = state
  const { start, end, name, argument, value, loop } = record
  const nameEnd = text.nameEnd(start, end)
  const rawName = text.source.slice(start, nameEnd)
  // The value that `:name` implies lies within the name. Vue adds it only when the element is entered.
  const hasValue = typeof value === 'object' && value.start > nameEnd
  const exp = hasValue ? buildExpression(state, value, grammarOf(name, argument)) : undefined
  let arg
  if (typeof argument === 'string') {
    const at = start + (rawName[0] === 'v' ? rawName.indexOf(':') : 0) + 1
    arg = simple(argument, true, text.loc(at, at + argument.length))
  } else if (argument) {
    // In Vue, the place of `:[name]` takes in the brackets.
    arg = new SourceExpression(state, argument, 'expression', text.loc(argument.start - 1, argument.end + 1)).view()
  }
  const modifiers = record.modifiers?.map((modifier) => {
    const at = start + rawName.lastIndexOf(`.${modifier}`) + 1
    // The `prop` that `.name` implies is not in the source.
    return at > start + 1 ? simple(modifier, true, text.loc(at, at + modifier.length)) : simple(modifier, false)
  })
  const loc = text.loc(start, end)
  const directive = { type: Type.DIRECTIVE, name, rawName, exp, arg, modifiers: modifiers ?? [], loc, [RECORD]: record }
  if (loop) addLoop(state, directive, loop, text.valueStart(nameEnd), end)
  return directive
}

/**
 * @param {TransformState} state
 * @param {Node} directive
 * @param {LoopRecord} loop
 * @param {number} start That of the value, or of its quote.
 * @param {number} end
 */
function addLoop(state, directive, loop, start, end) {
  const { text } = state
  const quote = Number(/["']/.test(text.source[start]))
  directive.exp = simple(text.source.slice(start + quote, end - quote), false, text.loc(start + quote, end - quote))
  const source = buildExpression(state, loop.source, 'expression')
  const [value, key, index] = [loop.value, loop.key, loop.index].map(
    (alias) => alias && buildExpression(state, alias, 'parameters'),
  )
  directive.forParseResult = { source, value, key, index, finalized: false }
}
