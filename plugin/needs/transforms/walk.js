// Calls the users' transforms on each node, in Vue's order and with what Vue's own steps would have done by then.
import { discarded, discardedCode, childrenOnEntry, editedChildren, watchChildren } from './children.js'
import { contextOf } from './context.js'
import { areUntouched, leafRecord, propRecords } from './describe.js'
import { describeEntry, enterElement, fillShorthands, isAsParsed, lookUpName } from './entering.js'
import { rewrite } from './expressions.js'
import { TRANSITION } from './generated.js'
import { handOver, stopIfHandedOver } from './hand-over.js'
import {
  compileDirectives,
  describeExit,
  keepsTextBare,
  leaveTransition,
  mergeText,
  rewriteHandlers,
  watchElement,
} from './leaving.js'
import { LookUps } from './look-ups.js'
import { findDirective, isLeaf, isSlotTemplate, rootNode } from './nodes.js'
import { RECORD, TagType, sameItems, Type } from './records.js'
import { visitElse, visitFor, visitIf } from './structure.js'
import { HAS_CUSTOM, HAS_HANDLER, HAS_SHORTHAND, HAS_STRUCTURE, flagsOf } from './prop-flags.js'
import { slotWrappers } from './vnode-branches.js'

/** @import { Visit } from './children.js' */
/** @import { Entry } from './entering.js' */
/** @import { Scope } from './names.js' */
/** @import { EditedElement, Node, Range } from './records.js' */
/** @import { TransformState } from './state.js' */

/** @typedef {{ transform: Function, exit: () => void }[]} Exits */

/** @param {Node} prop */
const isBranch = ({ type, name }) => type === Type.DIRECTIVE && (name === 'if' || name === 'else' || name === 'else-if')

export class Walk {
  // As in Vue, these four say where the latest visit began, and are not put back when a node is left.
  /** @type {Node | null} */
  parent = null
  /** @type {Node | null} */
  grandParent = null
  childIndex = 0
  /** @type {Node | null} */
  current = null
  /** The position in the list that holds the current node. */
  #cursor = { index: 0 }
  /** The place of the nearest element that has one. @type {Range} */
  at = { start: 0, end: 0 }
  isInOnce = false
  /** The wrapper's list of children, before any transform saw it. @type {Node[]} */
  #wrapped = []
  /** @type {unknown[]} */
  #wrappedRecords = []
  context = contextOf(this)

