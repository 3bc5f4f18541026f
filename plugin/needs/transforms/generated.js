// The props that Vue's own steps make before a user's transform sees an element: bound styles, asset URLs and, on the
// server, the spreads of `_attrs` and `_cssVars`.
import { propRecord } from './describe.js'
import { LazyExpression, simple } from './expressions.js'
import { handOverOnAccess } from './hand-over.js'
import { stubLocation } from './locations.js'
import { askCompiler } from './names.js'
import { findDirective, isTrivia } from './nodes.js'
import { RECORD, TagType, Type } from './records.js'

/** @import { AssetsAnswer } from '../../../lib/boundary.js' */
/** @import { Entry } from './entering.js' */
/** @import { Node, PropRecord } from './records.js' */
/** @import { TransformState } from './state.js' */
/** @import { Walk } from './walk.js' */

export const TRANSITION = /^[Tt]ransition$/
/** Those of Vue's components that render no tag of their own. */
export const TAGLESS = new Set(
  'Teleport teleport Suspense suspense KeepAlive keep-alive BaseTransition base-transition Transition transition'.split(
    ' ',
  ),
)
const ASSET_TAGS = new Set(['img', 'source', 'video', 'image', 'use'])

/** @type {(arg: Node | undefined, exp: Node, loc: Node) => Node} */
const binding = (arg, exp, loc) => ({ type: Type.DIRECTIVE, name: 'bind', exp, arg, modifiers: [], loc })

/**
 * Turns an attribute into a binding whose value the compiler works out.
 * @param {TransformState} state
 * @param {Entry} entry
 * @param {number} index
 * @param {(loc: Node) => Node} make
 */
function bindAttribute(state, entry, index, make) {
  const { props } = entry.node
  const { name, loc } = props[index]
  const value = new LazyExpression({ text: '', start: 0, end: 0, fromProp: index }, () => make(loc))
  value.owner = entry
  props[index] = binding(simple(name, true, loc), value.view(), loc)
  entry.records[index] = propRecord(state, props[index], entry)
}

/**
 * @param {TransformState} state
 * @param {Entry} entry
 */
export function bindStaticStyle(state, entry) {
  entry.records.forEach(({ name, isDirective, value }, index) => {
    if (name !== 'style' || isDirective || typeof value !== 'string') return
    bindAttribute(state, entry, index, (loc) => simple(askCompiler({ style: value }), false, loc, 3))
  })
}

/**
 * @param {TransformState} state
 * @param {string} tag
 */
export function mayHoldAssetUrls(state, tag) {
  const { tags } = state.settings.assetUrls
  return ASSET_TAGS.has(tag) || (!!tags && (Object.hasOwn(tags, tag) || !!tags['*']))
}

/**
 * @param {TransformState} state
 * @param {Entry} entry
 */
export function bindAssetUrls(state, entry) {
  const { tag, props } = entry.node
  const { base, includeAbsolute = false, tags } = state.settings.assetUrls
  const attributes = entry.records.flatMap(({ name, isDirective, value }, index) =>
    !isDirective && typeof value === 'string' ? { index, name, value } : [],
  )
  if (!attributes.length) return
  const covered = tags ? [Object.hasOwn(tags, tag) ? tags[tag] : [], tags['*'] ?? []].flat(2) : undefined
  const imports = state.imports.map((_, index) => state.assetPaths[index] ?? null)
  const assets = { base: base || undefined, includeAbsolute, covered, tag, attributes, imports }
  /** @type {AssetsAnswer} */
  const { values, added } = askCompiler({ assets })
  for (const path of added) state.importAsset(path, props[values[0].index].loc)
  for (const { index, kind, text } of values) {
    if (kind === 'text') {
      props[index].value.content = text
      entry.records[index] = propRecord(state, props[index], entry)
      continue
    }
    const isHoisted = state.hoistsStatic && (kind === 'srcset' || text.includes(' + '))
    const known = kind === 'file' ? state.hoists.indexOf(text) + 1 : 0
    const name = isHoisted ? `_hoisted_${known || state.hoists.push(text)}` : text
    bindAttribute(state, entry, index, (loc) => {
      if (kind === 'srcset' && !isHoisted) {
        const parts = text
          .split(/(?<=^| \+ )(_imports_\d+)/)
          .map((part, at) => (at % 2 ? simple(part, false, loc, 3) : part))
        return { type: Type.COMPOUND, loc, children: parts.filter(Boolean) }
      }
      const exp = simple(name, false, loc, isHoisted && kind === 'file' && !known ? 2 : 3)
      if (isHoisted) handOverOnAccess(exp, 'hoisted')
      return exp
    })
  }
}

/** The records of the spreads. The compiler adds these itself, so they are not edits. @type {WeakSet<PropRecord>} */
export const injected = new WeakSet()

/**
 * @param {Node} element
 * @param {string} variable
 */
function spread(element, variable) {
  const prop = binding(undefined, simple(variable, false), stubLocation())
  const value = { text: variable, start: 0, end: 0, constType: 0, isCompound: false }
  injected.add((prop[RECORD] = { start: 0, end: 0, name: 'bind', isDirective: true, value }))
  element.props.push(prop)
}

/** @param {Node} node */
const takesAttributes = (node) => node.type === Type.ELEMENT && node.tagType <= TagType.COMPONENT

/**
 * @param {Node} parent
 * @returns {Node[]}
 */
const contentOf = (parent) => parent.children.filter((/** @type {Node} */ child) => !isTrivia(child))

/**
 * Whether the root is one chain of branches. Those after the present one are still elements.
 * @param {Node} root
 */
function isOneChain(root) {
  /** @type {(node: Node, ...names: string[]) => boolean} */
  const has = (node, ...names) => node.type === Type.ELEMENT && names.some((name) => findDirective(node, name))
  const [first, ...rest] = contentOf(root)
  return first.type === Type.IF && rest.every((node) => has(node, 'else', 'else-if') && !has(node, 'if'))
}

/**
 * The element, if any, that gets the component's fallthrough attributes when `node` is entered.
 * @param {Walk} walk
 * @param {Node} node
 * @returns {Node | undefined}
 */
function attrsTarget({ root, parent }, node) {
  if (node.tagType === TagType.COMPONENT && /^(?:[Tt]ransition|KeepAlive|keep-alive)$/.test(node.tag)) {
    const content = contentOf(root)
    if (content.length === 1 && content[0] === node) return contentOf(node).length === 1 ? node.children[0] : undefined
  }
  if (parent !== root) return
  if (node.type === Type.BRANCH) return contentOf(node).length === 1 && isOneChain(root) ? node.children[0] : undefined
  if (contentOf(root).length === 1) return node
}

/** @param {Node} node */
function spreadCssVars(node) {
  if (node.type !== Type.ELEMENT || node.tagType === TagType.SLOT) return
  if (node.tagType === TagType.TEMPLATE || TAGLESS.has(node.tag)) node.children.forEach(spreadCssVars)
  else spread(node, '_cssVars')
}

/**
 * On the server, on entering an element, a branch or a loop.
 * @param {Walk} walk
 * @param {Node} node
 */
export function spreadRootProps(walk, node) {
  const target = attrsTarget(walk, node)
  if (target && takesAttributes(target) && !findDirective(target, 'for')) spread(target, '_attrs')
  if (!walk.state.injectsCssVars || walk.parent !== walk.root) return
  if (node.type === Type.ELEMENT) spreadCssVars(node)
  else node.children.forEach(spreadCssVars)
}
