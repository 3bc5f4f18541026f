// Calls the users' transforms on each node, in Vue's order and with what Vue's own steps would have done by then.
import { discarded, discardedCode, heldList, newVisit, rowsOf, sealChildren } from './children.js'
import { contextOf } from './context.js'
import { areUntouched, leafRecord, propRecords } from './describe.js'
import { describeEntry, enterElement, fillShorthands, isAsParsed, lookUpName } from './entering.js'
import { rewrite } from './expressions.js'
import { TRANSITION } from './generated.js'
import { lack, stopIfLacking } from './lacking.js'
import {
  compileDirectives,
  describeExit,
  keepsTextBare,
  leaveTransition,
  mergeText,
  rewriteHandlers,
  seal,
} from './leaving.js'
import { LookUps } from './look-ups.js'
import { findDirective, isLeaf, isSlotTemplate, rootNode } from './nodes.js'
import { Form, RECORD, Role, sameItems, Type } from './records.js'
import { emptyList } from './shapes.js'
import { visitElse, visitFor, visitIf } from './structure.js'
import { HAS_CUSTOM, HAS_HANDLER, HAS_SHORTHAND, HAS_STRUCTURE, traitsOf } from './traits.js'
import { slotWrappers } from './vnode-branches.js'

/** @import { Visit } from './children.js' */
/** @import { Entry } from './entering.js' */
/** @import { Scope } from './names.js' */
/** @import { Element, Node } from './records.js' */
/** @import { Run } from './run.js' */

/** @typedef {{ transform: Function, exit: () => void }[]} Exits */

/** @param {Node} prop */
const isBranch = ({ type, name }) => type === Type.DIRECTIVE && (name === 'if' || name === 'else' || name === 'else-if')

/**
 * @param {Exits} exits
 * @param {Function} transform
 * @param {(() => void) | (() => void)[]} result
 */
function withExits(exits, transform, result) {
  if (Array.isArray(result)) result.forEach((exit) => exits.push({ transform, exit }))
  else exits.push({ transform, exit: result })
  return exits
}

export class Walk {
  // As in Vue, these say where the latest visit began, and are not put back when a node is left.
  /** @type {Node | null} */
  parent = null
  /** @type {Node | null} */
  grandParent = null
  childIndex = 0
  /** @type {Node | null} */
  current = null
  /** The position in the list that holds the current node. */
  #cursor = { index: 0 }
  /** The place of the nearest element that has one. @type {[number, number]} */
  at = [0, 0]
  isInOnce = false
  /** The wrapper's list of children, before any transform saw it. @type {Node[]} */
  #wrapped = []
  /** @type {unknown[]} */
  #wrappedRecords = []
  context = contextOf(this)

  /**
   * @param {Run} run
   * @param {Node} root
   * @param {Scope} scope
   * @param {Walk} [outer] Given for the vnode branch of a server slot.
   */
  constructor(run, root, scope, outer) {
    this.run = run
    this.root = root
    this.scope = scope
    this.pushesStrings = run.settings.ssr && !outer
    /** @type {{ vFor: number, vSlot: number, vPre: number, vOnce: number }} */
    this.depths = { vFor: 0, vSlot: 0, vPre: 0, vOnce: 0, ...outer?.depths }
    this.lookUps = new LookUps(run)
    /** The `<template>` around a vnode branch. @type {Node | undefined} */
    this.wrapper = outer && root.children[0]
  }

  /** @param {Node} node */
  replace(node) {
    if (!this.current || !this.parent) throw new Error('The root, and a node that is removed, cannot be replaced.')
    this.parent.children[this.childIndex] = this.current = node
  }

  /** @param {Node} [node] */
  remove(node) {
    const index = node ? (this.parent?.children.indexOf(node) ?? -1) : this.current ? this.childIndex : -1
    if (!this.parent || index < 0) throw new Error('Only a child of the current parent can be removed.')
    const isCurrent = !node || node === this.current
    if (isCurrent) this.current = null
    else if (index < this.childIndex) this.childIndex--
    else return void this.parent.children.splice(index, 1)
    this.#cursor.index--
    this.parent.children.splice(index, 1)
  }

