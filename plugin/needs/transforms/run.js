// Runs users' `nodeTransforms` and `directiveTransforms` on a view of the compiler's tree that is shaped like Vue's.
import { buildNodes } from './build.js'
import { collectEdits } from './edits.js'
import { takeHandOverReason } from './hand-over.js'
import { Scope } from './names.js'
import { rootNode } from './nodes.js'
import { TreeReader } from './read.js'
import { TransformState } from './state.js'
import { Walk } from './walk.js'

/** @import { TemplateTree, UserChanges } from '../../../lib/boundary.js' */
/** @import { AssetUrlOptions } from '../../../lib/compile.js' */

/**
 * @typedef {object} Settings
 * @property {string} source The text that the template was parsed from.
 * @property {boolean} isInComponent Whether that is a whole `.vue` file.
 * @property {string} filename
 * @property {import('vue/compiler-sfc').CompilerOptions} compilerOptions
 * @property {AssetUrlOptions} assetUrls
 * @property {boolean} ssr
 * @property {boolean} inline
 * @property {boolean} isProduction
 * @property {boolean} isTypeScript
 * @property {string | null} scopeId
 * @property {boolean} slotted
 * @property {boolean} hasCssVars
 * @property {() => Record<string, any>} bindings Called only if they are read.
 * @property {() => { parse: Function, parseExpression: Function }} babel Called only if an `ast` is read.
 */

/**
 * The transform that a hand-over names. An edit that is noticed between calls may be any transform's.
 * @param {TransformState} state
 */
function transformLabel({ activeTransform, nodeTransforms }) {
  if (typeof activeTransform === 'string') return activeTransform
  /** @param {Function} transform */
  const label = (transform) =>
    `nodeTransforms[${nodeTransforms.indexOf(transform)}]${transform.name && ` (${transform.name})`}`
  return (activeTransform ? [activeTransform] : nodeTransforms).map(label).join(' or ') || 'directiveTransforms'
}

/**
 * @param {TemplateTree} tree
 * @param {Settings} settings
 * @returns {{ edits?: UserChanges, handOver?: string }} The edits, unless nothing changed; or else the reason why
 *   only Vue's own compiler can give the right result.
 */
export function runTransforms(tree, settings) {
  const state = new TransformState(settings)
  const reader = new TreeReader(tree, settings.source)
  const records = reader.nodes()
  const root = rootNode(buildNodes(state, records), settings.source)
  if (!settings.isInComponent) root.loc = state.text.loc(0, settings.source.length)
  const variables = settings.ssr ? ['_attrs', ...(settings.hasCssVars ? ['_cssVars'] : [])] : []
  const walk = new Walk(state, root, new Scope(variables))
  // A transform that kept a node of an earlier template may have touched it since.
  takeHandOverReason()
  try {
    const children = walk.visitRoot(records)
    state.runChecks()
    return { edits: collectEdits(walk, children, reader.props) }
  } catch (error) {
    // The view may be the cause of any error, and Vue's compiler throws it again if it is not.
    const reason = takeHandOverReason() ?? `throws "${error instanceof Error ? error.message : error}"`
    return { handOver: `${transformLabel(state)} ${reason}` }
  }
}
