// Expressions as transforms see them: as written until their element is entered, and with rewritten names after.
// Nearly all are never read, and go back to the compiler as the record they came in. One that a transform edits after
// the rewriting is finished code, which is printed as it stands.
import { Lazy, LAZY } from './lazy.js'
import { handOver } from './hand-over.js'
import { stubLocation } from './locations.js'
import { helperName } from './look-ups.js'
import { isIdentifier, prefixed, identifiersOf } from './names.js'
import { Type } from './records.js'

/** @import { ExpressionRecord, Grammar, ValueRecord } from '../../../lib/boundary.js' */
/** @import { Scope } from './names.js' */
/** @import { Node, Range } from './records.js' */
/** @import { TransformState } from './state.js' */

/** The text that each Babel tree was parsed from. @type {WeakMap<object, string>} */
const treeTexts = new WeakMap()

/**
 * @param {string} content
 * @param {boolean} isStatic
 * @param {Node} [loc]
 * @param {number} [constType]
 * @returns {Node}
 */
export function simple(content, isStatic, loc = stubLocation(), constType = isStatic ? 3 : 0) {
  return { type: Type.SIMPLE, loc, content, isStatic, constType }
}

/** All that Vue reads from an expression, apart from `loc` and `ast`. @param {Node} exp */
const fingerprintOf = (exp) => `${exp.type} ${constTypeOf(exp)} ${exp.identifiers} ${exp.isHandlerKey} ${codeOf(exp)}`

/** An expression that goes back as its record, unless a transform edits it. */
export class LazyExpression extends Lazy {
  /**
   * @param {ExpressionRecord} record
   * @param {() => Node} [make]
   */
  constructor(record, make) {
    super()
    this.record = record
    this.make = make
    /** Set once its names are rewritten. @type {Scope | undefined} */
    this.scope = undefined
    /** For a value that the compiler works out: the element that it belongs to. @type {object | undefined} */
    this.owner = undefined
    this.fingerprint = ''
  }

  makeMembers() {
    const exp = this.makeNode()
    this.fingerprint = fingerprintOf(exp)
    return exp
  }

  /** @returns {Node} */
  makeNode() {
    return this.make?.() ?? {}
  }

  /** @param {Node} exp */
  isUnchanged(exp) {
    return !this.members || this.fingerprint === fingerprintOf(exp)
  }
}

/** JavaScript from the template, or text that a transform put there before Vue's steps ran. */
export class SourceExpression extends LazyExpression {
  /**
   * @param {TransformState} state
   * @param {ExpressionRecord} record
   * @param {Grammar} grammar
   * @param {Node} [loc] Where that is not the record's range.
   */
  constructor(state, record, grammar, loc) {
    super(record)
    this.state = state
    this.grammar = grammar
    this.loc = loc
    /** Whether `ast` is what the parser gave. Not so for the value that `:name` implies. */
    this.hasOwnTree = true
  }

  /** The same expression, not yet rewritten. */
  copy() {
    return new SourceExpression(this.state, this.record, this.grammar, this.members?.loc ?? this.loc)
  }

  /** @param {Node} exp */
  isUnchanged(exp) {
    if (!this.members || this.scope) return super.isUnchanged(exp)
    // Vue rewrites names by the `ast`, and parses the text again only where there is none.
    const keepsTree = isIdentifier(this.record.text) ? exp.ast === null : this.hasOwnTree
    return (keepsTree || exp.ast === undefined) && super.isUnchanged(exp)
  }

