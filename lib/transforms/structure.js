// `v-if` and `v-for`. Transforms see them as nodes of their own, and the compiler gets them back as directives.
import { discarded, discardedCode, heldList, newVisit, rowsOf, sealChildren } from './children.js'
import { leafRecord, propRecord } from './describe.js'
import { describeEntry, enterLoop, isAsParsed } from './entering.js'
import { rewrite } from './expressions.js'
import { spreadRootProps, TRANSITION } from './generated.js'
import { lack } from './lacking.js'
import { mergeText } from './leaving.js'
import { rangeOf } from './locations.js'
import { copyOfProp, copyOfTag, findDirective, findProp, ForNode, IfNode, isTrivia } from './nodes.js'
import { RECORD, Role, sameItems, Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Visit } from './children.js' */
/** @import { Element, Node, Prop, Row } from './records.js' */
/** @import { Walk } from './walk.js' */

/**
 * Takes a directive off its element.
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 */
function take({ run }, element, directive) {
  element.props.splice(element.props.indexOf(directive), 1)
  const taken = run.taken.get(element)
  if (taken) taken.push(directive[RECORD])
  else run.taken.set(element, [directive[RECORD]])
}

/**
 * The row for a `<template>` that only groups. Vue never visits it, so its props are read from a copy.
 * @param {Walk} walk
 * @param {Node} template
 * @returns {Element}
 */
function templateRow(walk, template) {
  const { row } = describeEntry(walk, copyOfTag(template))
  walk.run.isEdited ||= !isAsParsed(row, template[RECORD], walk.run.taken.get(template))
  return row
}

/**
 * @param {Row[]} children
 * @param {[number, number]} at
 * @param {Prop[]} props
 * @returns {Element}
 */
const standIn = (children, at, props) => ({
  at,
  tag: 'template',
  role: Role.TEMPLATE,
  ns: 0,
  props,
  children,
  isStandIn: true,
})

/**
 * @param {Row | undefined} row
 * @returns {row is Element}
 */
const isKeptElement = (row) => !!row && !Array.isArray(row) && !row.isRemoved

/** @param {Row} row */
const isCommentRow = (row) => Array.isArray(row) && row[0] === Type.COMMENT

/**
 * What Vue reads from an element when it takes `v-if` or `v-for` off it.
 * @param {Node} element
 */
const earlyProps = (element) => [
  !!findProp(element, 'key'),
  !!findDirective(element, 'memo'),
  !!findDirective(element, 'once'),
]

/**
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 * @returns {Node}
 */
function branchNode(walk, element, directive) {
  take(walk, element, directive)
  const isTemplateIf = element.tagType === Role.TEMPLATE
  if (directive.exp) directive.exp = rewrite(walk.run, directive.exp, walk.scope, 'expression', walk.at)
  return {
    type: Type.BRANCH,
    loc: element.loc,
    condition: directive.name === 'else' ? undefined : directive.exp,
    children: isTemplateIf && !findDirective(element, 'for') ? element.children : [element],
    userKey: findProp(element, 'key'),
    isTemplateIf,
  }
}

/**
 * @param {Walk} walk
 * @param {Node} branch
 * @param {{ element: Node, directive: Node, comments: Node[] }} from
 * @returns {Row[]}
 */
function visitBranch(walk, branch, { element, directive, comments }) {
  const { run } = walk
  const place = { scope: walk.scope, at: rangeOf(element, walk.at) }
  const parsed = directive[RECORD]
  const template = branch.isTemplateIf && !findDirective(element, 'for') && templateRow(walk, element)
  const own = template ? (element[RECORD]?.[7] ?? []) : [element[RECORD]]
  const expected = comments.length ? [...comments.map((comment) => comment[RECORD]), ...own] : own
  walk.current = branch
  if (walk.pushesStrings) spreadRootProps(walk, branch)
  const exits = walk.callTransforms(branch)
  if (walk.current !== branch) lack('removes or replaces one branch of a `v-if`')
  const visits = walk.visitChildren(branch, expected, place.at)
  walk.callExits(branch, exits)

  const rows = rowsOf(run, branch.children, visits, place)
  if (!walk.pushesStrings) mergeText(branch.children, false)
  sealChildren(run, branch)
  if (!branch.condition !== (directive.name === 'else' || !directive.exp))
    lack('adds or removes the `condition` of a branch')
  const described = copyOfProp(directive)
  const describe = () => {
    described.exp = branch.condition ?? directive.exp
    return propRecord(run, described, place)
  }
  const record = describe()
  run.isEdited ||= record !== parsed
  run.checkLater(() => describe() === record, 'edits the `condition` of a branch that it has left')

  if (template) {
    template.props.push(record)
    template.children = rows
    return [template]
  }
  const last = rows.at(-1)
  const isAsWritten =
    isKeptElement(last) && rows.length === comments.length + 1 && (last.role !== Role.TEMPLATE || branch.isTemplateIf)
  if (!isAsWritten || (rows.length > 1 && !rows.slice(0, -1).every(isCommentRow))) {
    return [standIn(rows, place.at, [record])]
  }
  last.props.push(record)
  return rows
}

/**
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 * @param {Visit[]} visits
 */
