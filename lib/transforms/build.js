// Builds Vue's nodes from the compiler's records.
import { simple, Written } from './expressions.js'
import { AttributeNode, DirectiveNode, ElementNode, grammarOf } from './nodes.js'
import { Form, RECORD, Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Grammar } from './names.js' */
/** @import { Leaf, Loop, Node, Parsed, Prop, Value } from './records.js' */
/** @import { Run } from './run.js' */

/**
 * @param {Run} run
 * @param {(Parsed | Leaf)[]} records
 */
export function buildNodes(run, records) {
  /** @type {Node[]} */
  const nodes = emptyList()
  for (let index = 0; index < records.length; index++) {
    const record = records[index]
    nodes.push(record[0] === Type.ELEMENT ? buildElement(run, record) : buildLeaf(run, record))
  }
  return nodes
}

/**
 * @param {Run} run
 * @param {Leaf} record
 */
function buildLeaf(run, record) {
  const content = record[0] === Type.INTERPOLATION ? written(run, record[3], 'expression') : record[3][1]
  /** @type {Node} */
  const leaf = { type: record[0], content, loc: run.text.loc(record[1], record[2]) }
  leaf[RECORD] = record
  return leaf
}

/**
 * @param {Run} run
 * @param {Parsed} record
 */
function buildElement(run, record) {
  const loc = run.text.loc(record[1], record[2])
  return new ElementNode(record, buildProps(run, record[6]), buildNodes(run, record[7]), loc)
}

/**
 * @param {Run} run
 * @param {Prop[]} records
 */
function buildProps(run, records) {
  /** @type {Node[]} */
  const props = emptyList()
  for (let index = 0; index < records.length; index++) {
    const record = records[index]
    props.push(record[3] ? buildDirective(run, record) : buildAttribute(run, record))
  }
  return props
}

/**
 * @param {Run} run
 * @param {Value} record
 * @param {Grammar} grammar
 */
const written = (run, record, grammar) => new Written(run, record, grammar).view()

/**
 * @param {Run} run
 * @param {Prop} record
 */
function buildAttribute({ text }, record) {
  const start = record[0]
  const end = record[1]
  const nameEnd = start + record[2].length
  const value = record[6]
    ? { type: Type.TEXT, content: record[6][1], loc: text.loc(text.valueStart(nameEnd), end) }
    : undefined
  return new AttributeNode(record, text.loc(start, nameEnd), value, text.loc(start, end))
}

/**
 * @param {Run} run
 * @param {Prop} record
 */
function buildDirective(run, record) {
  const { text } = run
  const start = record[0]
  const end = record[1]
  const argument = record[4]
  const value = record[6]
  const nameEnd = text.nameEnd(start, end)
  const rawName = text.source.slice(start, nameEnd)
  // The value that `:name` implies comes when the element is entered.
  const exp = value && value[2] > nameEnd ? written(run, value, grammarOf(record[2], argument)) : undefined
  const arg = argument ? buildArgument(run, argument) : undefined
  const modifiers = record[5].length ? buildModifiers(run, record, rawName) : emptyList()
  const directive = new DirectiveNode(record, rawName, exp, arg, modifiers, text.loc(start, end))
  if (record[7]) addLoop(run, directive, record[7], nameEnd, end)
  return directive
}

/**
 * @param {Run} run
 * @param {Prop} record
 * @param {string} rawName
 */
function buildModifiers({ text }, [start, , , , , modifiers], rawName) {
  const nodes = emptyList()
  for (const modifier of modifiers) {
    const at = start + rawName.lastIndexOf(`.${modifier}`) + 1
    nodes.push(at > start + 1 ? simple(modifier, true, text.loc(at, at + modifier.length)) : simple(modifier, false))
  }
  return nodes
}

/**
 * @param {Run} run
 * @param {Node} directive
 * @param {Loop} loop
 * @param {number} nameEnd
 * @param {number} end
 */
function addLoop(run, directive, loop, nameEnd, end) {
  const { text } = run
  const from = text.valueStart(nameEnd)
  const quote = Number(/["']/.test(text.source[from]))
  directive.exp = simple(text.source.slice(from + quote, end - quote), false, text.loc(from + quote, end - quote))
  const [source, item, key, index] = loop.map((part, at) =>
    part ? written(run, part, at ? 'parameters' : 'expression') : undefined,
  )
  directive.forParseResult = { source, value: item, key, index, finalized: false }
}

/**
 * @param {Run} run
 * @param {Value} record
 */
function buildArgument(run, record) {
  if (record[0] === Form.TEXT) return simple(record[1], true, run.text.loc(record[2], record[3]))
  return new Written(run, record, 'expression', 1).view()
}