  makeNode() {
    const { text, start, end } = this.record
    const exp = simple(text, false, this.loc ?? this.state.text.loc(start, end))
    if (!text.trim()) return exp
    if (isIdentifier(text)) {
      if (this.scope) rewriteName(this.state, exp, this.scope, this.grammar)
      return Object.assign(exp, { ast: this.hasOwnTree ? null : undefined })
    }
    /** @type {Map<number, string>} */
    const renamed = new Map()
    const result = this.scope ? this.#rewritten(exp, this.scope, renamed) : exp
    /** @type {unknown} */
    let tree
    return Object.defineProperty(result, 'ast', {
      enumerable: true,
      configurable: true,
      get: () => (this.hasOwnTree ? (tree ??= this.#parse(renamed)) : tree),
      set: (value) => {
        this.hasOwnTree &&= !!tree && value === tree
        tree = value
      },
    })
  }

  /**
   * @param {Node} exp
   * @param {Scope} scope
   * @param {Map<number, string>} renamed
   * @returns {Node}
   */
  #rewritten(exp, scope, renamed) {
    const { state } = this
    const { text, start: offset } = this.record
    const { identifiers, declared, isConstant } = identifiersOf(text, this.grammar)
    if (!identifiers.length) return Object.assign(exp, { constType: 3, identifiers: declared })
    const children = []
    let copied = 0
    for (const { start, end, usage, isShorthand } of identifiers) {
      const name = text.slice(start, end)
      const isLocal = usage !== 'name' && scope.names.includes(name)
      const isKept = isLocal || usage === 'name' || usage === 'global' || name === 'require'
      if (!isKept && usage === 'assigned' && state.inline && state.bindings[name] === 'setup-let') {
        handOver(`reads an expression that assigns to the \`let\` variable \`${name}\``)
      }
      const before = text.slice(copied, start) + (isShorthand && !isKept ? `${name}: ` : '')
      const content = isKept ? name : prefixed(name, usage, state.bindings, state.inline)
      const loc = state.text.loc(offset + start, offset + end)
      const isAlone = isKept && !isLocal && standsAlone(text.slice(0, start), text.slice(end))
      if (before) children.push(before)
      children.push(simple(content, false, loc, isConstant || isAlone ? 3 : 0))
      if (!isKept) renamed.set(start, content)
      copied = end
    }
    if (copied < text.length) children.push(text.slice(copied))
    return { type: Type.COMPOUND, loc: exp.loc, children, identifiers: declared }
  }

  /**
   * Babel's tree, in which Vue renames the identifiers that it rewrites.
   * @param {Map<number, string>} renamed
   */
  #parse(renamed) {
    const { state, grammar } = this
    const text = this.record.text
    const babel = state.settings.babel()
    const options = { plugins: [...(state.settings.compilerOptions.expressionPlugins ?? []), 'typescript'] }
    const tree =
      grammar === 'handler' && text.includes(';')
        ? babel.parse(` ${text} `, options).program
        : babel.parseExpression(grammar === 'parameters' ? `(${text})=>{}` : `(${text})`, options)
    const print = () => JSON.stringify(tree, (_, value) => (typeof value === 'bigint' ? `${value}` : value))
    if (renamed.size) rename(tree, renamed)
    treeTexts.set(tree, text)
    const before = print()
    if (!this.scope) state.checkLater(() => print() === before, 'edits an `ast`')
    return tree
  }
}

/**
 * Whether an identifier is no part of a member access, a call or a `new`, which is when Vue counts it as a constant.
 * @param {string} before
 * @param {string} after
 */
function standsAlone(before, after) {
  if (/(?:(?<!\.)\.|\bnew)\s*$/.test(before) || /^\s*(?:\??\.|[([])/.test(after)) return false
  return !(/[\w$)\]]\s*(?:\[|\((?:[^()[\]{}]*,)?)\s*$/.test(before) && /^\s*[,)\]]/.test(after))
}

/**
 * @param {any} node
 * @param {Map<number, string>} names By their offset in the text, which Babel had with a bracket before it.
 */
function rename(node, names) {
  if (node?.type === 'Identifier') node.name = names.get(node.start - 1) ?? node.name
  for (const key in node) {
    const isKey = key === 'key' && !node.computed
    if (typeof node[key] === 'object' && key !== 'loc' && !isKey) rename(node[key], names)
  }
}

/**
 * @param {TransformState} state
 * @param {Node} exp
 * @param {Scope} scope
 * @param {Grammar} grammar
 */
function rewriteName(state, exp, scope, grammar) {
  const name = exp.content
  if (scope.names.includes(name)) return
  if (/^(?:true|false|null|this)$/.test(name)) return void (exp.constType = 3)
  const isGlobal = identifiersOf(name, 'expression').identifiers[0]?.usage === 'global' && isIdentifier(name)
  if (grammar === 'parameters' || (isGlobal && !state.bindings[name])) return void (exp.constType = 2)
  if (/^(?:setup|literal)-const$/.test(state.bindings[name])) exp.constType = 1
  exp.content = prefixed(name, 'read', state.bindings, state.inline)
}

/**
 * The text that Vue would take `exp.ast` to be the tree of: null for a bare name, undefined where it would parse.
 * @param {Node} exp
 * @returns {string | null | undefined}
 */
function parsedText(exp) {
  const lazy = exp[LAZY]
  const isDeferred = lazy instanceof SourceExpression && lazy.hasOwnTree && !isIdentifier(lazy.record.text)
  if (isDeferred) return lazy.record.text.trim() ? lazy.record.text : undefined
  if (exp.ast === null || exp.ast === undefined) return exp.ast
  return treeTexts.get(exp.ast) ?? handOver('supplies an `ast` of its own')
}

