// What the walks over one template share, and the edits that they add up to.
import { codeOf, simple } from './expressions.js'
import { lack, readOnly } from './lacking.js'
import { Text } from './locations.js'
import { helperName } from './look-ups.js'
import { pascalize } from './names.js'
import { withoutIndex } from './records.js'
import { VUE_DIRECTIVES } from './traits.js'

/** @import { Settings } from './index.js' */
/** @import { LookUps } from './look-ups.js' */
/** @import { Node, Prop, Row } from './records.js' */

export class Run {
  /** Whether the tree differs from what the compiler would make of the source by itself. */
  isEdited = false
  asksForHelpers = false
  /** The transform that is running. @type {Function | string | undefined} */
  culprit
  /** What `context.onError` and `context.onWarn` were given. @type {object[]} */
  #reports = []
  /** `context.imports` @type {{ exp: Node | string, path: string }[]} */
  imports = []
  /** The path that each asset was imported from, by its index among those. @type {Map<number, string>} */
  #assets = new Map()
  /** The code of the asset URLs that are hoisted. @type {string[]} */
  hoists = []
  /** The `v-if` and `v-for` taken off each element. @type {Map<Node, Prop[]>} */
  taken = new Map()
  /** Every name that was ever in `context.components` or `context.directives`. */
  lookedUp = { components: new Set(), directives: new Set() }
  /** Code that the compiler prints as it stands. @type {string[]} */
  finishedCode = []
  /** @type {Record<string, any> | undefined} */
  #bindings
  /** @type {string | null | undefined} */
  #scopeId
  /** @type {(() => boolean)[]} */
  #checks = []
  /** @type {string[]} */
  #needs = []

  /** @param {Settings} settings */
  constructor(settings) {
    const { compilerOptions, ssr } = settings
    this.settings = settings
    this.text = new Text(settings.source)
    this.inline = settings.inline
    /** @type {Function[]} */
    this.nodeTransforms = compilerOptions.nodeTransforms ?? []
    /** Whether a user's transform is for one of Vue's own directives. */
    this.replacesDirectives = Object.keys(compilerOptions.directiveTransforms ?? {}).some((name) =>
      VUE_DIRECTIVES.has(name),
    )
    this.hoistsStatic = !ssr && (compilerOptions.hoistStatic ?? true)
    this.injectsCssVars = ssr && settings.hasCssVars
  }

  get bindings() {
    return (this.#bindings ??= readOnly(this.settings.bindings(), 'context.bindingMetadata'))
  }

  get scopeId() {
    return (this.#scopeId ??= this.settings.scopeId())
  }

  get selfName() {
    const stem = /([^/\\]+)\.\w+$/.exec(this.settings.filename.split('?')[0])?.[1]
    return stem ? pascalize(stem) : null
  }

  /**
   * @param {string} name
   * @returns {Function | undefined}
   */
  directiveTransform(name) {
    const transforms = this.settings.compilerOptions.directiveTransforms
    return transforms && Object.hasOwn(transforms, name) ? transforms[name] : undefined
  }

  /**
   * A helper's name in finished code.
   * @param {symbol} symbol
   */
  mention(symbol) {
    return `_${helperName(symbol)}`
  }

  /**
   * Something that must still hold when every transform has run.
   * @param {() => boolean} holds
   * @param {string} need What a transform has done if it does not.
   */
  checkLater(holds, need) {
    this.#checks.push(holds)
    this.#needs.push(need)
  }

  /**
   * @param {Node | string} problem
   * @param {boolean} isError
   */
  report(problem, isError) {
    const { message, loc } = typeof problem === 'string' ? { message: problem, loc: undefined } : problem
    const at = [loc?.start, loc?.end].map((position) => Math.max(0, position?.offset | 0))
    this.#reports.push({ message: String(message), at, isError })
  }

  /** The path of each import that is an asset's, by its index. */
  importedPaths() {
    return this.imports.map((_, index) => this.#assets.get(index) ?? null)
  }

  /**
   * @param {string} path
   * @param {Node} loc
   */
  importAsset(path, loc) {
    const index = this.imports.length
    const entry = { exp: simple(`_imports_${index}`, false, loc, 3), path }
    this.imports.push(entry)
    this.#assets.set(index, path)
    const isInPlace = () => !!this.imports[index] && codeOf(this, this.imports[index].exp) === `_imports_${index}`
    this.checkLater(isInPlace, "removes or moves an asset's entry in `context.imports`")
  }

  /**
   * @param {Row[]} rows
   * @param {LookUps} lookUps
   * @param {Prop[]} parsed Every prop of the template.
   * @returns {string | undefined} Nothing where the transforms have changed nothing.
   */
  edits(rows, lookUps, parsed) {
    for (let index = 0; index < this.#checks.length; index++) if (!this.#checks[index]()) lack(this.#needs[index])
    const isQuiet = !this.isEdited && !this.asksForHelpers && !lookUps.isRead && !this.#reports.length
    if (isQuiet && !this.imports.length) return
    const imports = this.imports.map(({ exp, path }, index) => [
      codeOf(this, exp),
      String(path),
      this.#assets.get(index) ?? null,
    ])
    if (isQuiet && imports.every(([, path, asset]) => path === asset)) return
    // The compiler meets the vnode branches of an edited tree in an order of its own.
    if (this.isEdited && this.settings.ssr) void lookUps.sets
    const mentioned = new Set(this.finishedCode.join(' ').match(/(?<=\b_)\w+/g))
    const helpers = new Set([...lookUps.counts.keys(), ...['unref', 'isRef'].filter((name) => mentioned.has(name))])
    /** @param {'components' | 'directives'} kind */
    const names = (kind) =>
      lookUps.isRead ? { kept: [...lookUps.sets[kind]], seen: [...this.lookedUp[kind]] } : undefined
    return JSON.stringify({
      tree: this.isEdited ? flattened(rows, parsed) : undefined,
      imports,
      reports: this.#reports,
      helpers: [...helpers].map((name) => [name, mentioned.has(name)]),
      components: names('components'),
      directives: names('directives'),
    })
  }
}

/**
 * A table in which each element names its children by their index, so that reading it takes no recursion.
 * @param {Row[]} top
 * @param {Prop[]} parsed The compiler has these, and needs only their indexes.
 */
function flattened(top, parsed) {
  /** @type {object[]} */
  const rows = []
  /** @param {Prop} prop A transform may have kept it from another template. */
  const shortened = (prop) => (prop.length > 8 && parsed[Number(prop[8])] === prop ? prop[8] : withoutIndex(prop))
  /** @type {(row: Row) => number} */
  const add = (row) => {
    if (Array.isArray(row)) return rows.push({ leaf: row }) - 1
    const { at, tag, role, ns, left, kept, isRemoved, isStandIn, text } = row
    const props = row.props.map(shortened)
    const children = row.children.map(add)
    const vnodeBranches = row.vnodeBranches?.map(add)
    const element = { at, tag, role, ns, props, children, left, kept, isRemoved, isStandIn, text, vnodeBranches }
    return rows.push({ element }) - 1
  }
  return { top: top.map(add), rows }
}
