// Decides whether two plugins made the same thing of one component.
import { compareCss } from './css.js'
import { compareJs } from './javascript.js'
import { inlineScript } from './link.js'

/** @import { Output } from './host.js' */
/** @import { Verdict } from './index.js' */
/** @import { Tools } from './tools.js' */

/** @typedef {Omit<Verdict, 'file' | 'mode' | 'milliseconds' | 'skippedStyles'>} Finding */

/**
 * @param {Tools} tools
 * @param {string} file
 * @param {Output} official
 * @param {Output} vuelo
 */
export async function verdictOn(tools, file, official, vuelo) {
  return {
    ...(await compareOutputs(tools, file, official, vuelo)),
    skippedStyles: official.skippedStyles,
    milliseconds: { official: official.milliseconds, vuelo: vuelo.milliseconds },
  }
}

/**
 * @param {Tools} tools
 * @param {string} file
 * @param {Output} official
 * @param {Output} vuelo
 * @returns {Promise<Finding>}
 */
async function compareOutputs(tools, file, official, vuelo) {
  if (!official.error && !vuelo.error) {
    const finding = await compareModules(tools, file, official, vuelo).catch((error) => {
      if (!(error instanceof SyntaxError || 'errors' in error)) throw error
    })
    if (finding) return finding
  }
  const [theirs, ours] = [official, vuelo].map((output) => output.error?.message ?? syntaxError(tools, output))
  const details = { official: theirs ?? '(compiles)', vuelo: ours ?? '(compiles)', line: vuelo.error?.line }
  if (theirs && vuelo.error) return { status: 'both-refuse', ...details }
  return { status: theirs && !ours ? 'only-vuelo' : 'different', block: 'main', ...details }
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

/** @param {string} request */
const isScript = (request) => request === 'main' || /[?&]type=(script|template)/.test(request)

/**
 * @param {Tools} tools
 * @param {string} file
 * @param {Output} official
 * @param {Output} vuelo
 * @returns {Promise<Finding>}
 */
async function compareModules(tools, file, official, vuelo) {
  const [theirs, ours] = [new Map(official.modules), new Map(vuelo.modules)]
  const split = [...theirs.keys()].find((request) => request.includes('type=script') && !ours.has(request))
  if (split) inlineScript(tools, theirs, split)
  // esbuild renames and folds as it removes types, so both sides have to pass through it.
  const isReprinted = official.isTypeScript && !tools.vite.transformWithOxc
  if (split || isReprinted) {
    for (const modules of isReprinted ? [theirs, ours] : [theirs]) {
      modules.set('main', await tools.removeTypes(modules.get('main') ?? '', file, 'ts'))
    }
  }
  for (const block of new Set([...theirs.keys(), ...ours.keys()])) {
    const difference = compareBlock(tools, block, theirs.get(block), ours.get(block))
    if (difference) return { status: 'different', block, official: difference[0], vuelo: difference[1] }
  }
  return { status: 'same' }
}

/**
 * @param {Tools} tools
 * @param {string} request
 * @param {string | undefined} left
 * @param {string | undefined} right
 */
function compareBlock(tools, request, left, right) {
  if (left === undefined || right === undefined) return [left ?? '(nothing)', right ?? '(nothing)']
  if (isScript(request)) return compareJs(tools, left, right)
  if (left === right) return
  return request.includes('type=style') ? compareCss(tools, left, right) : [left, right]
}