  /**
   * @param {TransformState} state
   * @param {Node} root
   * @param {Scope} scope
   * @param {Walk} [outer] Given for the vnode branch of a server slot.
   */
  constructor(state, root, scope, outer) {
    this.state = state
    this.root = root
    this.scope = scope
    /** `context.ssr`: false on the client, and in the vnode branch of a server slot. */
    this.pushesStrings = state.settings.ssr && !outer
    /** @type {{ vFor: number, vSlot: number, vPre: number, vOnce: number }} */
    this.depths = { vFor: 0, vSlot: 0, vPre: 0, vOnce: 0, ...outer?.depths }
    this.lookUps = new LookUps(state)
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
    const { state } = this
    /** @type {Exits | undefined} */
    let exits
    const transforms = state.nodeTransforms
    for (let index = 0; index < transforms.length; index++) {
      const transform = transforms[index]
      state.activeTransform = transform
      const result = transform(node, this.context)
      stopIfHandedOver()
      if (result) for (const exit of [result].flat()) (exits ??= []).push({ transform, exit })
      if (!this.current) break
      node = this.current
    }
    state.activeTransform = undefined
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
      this.state.activeTransform = transform
      exit()
      stopIfHandedOver()
      if (this.current !== node) handOver('removes or replaces a node on leaving it')
    }
    this.state.activeTransform = undefined
  }

  /** @param {unknown[]} parsed The records of the root's children. */
  visitRoot(parsed) {
    const { root } = this
    this.current = root
    const exits = this.callTransforms(root)
    const visits = this.visitChildren(root, parsed, this.at)
    this.callExits(root, exits)
    return editedChildren(this.state, root.children, visits, { scope: this.scope, at: this.at })
  }

  /**
   * @param {Node} parent
   * @param {unknown[]} parsed The records that the children have if none was added, moved or removed.
   * @param {Range} at
   */
  visitChildren(parent, parsed, at) {
    /** @type {Visit[]} */
    const visits = []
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
      if (node[RECORD] !== parsed[count++]) this.state.isEdited = true
      if (node.type === Type.ELEMENT) this.#visitElement(node, visits)
      else this.#visitLeaf(node, visits)
    }
    if (count !== parsed.length) this.state.isEdited = true
    this.at = outside
    return visits
  }

  /**
   * @param {Node} node
   * @param {Visit[]} visits
   */
  #visitLeaf(node, visits) {
    const { state } = this
    if (!isLeaf(node)) handOver(`puts a node of type ${node.type} among \`children\``)
    const parsed = node[RECORD]
    const isCode = node.type === Type.INTERPOLATION
    if (isCode) node.content = rewrite(state, node.content, this.scope, 'expression', this.at)
    const rewritten = isCode && leafRecord(state, node, this)
    const exits = this.callTransforms(node)
    const left = this.current
    if (rewritten && (left !== node || leafRecord(state, node, this) !== rewritten)) {
      visits.push({ node: null, editedNodes: [discardedCode(rewritten.value, this.at)] })
    }
    if (left !== node) state.isEdited = true
    if (left) this.#finish(left, undefined, exits, visits, parsed)
  }

  /**
   * @param {Node} node
   * @param {Visit[]} visits
   */
  #visitElement(node, visits) {
    const flags = flagsOf(node.props)
    if (flags & HAS_SHORTHAND) fillShorthands(this.state, node)
    if (flags & HAS_STRUCTURE) this.#visitStructure(node, flags, visits)
    else this.#visitTag(node, flags, visits)
  }

  /**
   * Takes the structural directives apart, one for each visit.
   * @param {Node} node
   * @param {number} flags
   * @param {Visit[]} visits
   */
  #visitStructure(node, flags, visits) {
    const { state } = this
    const wasInOnce = this.isInOnce
    this.isInOnce = wasInOnce || (!state.settings.ssr && !!findDirective(node, 'once'))
    const isStructural = !isSlotTemplate(node)
    const branch = isStructural && node.props.find(isBranch)
    const loop = isStructural && findDirective(node, 'for')
    if (branch?.name === 'if') visitIf(this, node, branch, visits)
    else if (!branch || !visitElse(this, node, branch, visits)) {
      if (loop) visitFor(this, node, loop, visits)
      else this.#visitTag(node, flags, visits)
    }
    this.isInOnce = wasInOnce
  }

  /**
   * @param {Node} node
   * @param {number} flags
   * @param {Visit[]} visits
   */
  #visitTag(node, flags, visits) {
    const { state, scope } = this
    const { vSlot } = this.depths
    const isDropped =
      !state.settings.ssr && node.tagType === TagType.ELEMENT && (node.tag === 'script' || node.tag === 'style')
    const entry = isDropped ? describeEntry(this, node) : enterElement(this, node, flags)
    state.isEdited ||= node !== this.wrapper && !isAsParsed(entry.edited, node[RECORD], state.taken.get(node))
    if (isDropped) this.remove()
    const exits = isDropped ? undefined : this.callTransforms(node)
    const left = this.current
    if (left !== node && node === this.wrapper) handOver("removes or replaces the `<template>` around a slot's content")
    const isKept = left?.type === Type.ELEMENT
    // On the server Vue goes on to compile the element that it entered, although text has taken its place.
    const isCompiled = isKept || (!!left && this.pushesStrings)
    if (!isKept) {
      state.isEdited ||= !isDropped
      const removed = isCompiled ? discarded([entry.edited], entry.at) : { ...entry.edited, isRemoved: true }
      visits.push({ node: null, editedNodes: [removed] })
    }
    if (left) this.#finish(left, isKept ? entry : undefined, exits, visits)
    this.scope = scope
    this.depths.vSlot = vSlot
    if (left && !this.pushesStrings && left.children !== node.children) this.#mergeAbandonedText(node)
    if (!isCompiled) return
    if (!isKept && entry.hadChildren) entry.edited.children = [{ type: Type.TEXT, start: 0, end: 0, value: '' }]
    if (entry.copy) entry.edited.vnodeBranches = slotWrappers(entry.copy).map((slot) => this.#vnodeBranch(slot, entry))
    this.#compile(isKept ? left : node, entry, entry.edited)
  }

  /**
   * Vue still merges the text of an element that was replaced, and imports what that text would need.
   * @param {Node} element
   */
  #mergeAbandonedText(element) {
    const children = element.children.slice()
    mergeText(this.state, children, keepsTextBare(this, element))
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
   * @returns {EditedElement | undefined}
   */
  #finish(node, entry, exits, visits, parsed) {
    const { state } = this
    if (isLeaf(node)) {
      this.callExits(node, exits)
      return void visits.push({ node, editedNodes: [], parsed })
    }
    if (node.type !== Type.ELEMENT) handOver(`replaces a node with one of type ${node.type}`)
    if (!entry) {
      const blank = describeEntry(this, { ...node, props: [], children: [] })
      const edited = /** @type {EditedElement} */ (this.#finish(node, blank, exits, visits))
      return void this.#compile(node, blank, edited)
    }
    const { edited, node: entered } = entry
    const held = entered === this.wrapper ? this.#wrapped : entry.children
    const place = { scope: this.scope, at: entry.at }
    const records = entered === this.wrapper ? this.#wrappedRecords : (node[RECORD]?.children ?? [])
    const inner = this.visitChildren(node, records, entry.at)
    this.callExits(node, exits)

    const isOutlet = !this.pushesStrings && edited.tagType === TagType.SLOT && node.tagType === TagType.SLOT
    const printed =
      isOutlet || entered === this.wrapper ? childrenOnEntry(state, held, node.children, inner) : undefined
    edited.children = editedChildren(state, printed ?? node.children, inner, place)
    // Whether a `<slot>` has a fallback is settled on the way in.
    if (isOutlet && entry.hadChildren !== !!edited.children.length)
      edited.children = entry.hadChildren ? [discarded([], entry.at)] : []
    if (!this.pushesStrings) {
      // Vue merges the text of the node that it entered, which a replacement shares only if it has the same list.
      edited.text = keepsTextBare(this, entered) ? 'bare' : 'merged'
      if (printed) edited.text = 'shadowed'
      else if (entered.children !== node.children) edited.text = 'apart'
      if (edited.text !== 'apart') mergeText(state, node.children, edited.text === 'bare')
    }
    state.isEdited ||= !!printed || node !== entered
    visits.push({ node, editedNodes: [edited] })
    return edited
  }

  /**
   * Does what Vue does on leaving an element. Most are untouched, and need no second description.
   * @param {Node} node
   * @param {Entry} entry
   * @param {EditedElement} edited
   */
  #compile(node, entry, edited) {
    const { state } = this
    const { tag, tagType } = node
    const isClientComponent = !this.pushesStrings && tagType === TagType.COMPONENT
    const name = isClientComponent && lookUpName(node)
    if (name) this.lookUps.add('components', name)
    const isSame = node === entry.node && tag === edited.tag && tagType === edited.tagType && node.ns === edited.ns
    const isTransition = isClientComponent && TRANSITION.test(tag)
    const hasNoWork = isSame && !isTransition && !(entry.flags & HAS_CUSTOM) && !state.replacesDirectives
    if (hasNoWork && areUntouched(node.props, entry.records, entry)) {
      edited.keptProps = entry.records.length
      if (entry.flags & HAS_HANDLER) rewriteHandlers(this, entry, node)
      watchElement(state, entry, node, entry.records)
    } else {
      this.#compileInFull(node, entry, edited)
    }
    watchChildren(state, node)
  }

  /**
   * @param {Node} node
   * @param {Entry} entry
   * @param {EditedElement} edited
   */
  #compileInFull(node, entry, edited) {
    const { state } = this
    const children = node.children.slice()
    const compiled = compileDirectives(this, entry, node)
    if (compiled && !sameItems(children, node.children)) {
      if (children.length) handOver('edits the `children` of an element that has some')
      edited.children = editedChildren(state, node.children, [], entry)
      edited.text = 'apart'
    }
    stopIfHandedOver()
    state.activeTransform = undefined
    // Vue fails on these, or drops the tag. They are described as if they had been entered as what they have become.
    const hasChanged = node.tagType !== edited.tagType || (node !== entry.node && edited.tagType !== TagType.SLOT)
    if (hasChanged && (this.pushesStrings || node.tagType === TagType.SLOT)) {
      entry = { ...entry }
      entry.records = propRecords(state, node, entry)
      Object.assign(edited, {
        tag: node.tag,
        tagType: node.tagType,
        props: entry.records.slice(),
        vnodeBranches: undefined,
      })
      state.isEdited = true
    }
    describeExit(this, entry, node, compiled)
    if (!this.pushesStrings && node.tagType === TagType.COMPONENT && TRANSITION.test(node.tag)) leaveTransition(node)
    rewriteHandlers(this, entry, node)
    watchElement(state, entry, node, propRecords(state, node, entry))
  }

  /**
   * Runs the transforms again on a copy of a server slot's content.
   * @param {Node} wrapper
   * @param {Entry} component
   */
  #vnodeBranch(wrapper, component) {
    const walk = new Walk(this.state, rootNode([wrapper], ''), this.scope, this)
    walk.at = component.at
    walk.#wrapped = wrapper.children
    walk.#wrappedRecords = wrapper.children.map((/** @type {Node} */ child) => child[RECORD])
    const editedNodes = walk.visitRoot([undefined])
    if (editedNodes.length !== 1 || walk.root.children[0] !== wrapper)
      handOver("edits the root around a slot's content")
    this.lookUps.absorb(walk.lookUps)
    return /** @type {EditedElement} */ (editedNodes[0])
  }
}
