// Puts together what the compiler is told about the transforms' work.
import { codeOf } from './expressions.js'

/** @import { ElementRecord, ParsedNode, TemplateTree, UserChanges, TreeRecord } from '../../../lib/boundary.js' */
/** @import { EditedNode, PropRecord } from './records.js' */
/** @import { Walk } from './walk.js' */

/**
 * @param {Walk} walk
 * @param {EditedNode[]} children The root's.
 * @param {TemplateTree} parsed
 * @returns {UserChanges | undefined} Nothing where the transforms have changed nothing.
 */
export function collectEdits({ state, lookUps }, children, parsed) {
  const { isEdited, reports } = state
  const imports = state.imports.map(({ exp, path }, index) => ({
    clause: codeOf(exp),
    path: String(path),
    asset: state.assetPaths[index],
  }))
  const hasOwnImports = imports.some(({ path, asset }) => path !== asset)
  if (!isEdited && !hasOwnImports && !state.asksForHelpers && !lookUps.isRead && !reports.length) return
  // The compiler meets the vnode branches of an edited tree in another order than Vue, so it is given Vue's lists.
  if (isEdited && state.settings.ssr) void lookUps.sets
  const mentioned = new Set(state.finishedCode.join(' ').match(/(?<=\b_)\w+/g))
  const helpers = new Set([...lookUps.counts.keys(), ...['unref', 'isRef'].filter((name) => mentioned.has(name))])
  /** @param {'components' | 'directives'} kind */
  const names = (kind) =>
    lookUps.isRead ? { kept: [...lookUps.sets[kind]], seen: [...state.lookedUp[kind]] } : undefined
  return {
    tree: isEdited ? flatten(children, numberProps(parsed.children, new Map())) : undefined,
    imports,
    reports,
    helpers: Array.from(helpers, (name) => ({ name, isMentioned: mentioned.has(name) })),
    components: names('components'),
    directives: names('directives'),
  }
}

/**
 * The compiler still has the props that it parsed, so those go back as their index in the template.
 * @param {ParsedNode[]} nodes
 * @param {Map<PropRecord, number>} indexes
 */
function numberProps(nodes, indexes) {
  for (const node of nodes) {
    if (!('tag' in node)) continue
    for (const prop of node.props) indexes.set(prop, indexes.size)
    numberProps(node.children, indexes)
  }
  return indexes
}

/**
 * A list in which each element names its children by their index, since the compiler reads no deeply nested JSON.
 * @param {EditedNode[]} top
 * @param {Map<PropRecord, number>} indexes
 * @returns {TreeRecord}
 */
function flatten(top, indexes) {
  /** @type {TreeRecord['nodes']} */
  const nodes = []
  /** @type {(node: EditedNode) => number} */
  const add = (node) => {
    if (!('tag' in node)) return nodes.push({ leaf: node }) - 1
    const props = node.props.map((prop) => indexes.get(prop) ?? prop)
    /** @type {ElementRecord} */
    const element = { ...node, props, children: node.children.map(add), vnodeBranches: node.vnodeBranches?.map(add) }
    return nodes.push({ element }) - 1
  }
  return { top: top.map(add), nodes }
}