export function visitIf(walk, element, directive, visits) {
  const branch = branchNode(walk, element, directive)
  const node = new IfNode(element.loc, [branch])
  walk.replace(node)
  const exits = walk.callTransforms(node)
  if (!walk.current) {
    const place = { scope: walk.scope, at: rangeOf(element, walk.at) }
    const condition = propRecord(walk.run, directive, place)[6]
    walk.run.isEdited = true
    return void visits.push(newVisit(null, condition ? [discardedCode(condition, place.at)] : []))
  }
  if (walk.current !== node || !sameItems(node.branches, [branch])) lack('replaces a `v-if`, or edits its `branches`')
  const rows = visitBranch(walk, branch, { element, directive, comments: emptyList() })
  walk.callExits(node, exits)
  const visit = newVisit(node, rows)
  visit.branches = [branch]
  visit.elements = [element]
  visits.push(visit)
}

/**
 * Adds a later branch to the chain before it.
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 * @param {Visit[]} visits
 * @returns {boolean} False where there is no chain, which the compiler reports.
 */
export function visitElse(walk, element, directive, visits) {
  const { run } = walk
  const parent = /** @type {Node} */ (walk.parent)
  /** @type {Node[]} */
  const siblings = parent.children
  let first = walk.childIndex
  while (first > 0 && isTrivia(siblings[first - 1])) first--
  const chain = visits.findLast((visit) => visit.node === siblings[first - 1])
  if (!chain?.node || !chain.branches) return false

  const trivia = siblings.slice(first, walk.childIndex)
  for (const node of trivia) {
    const at = visits.findLastIndex((visit) => visit.node === node)
    run.isEdited ||= at < 0 || leafRecord(run, node, walk) !== visits[at].parsed
    if (at >= 0) visits.splice(at, 1)
    walk.remove(node)
  }
  walk.remove()
  const keepsComments = !run.settings.isProduction && !(parent.type === Type.ELEMENT && TRANSITION.test(parent.tag))
  const comments = keepsComments ? trivia.filter((node) => node.type === Type.COMMENT) : []
  const branch = branchNode(walk, element, directive)
  if (comments.length) branch.children = [...comments, ...branch.children]
  chain.node.branches.push(branch)
  chain.branches.push(branch)
  chain.elements?.push(element)
  chain.rows.push(...visitBranch(walk, branch, { element, directive, comments }))
  walk.current = null
  return true
}

/**
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 * @param {Visit[]} visits
 */
export function visitFor(walk, element, directive, visits) {
  const { run, scope: outer } = walk
  const at = rangeOf(element, walk.at)
  const parsed = directive[RECORD]
  take(walk, element, directive)
  const place = { scope: (walk.scope = enterLoop(walk, directive, at)), at }
  const record = propRecord(run, directive, place)
  run.isEdited ||= record !== parsed
  const template = element.tagType === Role.TEMPLATE && templateRow(walk, element)
  const early = earlyProps(element)
  const key = findProp(element, 'key')
  const parseResult = directive.forParseResult
  const { source, value: valueAlias, key: keyAlias, index: objectIndexAlias } = parseResult
  const children = template ? element.children : [element]
  /** @type {Node} */
  const node = new ForNode(directive.loc, parseResult, children)
  const isIntact = () =>
    node.source === source &&
    node.valueAlias === valueAlias &&
    node.keyAlias === keyAlias &&
    node.objectIndexAlias === objectIndexAlias &&
    node.parseResult === parseResult &&
    propRecord(run, directive, place) === record
  run.checkLater(isIntact, 'edits the `source` or the aliases of a `v-for`')

  walk.replace(node)
  walk.depths.vFor++
  if (walk.pushesStrings) spreadRootProps(walk, node)
  const exits = walk.callTransforms(node)
  const visit = newVisit(walk.current, [])
  visit.elements = [element]
  if (!walk.current) {
    run.isEdited = true
    visit.rows.push(discarded([standIn([], at, [record])], at))
  } else {
    if (walk.current !== node) lack('replaces a `v-for`')
    if (!sameItems(early, earlyProps(element)))
      lack('adds or removes `key`, `v-memo` or `v-once` after `v-for` has read it')
    const inner = walk.visitChildren(node, template ? (element[RECORD]?.[7] ?? []) : [element[RECORD]], at)
    walk.callExits(node, exits)
    const row = loopRow(walk, { node, element, key, template }, inner, place)
    row.props.push(record)
    visit.rows.push(row)
    if (!walk.pushesStrings) mergeText(node.children, false)
    sealChildren(run, node)
  }
  visits.push(visit)
  walk.depths.vFor--
  walk.scope = outer
}

/**
 * Where a loop holds anything but one element, Vue's `transformFor` prints the children of the element that had the
 * directive. So `<li v-for>text</li>` leaves its text behind when a transform removes it.
 * @param {Walk} walk
 * @param {{ node: Node, element: Node, key: Node | undefined, template: Element | false }} loop
 * @param {Visit[]} visits
 * @param {import('./describe.js').Place} place
 * @returns {Element}
 */
function loopRow(walk, { node, element, key, template }, visits, place) {
  const { run } = walk
  const isSingle = node.children.length === 1 && node.children[0].type === Type.ELEMENT
  const held = walk.pushesStrings || isSingle ? undefined : heldList(run, element.children, node.children, visits)
  const rows = rowsOf(run, held ?? node.children, visits, place)
  run.isEdited ||= !!held
  const text = held ? (template ? 'shadowed' : 'apart') : 'merged'
  if (template) return Object.assign(template, { children: rows, text })
  if (rows.length === 1 && isKeptElement(rows[0])) return rows[0]
  return { ...standIn(rows, place.at, key?.[RECORD] ? [key[RECORD]] : []), text }
}
