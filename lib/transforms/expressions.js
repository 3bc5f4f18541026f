// Expressions as transforms see them: as written until their element is entered, and with rewritten names after.
// Nearly all are never looked at, and go back to the compiler as the record they came in.
import { Deferred, STATE } from './deferred.js'
import { lack } from './lacking.js'
import { nowhere } from './locations.js'
import { isIdentifier, reach, wordsOf } from './names.js'
import { Form, Type } from './records.js'

/** @import { Grammar, Scope } from './names.js' */
/** @import { Node, Value } from './records.js' */
/** @import { Run } from './run.js' */

/** The text that each Babel tree was parsed from. @type {WeakMap<object, string>} */
const treeTexts = new WeakMap()

/**
 * @param {string} content
 * @param {boolean} isStatic
 * @param {Node} [loc]
 * @param {number} [constType]
 * @returns {Node}
 */
export function simple(content, isStatic, loc = nowhere(), constType = isStatic ? 3 : 0) {
  return { type: Type.SIMPLE, loc, content, isStatic, constType }
}

/**
 * @param {Run} run
 * @param {Node} exp
 */
const fingerprintOf = (run, exp) => `${exp.type} ${constancyOf(exp)} ${codeOf(run, exp)}`

/** An expression for which the compiler has a record. */
export class Known extends Deferred {
  /**
   * @param {Run} run
   * @param {Value} record
   * @param {() => Node} [make]
   */
  constructor(run, record, make) {
    super()
    this.run = run
    this.record = record
    this.make = make
    /** Set once its names are rewritten. @type {Scope | undefined} */
    this.scope = undefined
    /** For a value that the compiler works out: the element that it belongs to. @type {object | undefined} */
    this.owner = undefined
    this.fingerprint = ''
  }

  /** @param {Node} target */
  fill(target) {
    Object.defineProperties(target, Object.getOwnPropertyDescriptors(this.members()))
    this.fingerprint = fingerprintOf(this.run, target)
  }

  /** @returns {Node} */
  members() {
    return this.make?.() ?? {}
  }

  /** @param {Node} exp */
  isUnchanged(exp) {
    return !this.filled || this.fingerprint === fingerprintOf(this.run, exp)
  }
}

/** JavaScript from the template, or text that a transform put there before Vue's steps ran. */
export class Written extends Known {
  /**
   * @param {Run} run
   * @param {Value} record
   * @param {Grammar} grammar
   * @param {number} [brackets] 1 where its place takes in the brackets of `:[name]`.
   */
  constructor(run, record, grammar, brackets = 0) {
    super(run, record)
    this.grammar = grammar
    this.brackets = brackets
    /** Whether `ast` is what the parser gave. Not so for the value that `:name` implies. */
    this.hasOwnTree = true
  }

  /** The same expression, not yet rewritten. */
  afresh() {
    return new Written(this.run, this.record, this.grammar, this.brackets)
  }

