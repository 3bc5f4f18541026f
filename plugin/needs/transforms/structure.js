// `v-if` and `v-for`. Transforms see them as nodes of their own, and the compiler gets them back as directives.
import { discarded, discardedCode, childrenOnEntry, editedChildren, watchChildren } from './children.js'
import { leafRecord, propRecord } from './describe.js'
import { describeEntry, enterLoop, isAsParsed } from './entering.js'
import { rewrite } from './expressions.js'
import { spreadRootProps, TRANSITION } from './generated.js'
import { handOver } from './hand-over.js'
import { mergeText } from './leaving.js'
import { rangeOf } from './locations.js'
import { findDirective, findProp, generatedNode, isTrivia } from './nodes.js'
import { RECORD, TagType, sameItems, Type } from './records.js'

/** @import { Visit } from './children.js' */
/** @import { EditedElement, EditedNode, Node, PropRecord, Range } from './records.js' */
/** @import { Walk } from './walk.js' */

/**
 * Takes a directive off its element.
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 */
function take({ state }, element, directive) {
  element.props.splice(element.props.indexOf(directive), 1)
  const taken = state.taken.get(element)
  if (taken) taken.push(directive[RECORD])
  else state.taken.set(element, [directive[RECORD]])
}

/**
 * Describes a `<template>` that only groups. Vue never visits it, so its props are read from a copy.
 * @param {Walk} walk
 * @param {Node} template
 * @returns {EditedElement}
 */
function editedTemplate(walk, template) {
  const props = template.props.map((/** @type {Node} */ prop) => ({ ...prop }))
  const { edited } = describeEntry(walk, { ...template, props })
  walk.state.isEdited ||= !isAsParsed(edited, template[RECORD], walk.state.taken.get(template))
  return edited
}

/**
 * A `<template>` that holds a `v-if` or `v-for` whose element has been removed, replaced or given siblings.
 * @type {(children: EditedNode[], at: Range, props: PropRecord[]) => EditedElement}
 */
const standIn = (children, { start, end }, props) => ({
  start,
  end,
  tag: 'template',
  tagType: TagType.TEMPLATE,
  props,
  children,
  isStandIn: true,
})

/** @type {(node: EditedNode | undefined) => node is EditedElement} */
const isKeptElement = (node) => !!node && 'tag' in node && !node.isRemoved

/** @param {EditedNode} node */
const isComment = (node) => 'type' in node && node.type === Type.COMMENT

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
  const isTemplateIf = element.tagType === TagType.TEMPLATE
  if (directive.exp) directive.exp = rewrite(walk.state, directive.exp, walk.scope, 'expression', walk.at)
  const userKey = findProp(element, 'key')
  const branch = {
    type: Type.BRANCH,
    loc: element.loc,
    condition: directive.name === 'else' ? undefined : directive.exp,
    children: isTemplateIf && !findDirective(element, 'for') ? element.children : [element],
    userKey,
    isTemplateIf,
  }
  const isIntact = () => branch.userKey === userKey && branch.isTemplateIf === isTemplateIf
  walk.state.checkLater(isIntact, 'edits the `userKey` or `isTemplateIf` of a branch')
  return branch
}

/**
 * @param {Walk} walk
 * @param {Node} branch
 * @param {{ element: Node, directive: Node, comments: Node[] }} from
 * @returns {EditedNode[]}
 */
function visitBranch(walk, branch, { element, directive, comments }) {
  const { state } = walk
  const place = { scope: walk.scope, at: rangeOf(element, walk.at) }
  const parsed = directive[RECORD]
  const template = branch.isTemplateIf && !findDirective(element, 'for') && editedTemplate(walk, element)
  const own = template ? (element[RECORD]?.children ?? []) : [element[RECORD]]
  const expected = comments.length ? [...comments.map((comment) => comment[RECORD]), ...own] : own
  walk.current = branch
  if (walk.pushesStrings) spreadRootProps(walk, branch)
  const exits = walk.callTransforms(branch)
  if (walk.current !== branch) handOver('removes or replaces one branch of a `v-if`')
  const visits = walk.visitChildren(branch, expected, place.at)
  walk.callExits(branch, exits)

  const editedNodes = editedChildren(state, branch.children, visits, place)
  if (!walk.pushesStrings) mergeText(state, branch.children, false)
  watchChildren(state, branch)
  if (!branch.condition !== (directive.name === 'else' || !directive.exp))
    handOver('adds or removes the `condition` of a branch')
  const described = { ...directive }
  const describe = () => {
    described.exp = branch.condition ?? directive.exp
    return propRecord(state, described, place)
  }
  const record = describe()
  state.isEdited ||= record !== parsed
  state.checkLater(() => describe() === record, 'edits the `condition` of a branch that it has left')

  if (template) {
    template.props.push(record)
    template.children = editedNodes
    return [template]
  }
  const last = editedNodes.at(-1)
  const isAsWritten =
    isKeptElement(last) &&
    editedNodes.length === comments.length + 1 &&
    (last.tagType !== TagType.TEMPLATE || branch.isTemplateIf)
  if (!isAsWritten || (editedNodes.length > 1 && !editedNodes.slice(0, -1).every(isComment))) {
    return [standIn(editedNodes, place.at, [record])]
  }
  last.props.push(record)
  return editedNodes
}