  /**
   * @param {Node} node
   * @returns {Exits | undefined}
   */
  callTransforms(node) {
    const { run } = this
    /** @type {Exits | undefined} */
    let exits
    const transforms = run.nodeTransforms
    for (let index = 0; index < transforms.length; index++) {
      const transform = transforms[index]
      run.culprit = transform
      const result = transform(node, this.context)
      stopIfLacking()
      if (result) exits = withExits(exits ?? [], transform, result)
      if (!this.current) break
      node = this.current
    }
    run.culprit = undefined
    return exits
  }

  /**
   * @param {Node} node
   * @param {Exits | undefined} exits
   */
  callExits(node, exits) {
    this.current = node
    if (!exits) return
    for (let index = exits.length - 1; index >= 0; index--) {
      const { transform, exit } = exits[index]
      this.run.culprit = transform
      exit()
      stopIfLacking()
      if (this.current !== node) lack('removes or replaces a node on leaving it')
    }
    this.run.culprit = undefined
  }

  /** @param {unknown[]} parsed The records of the root's children. */
  visitRoot(parsed) {
    const { root } = this
    this.current = root
    const exits = this.callTransforms(root)
    const visits = this.visitChildren(root, parsed, this.at)
    this.callExits(root, exits)
    return rowsOf(this.run, root.children, visits, { scope: this.scope, at: this.at })
  }

  /**
   * @param {Node} parent
   * @param {unknown[]} parsed The records that the children have if none was added, moved or removed.
   * @param {[number, number]} at
   */
  visitChildren(parent, parsed, at) {
    /** @type {Visit[]} */
    const visits = emptyList()
    const outside = this.at
    let count = 0
    this.at = at
    for (const cursor = { index: 0 }; cursor.index < parent.children.length; cursor.index++) {
      const node = parent.children[cursor.index]
      this.grandParent = this.parent
      this.parent = parent
      this.childIndex = cursor.index
      this.#cursor = cursor
      this.current = node
      if (node[RECORD] !== parsed[count++]) this.run.isEdited = true
      if (node.type === Type.ELEMENT) this.#visitElement(node, visits)
      else this.#visitLeaf(node, visits)
    }
    if (count !== parsed.length) this.run.isEdited = true
    this.at = outside
    return visits
  }