  members() {
    const [, text, start, end] = this.record
    const exp = simple(text, false, this.run.text.loc(start - this.brackets, end + this.brackets))
    if (!text.trim()) return exp
    if (isIdentifier(text)) {
      if (this.scope) rewriteWord(this.run, exp, this.scope, this.grammar)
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
    const { run } = this
    const [, text, offset] = this.record
    const { words, declared, isConstant } = wordsOf(text, this.grammar)
    if (!words.length) return Object.assign(exp, { constType: 3, identifiers: declared })
    const children = []
    let copied = 0
    for (const [start, end, usage, isShorthand] of words) {
      const name = text.slice(start, end)
      const isOwn = usage !== 'name' && scope.names.includes(name)
      const isKept = isOwn || usage === 'name' || usage === 'global' || name === 'require'
      if (!isKept && usage === 'assigned' && run.inline && run.bindings[name] === 'setup-let') {
        lack(`reads an expression that assigns to the \`let\` variable \`${name}\``)
      }
      const before = text.slice(copied, start) + (isShorthand && !isKept ? `${name}: ` : '')
      const content = isKept ? name : reach(name, usage, run.bindings, run.inline)
      const loc = run.text.loc(offset + start, offset + end)
      const isAlone = isKept && !isOwn && standsAlone(text.slice(0, start), text.slice(end))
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
    const { run, grammar } = this
    const text = this.record[1]
    const babel = run.settings.babel()
    const options = { plugins: [...(run.settings.compilerOptions.expressionPlugins ?? []), 'typescript'] }
    const tree =
      grammar === 'handler' && text.includes(';')
        ? babel.parse(` ${text} `, options).program
        : babel.parseExpression(grammar === 'parameters' ? `(${text})=>{}` : `(${text})`, options)
    const print = () => JSON.stringify(tree, (_, value) => (typeof value === 'bigint' ? `${value}` : value))
    if (renamed.size) rename(tree, renamed)
    treeTexts.set(tree, text)
    const before = print()
    if (!this.scope) run.checkLater(() => print() === before, 'edits an `ast`')
    return tree
  }
}

/**
 * Whether a word is no part of a member access, a call or a `new`, which is when Vue counts it as a constant.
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
 * @param {Run} run
 * @param {Node} exp
 * @param {Scope} scope
 * @param {Grammar} grammar
 */
function rewriteWord(run, exp, scope, grammar) {
  const name = exp.content
  if (scope.names.includes(name)) return
  if (/^(?:true|false|null|this)$/.test(name)) return void (exp.constType = 3)
  const isGlobal = wordsOf(name, 'expression').words[0]?.[2] === 'global' && isIdentifier(name)
  if (grammar === 'parameters' || (isGlobal && !run.bindings[name])) return void (exp.constType = 2)
  if (/^(?:setup|literal)-const$/.test(run.bindings[name])) exp.constType = 1
  exp.content = reach(name, 'read', run.bindings, run.inline)
}

/**
 * The text that Vue would take `exp.ast` to be the tree of: null for a bare name, undefined where it would parse.
 * @param {Node} exp
 * @returns {string | null | undefined}
 */
function parsedText(exp) {
  const state = exp[STATE]
  const isDeferred = state instanceof Written && state.hasOwnTree && !isIdentifier(state.record[1])
  if (isDeferred) return state.record[1].trim() ? state.record[1] : undefined
  return exp.ast ? (treeTexts.get(exp.ast) ?? lack('supplies an `ast` of its own')) : exp.ast
}

/**
 * The record for text that Vue is about to rewrite.
 * @param {Node} exp
 * @param {[number, number]} at
 * @returns {Value}
 */
export function writtenRecord(exp, at) {
  const state = exp[STATE]
  if (state instanceof Written && state.isUnchanged(exp)) return state.record
  if (exp.type !== Type.SIMPLE || exp.isStatic || typeof exp.content !== 'string') {
    lack('puts finished code where Vue expects an expression as written')
  }
  const parsed = parsedText(exp)
  if (parsed === null ? !isIdentifier(exp.content) : parsed !== undefined && parsed !== exp.content) {
    lack('changes the `content` of an expression and leaves its `ast`')
  }
  return [Form.WRITTEN, exp.content, ...at]
}

/**
 * Vue's step that makes each name reach its variable.
 * @param {Run} run
 * @param {Node} exp
 * @param {Scope} scope
 * @param {Grammar} grammar
 * @param {[number, number]} at
 * @returns {Node}
 */
export function rewrite(run, exp, scope, grammar, at) {
  const state = exp[STATE]
  const isUnseen = state instanceof Written && !state.scope && !state.filled
  if (!isUnseen) return rewriteSeen(run, exp, scope, grammar, at)
  state.scope = scope
  return exp
}

/**
 * The same for an expression that a transform has looked at or made, or that has been rewritten before.
 * @type {typeof rewrite}
 */
function rewriteSeen(run, exp, scope, grammar, at) {
  const state = exp[STATE]
  /** @type {Written} */
  let next
  if (state instanceof Written && (!state.scope || grammar === 'parameters') && state.isUnchanged(exp)) {
    next = state.afresh()
  } else if (exp.type !== Type.SIMPLE || !exp.content.trim()) {
    return exp
  } else if (parsedText(exp) === null ? !isIdentifier(exp.content) : exp.constType && isIdentifier(exp.content)) {
    // `processExpression` trusts `ast: null` to mean a bare name, so `a + b` there becomes `_ctx.a + b`.
    rewriteWord(run, exp, scope, grammar)
    return exp
  } else {
    const isSecondTime = state instanceof Written && state.scope && state.isUnchanged(exp)
    if (isSecondTime && exp.content === state.record[1]) next = state.afresh()
    else next = new Written(run, writtenRecord(isSecondTime ? simple(exp.content, false) : exp, at), grammar)
  }
  // Vue rewrites a bare name in place, so the object that a transform has kept would still be in the tree.
  const { content } = exp
  run.checkLater(() => exp.content === content, 'edits an expression that it took from a node before its visit')
  next.scope = scope
  return next.view()
}

/**
 * @param {Run} run
 * @param {Node | string | symbol} part
 * @returns {string}
 */
export function codeOf(run, part) {
  if (typeof part === 'string') return part
  if (typeof part === 'symbol') return run.mention(part)
  if (part.type === Type.COMPOUND) return part.children.map((/** @type {Node} */ child) => codeOf(run, child)).join('')
  if (part.type !== Type.SIMPLE) lack(`puts a node of type ${part.type} where an expression belongs`)
  return part.isStatic ? JSON.stringify(part.content) : String(part.content)
}

/**
 * @param {Node | string | symbol} part
 * @returns {number}
 */
function constancyOf(part) {
  if (typeof part !== 'object') return 3
  return part.type === Type.COMPOUND ? Math.min(3, ...part.children.map(constancyOf)) : (part.constType ?? 0)
}

/**
 * The record of an expression that Vue would now print as it stands.
 * @param {Run} run
 * @param {Node} exp
 * @param {{ scope: Scope, at: [number, number] }} place
 * @returns {Value}
 */
export function valueRecord(run, exp, place) {
  const state = exp[STATE]
  if (state instanceof Known && (state.scope === place.scope || state.owner === place) && state.isUnchanged(exp)) {
    return state.record
  }
  if (exp.type === Type.SIMPLE && exp.isStatic) return [Form.TEXT, String(exp.content), ...place.at]
  const code = codeOf(run, exp)
  run.finishedCode.push(code)
  return [(exp.type === Type.COMPOUND ? Form.COMPOUND_CODE : Form.CODE) + constancyOf(exp), code, ...place.at]
}
