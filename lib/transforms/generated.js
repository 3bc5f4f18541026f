// The props that Vue's own steps make before a user's transform sees an element: bound styles, asset URLs and, on the
// server, the spreads of `_attrs` and `_cssVars`.
import { addon } from '../addon.js'
import { propRecord } from './describe.js'
import { Known, simple } from './expressions.js'
import { withhold } from './lacking.js'
import { nowhere } from './locations.js'
import { DirectiveNode, findDirective, isTrivia } from './nodes.js'
import { Form, RECORD, Role, Type } from './records.js'
import { emptyList } from './shapes.js'

/** @import { Entry } from './entering.js' */
/** @import { Node, Prop } from './records.js' */
/** @import { Run } from './run.js' */
/** @import { Walk } from './walk.js' */

export const TRANSITION = /^[Tt]ransition$/
/** Those of Vue's components that render no tag of their own. */
export const TAGLESS = new Set(
  'Teleport teleport Suspense suspense KeepAlive keep-alive BaseTransition base-transition Transition transition'.split(
    ' ',
  ),
)
const ASSET_TAGS = new Set(['img', 'source', 'video', 'image', 'use'])

/**
 * @param {Node | undefined} arg
 * @param {Node} exp
 * @param {Node} loc
 * @returns {Node}
 */
function binding(arg, exp, loc) {
  const directive = new DirectiveNode(undefined, undefined, exp, arg, emptyList(), loc)
  directive.name = 'bind'
  return directive
}

/**
 * Turns an attribute into a binding whose value the compiler works out.
 * @param {Run} run
 * @param {Entry} entry
 * @param {number} index
 * @param {(loc: Node) => Node} make
 */
function bindAttribute(run, entry, index, make) {
  const { props } = entry.node
  const { name, loc } = props[index]
  const value = new Known(run, [Form.CARRIED, '', index, 0], () => make(loc))
  value.owner = entry
  props[index] = binding(simple(name, true, loc), value.view(), loc)
  entry.records[index] = propRecord(run, props[index], entry)
}

/**
 * @param {Run} run
 * @param {Entry} entry
 */
export function bindStaticStyle(run, entry) {
  entry.records.forEach(([, , name, isDirective, , , value], index) => {
    if (name !== 'style' || isDirective || !value) return
    const json = () => addon.askTemplate(JSON.stringify({ style: value[1] }))
    bindAttribute(run, entry, index, (loc) => simple(json(), false, loc, 3))
  })
}

/**
 * @param {Run} run
 * @param {string} tag
 */
export function mayHoldAssetUrls(run, tag) {
  const { tags } = run.settings.assetUrls
  return ASSET_TAGS.has(tag) || (!!tags && (Object.hasOwn(tags, tag) || !!tags['*']))
}

/**
 * @param {Run} run
 * @param {Entry} entry
 */
export function bindAssetUrls(run, entry) {
  const { tag, props } = entry.node
  const { base, includeAbsolute = false, tags } = run.settings.assetUrls
  const attributes = entry.records.map((prop) => (!prop[3] && prop[6] ? [prop[2], prop[6][1]] : null))
  if (!attributes.some(Boolean)) return
  const covered = tags && [Object.hasOwn(tags, tag) ? tags[tag] : [], tags['*'] ?? []].flat(2)
  const assets = { base: base || null, includeAbsolute, covered, tag, attributes, imports: run.importedPaths() }
  /** @type {{ values: [index: number, kind: 'text' | 'file' | 'srcset', text: string][], added: string[] }} */
  const { values, added } = JSON.parse(addon.askTemplate(JSON.stringify({ assets })))
  for (const path of added) run.importAsset(path, props[values[0][0]].loc)
  for (const [index, kind, text] of values) {
    if (kind === 'text') {
      props[index].value.content = text
      entry.records[index] = propRecord(run, props[index], entry)
      continue
    }
    const isHoisted = run.hoistsStatic && (kind === 'srcset' || text.includes(' + '))
    const known = kind === 'file' ? run.hoists.indexOf(text) + 1 : 0
    const name = isHoisted ? `_hoisted_${known || run.hoists.push(text)}` : text
    bindAttribute(run, entry, index, (loc) => {
      if (kind === 'srcset' && !isHoisted) {
        const parts = text
          .split(/(?<=^| \+ )(_imports_\d+)/)
          .map((part, at) => (at % 2 ? simple(part, false, loc, 3) : part))
        return { type: Type.COMPOUND, loc, children: parts.filter(Boolean) }
      }
      const exp = simple(name, false, loc, isHoisted && kind === 'file' && !known ? 2 : 3)
      if (isHoisted) withhold(exp, 'hoisted')
      return exp
    })
  }
}

/** The records of the spreads, which are no edit. @type {WeakSet<Prop>} */
export const injected = new WeakSet()

/**
 * @param {Node} element
 * @param {string} variable
 */
function spread(element, variable) {
  const prop = binding(undefined, simple(variable, false), nowhere())
  injected.add((prop[RECORD] = /** @type {Prop} */ ([0, 0, 'bind', true, null, [], [Form.CODE, variable, 0, 0], null])))
  element.props.push(prop)
}

/** @param {Node} node */
const takesAttributes = (node) => node.type === Type.ELEMENT && node.tagType <= Role.COMPONENT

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
  if (node.tagType === Role.COMPONENT && /^(?:[Tt]ransition|KeepAlive|keep-alive)$/.test(node.tag)) {
    const content = contentOf(root)
    if (content.length === 1 && content[0] === node) return contentOf(node).length === 1 ? node.children[0] : undefined
  }
  if (parent !== root) return
  if (node.type === Type.BRANCH) return contentOf(node).length === 1 && isOneChain(root) ? node.children[0] : undefined
  if (contentOf(root).length === 1) return node
}

/** @param {Node} node */
function spreadCssVars(node) {
  if (node.type !== Type.ELEMENT || node.tagType === Role.SLOT) return
  if (node.tagType === Role.TEMPLATE || TAGLESS.has(node.tag)) node.children.forEach(spreadCssVars)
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
  if (!walk.run.injectsCssVars || walk.parent !== walk.root) return
  if (node.type === Type.ELEMENT) spreadCssVars(node)
  else node.children.forEach(spreadCssVars)
}