  /**
   * @param {Node} node
   * @param {Visit[]} visits
   */
  #visitLeaf(node, visits) {
    const { run } = this
    if (!isLeaf(node)) lack(`puts a node of type ${node.type} among \`children\``)
    const parsed = node[RECORD]
    const isCode = node.type === Type.INTERPOLATION
    if (isCode) node.content = rewrite(run, node.content, this.scope, 'expression', this.at)
    const rewritten = isCode && leafRecord(run, node, this)
    const exits = this.callTransforms(node)
    const left = this.current
    if (rewritten && (left !== node || leafRecord(run, node, this) !== rewritten)) {
      visits.push(newVisit(null, [discardedCode(rewritten[3], this.at)]))
    }
    if (left !== node) run.isEdited = true
    if (left) this.#finish(left, undefined, exits, visits, parsed)
  }

  /**
   * @param {Node} node
   * @param {Visit[]} visits
   */
  #visitElement(node, visits) {
    const traits = traitsOf(node.props)
    if (traits & HAS_SHORTHAND) fillShorthands(this.run, node)
    if (traits & HAS_STRUCTURE) this.#visitStructure(node, traits, visits)
    else this.#visitTag(node, traits, visits)
  }

  /**
   * Takes the structural directives apart, one for each visit.
   * @param {Node} node
   * @param {number} traits
   * @param {Visit[]} visits
   */
  #visitStructure(node, traits, visits) {
    const { run } = this
    const wasInOnce = this.isInOnce
    this.isInOnce = wasInOnce || (!run.settings.ssr && !!findDirective(node, 'once'))
    const isStructural = !isSlotTemplate(node)
    const branch = isStructural && node.props.find(isBranch)
    const loop = isStructural && findDirective(node, 'for')
    if (branch?.name === 'if') visitIf(this, node, branch, visits)
    else if (!branch || !visitElse(this, node, branch, visits)) {
      if (loop) visitFor(this, node, loop, visits)
      else this.#visitTag(node, traits, visits)
    }
    this.isInOnce = wasInOnce
  }

  /**
   * @param {Node} node
   * @param {number} traits
   * @param {Visit[]} visits
   */
  #visitTag(node, traits, visits) {
    const { run, scope } = this
    const { vSlot } = this.depths
    const isDropped =
      !run.settings.ssr && node.tagType === Role.ELEMENT && (node.tag === 'script' || node.tag === 'style')
    const entry = isDropped ? describeEntry(this, node) : enterElement(this, node, traits)
    run.isEdited ||= node !== this.wrapper && !isAsParsed(entry.row, node[RECORD], run.taken.get(node))
    if (isDropped) this.remove()
    const exits = isDropped ? undefined : this.callTransforms(node)
    const left = this.current
    if (left !== node && node === this.wrapper) lack("removes or replaces the `<template>` around a slot's content")
    const isKept = left?.type === Type.ELEMENT
    // On the server Vue goes on to compile the element that it entered, although text has taken its place.
    const isCompiled = isKept || (!!left && this.pushesStrings)
    if (!isKept) {
      run.isEdited ||= !isDropped
      visits.push(newVisit(null, [isCompiled ? discarded([entry.row], entry.at) : { ...entry.row, isRemoved: true }]))
    }
    if (left) this.#finish(left, isKept ? entry : undefined, exits, visits)
    this.scope = scope
    this.depths.vSlot = vSlot
    if (left && !this.pushesStrings && left.children !== node.children) this.#mergeAbandonedText(node)
    if (!isCompiled) return
    if (!isKept && entry.hadChildren) entry.row.children = [[Type.TEXT, 0, 0, [Form.TEXT, '', 0, 0]]]
    if (entry.copy) entry.row.vnodeBranches = slotWrappers(entry.copy).map((slot) => this.#vnodeBranch(slot, entry))
    this.#compile(isKept ? left : node, entry, entry.row)
  }

  /**
   * Vue still merges the text of an element that was replaced, and imports what that text would need.
   * @param {Node} element
   */
  #mergeAbandonedText(element) {
    const children = element.children.slice()
    mergeText(children, keepsTextBare(this, element))
    if (children.some((/** @type {Node} */ { type }) => type === Type.TEXT_CALL))
      this.lookUps.request('createTextVNode')
  }

  /**
   * Visits the children of what the transforms left in a node's place, and calls their exits.
   * @param {Node} node
   * @param {Entry | undefined} entry
   * @param {Exits | undefined} exits
   * @param {Visit[]} visits
   * @param {unknown} [parsed]
   * @returns {Element | undefined}
   */
  #finish(node, entry, exits, visits, parsed) {
    const { run } = this
    if (isLeaf(node)) {
      this.callExits(node, exits)
      return void visits.push(newVisit(node, emptyList(), parsed))
    }
    if (node.type !== Type.ELEMENT) lack(`replaces a node with one of type ${node.type}`)
    if (!entry) {
      const blank = describeEntry(this, { ...node, props: [], children: [] })
      const row = /** @type {Element} */ (this.#finish(node, blank, exits, visits))
      return void this.#compile(node, blank, row)
    }
    const { row, node: entered } = entry
    const held = entered === this.wrapper ? this.#wrapped : entry.children
    const place = { scope: this.scope, at: entry.at }
    const records = entered === this.wrapper ? this.#wrappedRecords : (node[RECORD]?.[7] ?? [])
    const inner = this.visitChildren(node, records, entry.at)
    this.callExits(node, exits)

    const isOutlet = !this.pushesStrings && row.role === Role.SLOT && node.tagType === Role.SLOT
    const printed = isOutlet || entered === this.wrapper ? heldList(run, held, node.children, inner) : undefined
    row.children = rowsOf(run, printed ?? node.children, inner, place)
    // Whether a `<slot>` has a fallback is settled on the way in.
    if (isOutlet && entry.hadChildren !== !!row.children.length)
      row.children = entry.hadChildren ? [discarded([], entry.at)] : []
    if (!this.pushesStrings) {
      // Vue merges the text of the node that it entered, which a replacement shares only if it has the same list.
      row.text = keepsTextBare(this, entered) ? 'bare' : 'merged'
      if (printed) row.text = 'shadowed'
      else if (entered.children !== node.children) row.text = 'apart'
      if (row.text !== 'apart') mergeText(node.children, row.text === 'bare')
    }
    run.isEdited ||= !!printed || node !== entered
    visits.push(newVisit(node, [row]))
    return row
  }

  /**
   * @param {Node} node
   * @param {Entry} entry
   * @param {Element} row
   */
  #compile(node, entry, row) {
    const { run } = this
    const { tag, tagType } = node
    const isClientComponent = !this.pushesStrings && tagType === Role.COMPONENT
    const name = isClientComponent && lookUpName(node)
    if (name) this.lookUps.add('components', name)
    const isSame = node === entry.node && tag === row.tag && tagType === row.role
    const isTransition = isClientComponent && TRANSITION.test(tag)
    const hasNoWork = isSame && !isTransition && !(entry.traits & HAS_CUSTOM) && !run.replacesDirectives
    if (hasNoWork && areUntouched(node.props, entry.records, entry)) {
      row.kept = entry.records.length
      if (entry.traits & HAS_HANDLER) rewriteHandlers(this, entry, node)
      seal(run, entry, node, entry.records)
    } else {
      this.#compileInFull(node, entry, row)
    }
    sealChildren(run, node)
  }

  /**
   * @param {Node} node
   * @param {Entry} entry
   * @param {Element} row
   */
  #compileInFull(node, entry, row) {
    const { run } = this
    const children = node.children.slice()
    const compiled = compileDirectives(this, entry, node)
    if (compiled && !sameItems(children, node.children)) {
      if (children.length) lack('edits the `children` of an element that has some')
      row.children = rowsOf(run, node.children, [], entry)
      row.text = 'apart'
    }
    stopIfLacking()
    run.culprit = undefined
    // Vue cannot finish these as what they have become, and fails or drops the tag. They start again.
    const hasChanged = node.tagType !== row.role || (node !== entry.node && row.role !== Role.SLOT)
    if (hasChanged && (this.pushesStrings || node.tagType === Role.SLOT)) {
      entry = { ...entry }
      entry.records = propRecords(run, node, entry)
      Object.assign(row, { tag: node.tag, role: node.tagType, props: entry.records.slice(), vnodeBranches: undefined })
      run.isEdited = true
    }
    describeExit(this, entry, node, compiled)
    if (!this.pushesStrings && node.tagType === Role.COMPONENT && TRANSITION.test(node.tag)) leaveTransition(node)
    rewriteHandlers(this, entry, node)
    seal(run, entry, node, propRecords(run, node, entry))
  }

  /**
   * @param {Node} wrapper
   * @param {Entry} component
   */
  #vnodeBranch(wrapper, component) {
    const walk = new Walk(this.run, rootNode([wrapper], ''), this.scope, this)
    walk.at = component.at
    walk.#wrapped = wrapper.children
    walk.#wrappedRecords = wrapper.children.map((/** @type {Node} */ child) => child[RECORD])
    const rows = walk.visitRoot([undefined])
    if (rows.length !== 1 || walk.root.children[0] !== wrapper) lack("edits the root around a slot's content")
    this.lookUps.absorb(walk.lookUps)
    return /** @type {Element} */ (rows[0])
  }
}
