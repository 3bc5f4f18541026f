// Puts together what the compiler is told about the transforms' work.
import { codeOf } from './expressions.js'

/** @import { ElementRecord, UserChanges, TreeRecord } from '../../../lib/boundary.js' */
/** @import { EditedNode, PropRecord } from './records.js' */
/** @import { Walk } from './walk.js' */

/**
 * @param {Walk} walk
 * @param {EditedNode[]} children The root's.
 * @param {PropRecord[]} parsed Every prop of the template.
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
    tree: isEdited ? flatten(children, parsed) : undefined,
    imports,
    reports,
    helpers: Array.from(helpers, (name) => ({ name, isMentioned: mentioned.has(name) })),
    components: names('components'),
    directives: names('directives'),
  }
}

/**
 * A list in which each element names its children by their index, since the compiler reads no deeply nested JSON.
 * @param {EditedNode[]} top
 * @param {PropRecord[]} parsed The compiler still has these, so they go back as their index.
 * @returns {TreeRecord}
 */
function flatten(top, parsed) {
  const indexes = new Map(parsed.map((prop, index) => [prop, index]))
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
