// Runs users' `nodeTransforms` and `directiveTransforms` on a view of the compiler's tree that is shaped like Vue's.
import { buildNodes } from './build.js'
import { takeNeed } from './lacking.js'
import { Scope } from './names.js'
import { rootNode } from './nodes.js'
import { Reader } from './read.js'
import { Run } from './run.js'
import { Walk } from './walk.js'

/** @import { AssetUrlOptions } from '../compile.js' */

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
 * @property {() => string | null} scopeId Called only if it is read.
 * @property {boolean} slotted
 * @property {boolean} hasCssVars
 * @property {() => Record<string, any>} bindings Called only if they are needed.
 * @property {() => { parse: Function, parseExpression: Function }} babel Called only if an `ast` is read.
 */
/**
 * @typedef {object} Outcome
 * @property {string} [edits] For the compiler, unless nothing changed.
 * @property {{ transform: string, need: string }} [handOver] Why only Vue's own compiler can give the right result.
 */

/** @param {Run} run */
function culpritOf({ culprit, nodeTransforms }) {
  if (typeof culprit === 'string') return culprit
  /** @param {Function} transform */
  const label = (transform) =>
    `nodeTransforms[${nodeTransforms.indexOf(transform)}]${transform.name && ` (${transform.name})`}`
  // An edit is noticed after the transform that made it has returned.
  return (culprit ? [culprit] : nodeTransforms).map(label).join(' or ') || 'directiveTransforms'
}

/**
 * @param {string} tree What the compiler gives for `part: 'tree'`.
 * @param {Settings} settings
 * @returns {Outcome}
 */
export function runTransforms(tree, settings) {
  const run = new Run(settings)
  const reader = new Reader(tree, settings.source)
  const records = reader.nodes()
  const root = rootNode(buildNodes(run, records), settings.source)
  if (!settings.isInComponent) root.loc = run.text.loc(0, settings.source.length)
  const variables = settings.ssr ? ['_attrs', ...(settings.hasCssVars ? ['_cssVars'] : [])] : []
  const walk = new Walk(run, root, new Scope(variables))
  // A transform that kept a node of an earlier template may have touched it since.
  takeNeed()
  try {
    return { edits: run.edits(walk.visitRoot(records), walk.lookUps, reader.props) }
  } catch (error) {
    // The view may be the cause of any error, and Vue's compiler throws it again if it is not.
    const need = takeNeed() ?? `throws "${error instanceof Error ? error.message : error}"`
    return { handOver: { transform: culpritOf(run), need } }
  }
}