/**
 * The record for text that Vue is about to rewrite.
 * @param {Node} exp
 * @param {Range} at
 * @returns {ExpressionRecord}
 */
export function sourceRecord(exp, at) {
  const lazy = exp[LAZY]
  if (lazy instanceof SourceExpression && lazy.isUnchanged(exp)) return lazy.record
  if (exp.type !== Type.SIMPLE || exp.isStatic || typeof exp.content !== 'string') {
    handOver('puts finished code where Vue expects an expression as written')
  }
  const parsed = parsedText(exp)
  if (parsed === null ? !isIdentifier(exp.content) : parsed !== undefined && parsed !== exp.content) {
    handOver('changes the `content` of an expression and leaves its `ast`')
  }
  return { text: exp.content, start: at.start, end: at.end }
}

/**
 * Vue's `processExpression`, which turns `a` into `_ctx.a`. The work is put off until a transform reads the result.
 * @param {TransformState} state
 * @param {Node} exp
 * @param {Scope} scope
 * @param {Grammar} grammar
 * @param {Range} at
 * @returns {Node}
 */
export function rewrite(state, exp, scope, grammar, at) {
  const lazy = exp[LAZY]
  const isUnread = lazy instanceof SourceExpression && !lazy.scope && !lazy.members
  if (!isUnread) return rewriteAgain(state, exp, scope, grammar, at)
  lazy.scope = scope
  return exp
}

/**
 * The same for an expression that a transform has read or made, or that has been rewritten before.
 * @type {typeof rewrite}
 */
function rewriteAgain(state, exp, scope, grammar, at) {
  const lazy = exp[LAZY]
  /** @type {SourceExpression} */
  let next
  if (lazy instanceof SourceExpression && (!lazy.scope || grammar === 'parameters') && lazy.isUnchanged(exp)) {
    next = lazy.copy()
  } else if (exp.type !== Type.SIMPLE || !exp.content.trim()) {
    return exp
  } else {
    const isSecondTime = lazy instanceof SourceExpression && lazy.scope && lazy.isUnchanged(exp)
    // Vue trusts `ast: null` to mean a bare name, so `a + b` there becomes `_ctx.a + b`. A name keeps its `constType`.
    if (isIdentifier(exp.content) ? !isSecondTime && exp.constType : parsedText(exp) === null) {
      rewriteName(state, exp, scope, grammar)
      return exp
    }
    const record = () => sourceRecord(isSecondTime ? simple(exp.content, false) : exp, at)
    const isAsWritten = isSecondTime && exp.content === lazy.record.text
    next = isAsWritten ? lazy.copy() : new SourceExpression(state, record(), grammar, exp.loc)
  }
  // Vue rewrites a bare name in place, so the object that a transform has kept would still be in the tree.
  const { content } = exp
  state.checkLater(() => exp.content === content, 'edits an expression that it took from a node before its visit')
  next.scope = scope
  return next.view()
}

/**
 * @param {Node | string | symbol} part
 * @returns {string}
 */
export function codeOf(part) {
  if (typeof part === 'string') return part
  if (typeof part === 'symbol') return `_${helperName(part)}`
  if (part.type === Type.COMPOUND) return part.children.map(codeOf).join('')
  if (part.type !== Type.SIMPLE) handOver(`puts a node of type ${part.type} where an expression belongs`)
  return part.isStatic ? JSON.stringify(part.content) : String(part.content)
}

/**
 * @param {Node | string | symbol} part
 * @returns {number}
 */
export function constTypeOf(part) {
  if (typeof part !== 'object') return 3
  return part.type === Type.COMPOUND ? Math.min(3, ...part.children.map(constTypeOf)) : (part.constType ?? 0)
}

/**
 * The record of an expression that Vue would now print as it stands.
 * @param {TransformState} state
 * @param {Node} exp
 * @param {{ scope: Scope, at: Range }} place
 * @returns {ValueRecord}
 */
export function valueRecord(state, exp, place) {
  const lazy = exp[LAZY]
  if (lazy instanceof LazyExpression && (lazy.scope === place.scope || lazy.owner === place) && lazy.isUnchanged(exp)) {
    return lazy.record
  }
  if (typeof exp !== 'object') handOver('gives an expression as a string')
  if (exp.type === Type.SIMPLE && exp.isStatic) {
    return exp.constType < 3 ? handOver('lowers the `constType` of a static expression') : String(exp.content)
  }
  if (exp.isHandlerKey) handOver('sets `isHandlerKey`')
  const text = codeOf(exp)
  state.finishedCode.push(text)
  const { start, end } = place.at
  return { text, start, end, constType: constTypeOf(exp), isCompound: exp.type === Type.COMPOUND }
}
