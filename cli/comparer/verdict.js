// Decides whether two plugins made the same thing of one component, and if not, whose doing that is.
import { isScript } from '../project/pipeline.js'
import { compareCss } from './css.js'
import { differencesInJs, NOTHING, overlap } from './javascript.js'
import { inlineScript } from './link.js'

/** @import { Output } from './side.js' */
/** @import { Verdict } from './index.js' */
/** @import { Tools } from './tools.js' */

/** @typedef {Omit<Verdict, 'file' | 'mode' | 'milliseconds' | 'skippedStyles'>} Finding */
/** @typedef {import('./javascript.js').Difference & { block: string }} Difference */

const NO_PROGRAM = 'Vuelo gives no program'

/**
 * @param {Tools} tools
 * @param {Output} official
 * @param {Output} vuelo
 * @param {AsyncIterable<Output> | []} references The official output with the versions of Vue that Vuelo follows.
 * @returns {Promise<Finding>}
 */
export async function verdictOn(tools, official, vuelo, references) {
  const found = await differences(tools, official, vuelo)
  if (!found) return refusal(tools, official, vuelo)
  if (!found.length) return { status: 'same' }
  // Where only one prop's type is imported, the official compiler goes on, and leaves that prop without a type.
  const all = found.filter(({ isInProps }) => !(isInProps && official.unreadTypes))
  if (!all.length) return { status: 'only-vuelo', block: 'main', reason: official.unreadTypes }
  // A difference is Vue's own only if, at that very place, a followed version's compiler emits what Vuelo does.
  let unexplained = all
  for await (const reference of references) {
    const others = await differences(tools, reference, vuelo)
    if (!others) continue
    unexplained = unexplained.filter((one) => others.some((other) => one.block === other.block && overlap(one, other)))
    if (!unexplained.length) break
  }
  const [{ block, left, right, kind }] = unexplained.length ? unexplained : all
  return { status: unexplained.length ? 'different' : 'vue-changed', block, kind, official: left, vuelo: right }
}

/**
 * @param {Tools} tools
 * @param {Finding} finding On the output without its corrections.
 * @param {Output} vuelo The output with them.
 * @returns {Finding}
 */
export function withCorrections(tools, finding, vuelo) {
  const corrections = vuelo.corrected.map(({ code, file, line, column, message }) => {
    return { code: String(code), file, line, column, reason: message }
  })
  const broken = syntaxError(tools, vuelo)
  if (broken) return { status: 'different', block: 'main', kind: NO_PROGRAM, official: '(compiles)', vuelo: broken }
  const status = { same: 'corrected', 'both-refuse': 'only-vuelo' }[String(finding.status)] ?? finding.status
  return { ...finding, status: /** @type {Finding['status']} */ (status), corrections }
}

/**
 * @param {Tools} tools
 * @param {Output} official
 * @param {Output} vuelo
 * @returns {Finding}
 */
function refusal(tools, official, vuelo) {
  const [theirs, ours] = [official, vuelo].map((output) => output.error?.message ?? syntaxError(tools, output))
  const details = { official: theirs ?? '(compiles)', vuelo: ours ?? '(compiles)', line: vuelo.error?.line }
  if (theirs && vuelo.error) return { status: 'both-refuse', ...details }
  const crash =
    official.error?.isVues && official.error.isCrash ? `The official plugin crashes with "${theirs}"` : undefined
  if (theirs && !ours) return { status: 'only-vuelo', block: 'main', reason: official.unreadTypes ?? crash, ...details }
  return { status: 'different', block: 'main', kind: NO_PROGRAM, ...details }
}

/**
 * @param {Tools} tools
 * @param {Output} output
 */
function syntaxError({ parseJs }, { modules }) {
  try {
    for (const [request, code] of modules) if (isScript(request)) parseJs(code)
  } catch (error) {
    return `The output is not JavaScript: ${/** @type {Error} */ (error).message}`
  }
}

/**
 * @param {Tools} tools
 * @param {Output} official
 * @param {Output} vuelo
 * @returns {Promise<Difference[] | undefined>} Nothing where a side has no program.
 */
async function differences(tools, official, vuelo) {
  if (official.error || vuelo.error) return
  const [theirs, ours] = [new Map(official.modules), vuelo.modules]
  try {
    const split = [...theirs.keys()].find((request) => request.includes('type=script') && !ours.has(request))
    if (split) inlineScript(tools, theirs, split)
    const found = []
    for (const block of new Set([...theirs.keys(), ...ours.keys()])) {
      for (const one of await inBlock(tools, block, theirs.get(block), ours.get(block))) found.push({ ...one, block })
    }
    return found
  } catch (error) {
    if (!(error instanceof SyntaxError || 'errors' in /** @type {Error} */ (error))) throw error
  }
}

/**
 * @param {Tools} tools
 * @param {string} request
 * @param {string | undefined} left
 * @param {string | undefined} right
 */
async function inBlock(tools, request, left, right) {
  /** @type {(pair: string[] | undefined, kind: string) => import('./javascript.js').Difference[]} */
  const whole = (pair, kind) => (pair ? [{ left: pair[0], right: pair[1], kind, at: { start: 0, end: Infinity } }] : [])
  if (left === undefined || right === undefined) return whole([left ?? NOTHING, right ?? NOTHING], 'in the blocks')
  if (isScript(request)) return differencesInJs(tools, await tools.reprint(left), await tools.reprint(right))
  if (left === right) return []
  if (request.includes('type=style')) return whole(compareCss(tools, left, right), 'in a style')
  return whole([left, right], 'in a custom block')
}