/**
 * @param {Walk} walk
 * @param {Node} element
 * @param {Node} directive
 * @param {Visit[]} visits
 */
export function visitIf(walk, element, directive, visits) {
  const branch = branchNode(walk, element, directive)
  const node = generatedNode(Type.IF, element.loc)
  node.branches = [branch]
  walk.replace(node)
  const exits = walk.callTransforms(node)
  if (!walk.current) {
    const place = { scope: walk.scope, at: rangeOf(element, walk.at) }
    const condition = propRecord(walk.state, directive, place).value
    walk.state.isEdited = true
    return void visits.push({ node: null, editedNodes: condition ? [discardedCode(condition, place.at)] : [] })
  }
  if (walk.current !== node || !sameItems(node.branches, [branch]))
    handOver('replaces a `v-if`, or edits its `branches`')
  const editedNodes = visitBranch(walk, branch, { element, directive, comments: [] })
  walk.callExits(node, exits)
  visits.push({ node, editedNodes, branches: [branch], elements: [element] })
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
  const { state } = walk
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
    state.isEdited ||= at < 0 || leafRecord(state, node, walk) !== visits[at].parsed
    if (at >= 0) visits.splice(at, 1)
    walk.remove(node)
  }
  walk.remove()
  const keepsComments = !state.settings.isProduction && !(parent.type === Type.ELEMENT && TRANSITION.test(parent.tag))
  const comments = keepsComments ? trivia.filter((node) => node.type === Type.COMMENT) : []
  const branch = branchNode(walk, element, directive)
  if (comments.length) branch.children = [...comments, ...branch.children]
  chain.node.branches.push(branch)
  chain.branches.push(branch)
  chain.elements?.push(element)
  chain.editedNodes.push(...visitBranch(walk, branch, { element, directive, comments }))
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
  const { state, scope: outer } = walk
  const at = rangeOf(element, walk.at)
  const parsed = directive[RECORD]
  take(walk, element, directive)
  const place = { scope: (walk.scope = enterLoop(walk, directive, at)), at }
  const record = propRecord(state, directive, place)
  state.isEdited ||= record !== parsed
  const template = element.tagType === TagType.TEMPLATE && editedTemplate(walk, element)
  const early = earlyProps(element)
  const key = findProp(element, 'key')
  const parseResult = directive.forParseResult
  const { source, value: valueAlias, key: keyAlias, index: objectIndexAlias } = parseResult
  const children = template ? element.children : [element]
  const node = generatedNode(Type.FOR, directive.loc)
  Object.assign(node, { source, valueAlias, keyAlias, objectIndexAlias, parseResult, children })
  const isIntact = () =>
    node.source === source &&
    node.valueAlias === valueAlias &&
    node.keyAlias === keyAlias &&
    node.objectIndexAlias === objectIndexAlias &&
    node.parseResult === parseResult &&
    propRecord(state, directive, place) === record
  state.checkLater(isIntact, 'edits the `source` or the aliases of a `v-for`')

  walk.replace(node)
  walk.depths.vFor++
  if (walk.pushesStrings) spreadRootProps(walk, node)
  const exits = walk.callTransforms(node)
  /** @type {Visit} */
  const visit = { node: walk.current, editedNodes: [], elements: [element] }
  if (!walk.current) {
    state.isEdited = true
    visit.editedNodes.push(discarded([standIn([], at, [record])], at))
  } else {
    if (walk.current !== node) handOver('replaces a `v-for`')
    if (!sameItems(early, earlyProps(element)))
      handOver('adds or removes `key`, `v-memo` or `v-once` after `v-for` has read it')
    const inner = walk.visitChildren(node, template ? (element[RECORD]?.children ?? []) : [element[RECORD]], at)
    walk.callExits(node, exits)
    const edited = editedLoop(walk, { node, element, key, template }, inner, place)
    edited.props.push(record)
    visit.editedNodes.push(edited)
    if (!walk.pushesStrings) mergeText(state, node.children, false)
    watchChildren(state, node)
  }
  visits.push(visit)
  walk.depths.vFor--
  walk.scope = outer
}

/**
 * Where a loop holds anything but one element, Vue's `transformFor` prints the children of the element that had the
 * directive. So `<li v-for>text</li>` leaves its text behind when a transform removes it.
 * @param {Walk} walk
 * @param {{ node: Node, element: Node, key: Node | undefined, template: EditedElement | false }} loop
 * @param {Visit[]} visits
 * @param {import('./describe.js').Place} place
 * @returns {EditedElement}
 */
function editedLoop(walk, { node, element, key, template }, visits, place) {
  const { state } = walk
  const isSingle = node.children.length === 1 && node.children[0].type === Type.ELEMENT
  const held =
    walk.pushesStrings || isSingle ? undefined : childrenOnEntry(state, element.children, node.children, visits)
  const editedNodes = editedChildren(state, held ?? node.children, visits, place)
  state.isEdited ||= !!held
  const text = held ? (template ? 'shadowed' : 'apart') : 'merged'
  if (template) return Object.assign(template, { children: editedNodes, text })
  if (editedNodes.length === 1 && isKeptElement(editedNodes[0])) return editedNodes[0]
  return { ...standIn(editedNodes, place.at, key?.[RECORD] ? [key[RECORD]] : []), text }
}
