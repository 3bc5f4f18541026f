// What the walks over one template share. On the server there is one more walk for each slot.
import { codeOf, simple } from './expressions.js'
import { handOver, readOnly } from './hand-over.js'
import { SourceText } from './locations.js'
import { pascalize } from './names.js'
import { VUE_DIRECTIVES } from './prop-flags.js'

/** @import { TransformReport } from '../../../lib/boundary.js' */
/** @import { Settings } from './run.js' */
/** @import { Node, PropRecord } from './records.js' */

export class TransformState {
  /** Whether the tree differs from what the compiler would make of the source by itself. */
  isEdited = false
  asksForHelpers = false
  /** The running node transform, or the name of a directive transform. @type {Function | string | undefined} */
  activeTransform
  /** What `context.onError` and `context.onWarn` were given. @type {TransformReport[]} */
  reports = []
  /** `context.imports` @type {{ exp: Node | string, path: string }[]} */
  imports = []
  /** At the index of each import that is an asset's: its path before any transform saw it. @type {string[]} */
  assetPaths = []
  /** The code of the asset URLs that are hoisted. @type {string[]} */
  hoists = []
  /** The `v-if` and `v-for` taken off each element. @type {Map<Node, PropRecord[]>} */
  taken = new Map()
  /** Every name that was ever in `context.components` or `context.directives`. */
  lookedUp = { components: new Set(), directives: new Set() }
  /** Code that the compiler prints as it stands. @type {string[]} */
  finishedCode = []
  /** @type {Record<string, any> | undefined} */
  #bindings
  /** @type {{ holds: () => boolean, reason: string }[]} */
  #checks = []

  /** @param {Settings} settings */
  constructor(settings) {
    const { compilerOptions, ssr } = settings
    this.settings = settings
    this.text = new SourceText(settings.source)
    this.inline = settings.inline
    /** @type {Function[]} */
    this.nodeTransforms = compilerOptions.nodeTransforms ?? []
    /** @type {Map<string, Function | undefined>} */
    this.directiveTransforms = new Map(Object.entries(compilerOptions.directiveTransforms ?? {}))
    /** Whether a user's transform is for one of Vue's own directives. */
    this.replacesDirectives = [...this.directiveTransforms.keys()].some((name) => VUE_DIRECTIVES.has(name))
    this.hoistsStatic = !ssr && (compilerOptions.hoistStatic ?? true)
    this.injectsCssVars = ssr && settings.hasCssVars
  }

  get bindings() {
    return (this.#bindings ??= readOnly(this.settings.bindings(), 'context.bindingMetadata'))
  }

  get selfName() {
    const stem = /([^/\\]+)\.\w+$/.exec(this.settings.filename.split('?')[0])?.[1]
    return stem ? pascalize(stem) : null
  }

  /**
   * Hands the file over unless something still holds when every transform has run.
   * @param {() => boolean} holds
   * @param {string} reason
   */
  checkLater(holds, reason) {
    this.#checks.push({ holds, reason })
  }

  runChecks() {
    this.#checks.forEach(({ holds, reason }) => holds() || handOver(reason))
  }

  /**
   * @param {Node | string} problem
   * @param {boolean} isError
   */
  report(problem, isError) {
    const { message, loc } = typeof problem === 'string' ? { message: problem, loc: undefined } : problem
    const [start, end] = [loc?.start, loc?.end].map((position) => Math.max(0, position?.offset | 0))
    this.reports.push({ message: String(message), start, end, isError })
  }

  /**
   * @param {string} path
   * @param {Node} loc
   */
  importAsset(path, loc) {
    const index = this.imports.length
    this.imports.push({ exp: simple(`_imports_${index}`, false, loc, 3), path })
    this.assetPaths[index] = path
    const isInPlace = () => !!this.imports[index] && codeOf(this.imports[index].exp) === `_imports_${index}`
    this.checkLater(isInPlace, "removes or moves an asset's entry in `context.imports`")
  }
}
