// Compares two stylesheets rule by rule. Comments and optional space do not count.
import { compareAligned } from './align.js'

/** @import { Container } from 'postcss' */
/** @import { Tools } from './tools.js' */

/** Matches a string or an escape as its first group, or else a run of space with the combinator that it surrounds. */
const SPACING = /(\\[^]|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*')|\s*([,>+~])\s*|\s+/g

/** Recent versions of PostCSS write the `<` of `<style>` so. */
const ESCAPED_BRACKET = '\\3c '

/** @param {string} text */
const tidySelector = (text) => text.replace(SPACING, (_, literal, mark) => literal ?? mark ?? ' ').trim()

/** @param {string} text */
const tidyValue = (text) => text.replace(SPACING, (all, literal) => literal ?? all.replace(/\s+/g, ' ')).trim()

/**
 * @param {Container} container
 * @returns {Generator<string>}
 */
function* statements(container) {
  for (const node of container.nodes ?? []) {
    if (node.type === 'comment') continue
    if (node.type === 'decl') {
      yield `${node.prop}: ${tidyValue(node.value)}${node.important ? ' !important' : ''}`
      continue
    }
    yield node.type === 'rule' ? `${tidySelector(node.selector)} {` : `@${node.name} ${tidyValue(node.params)} {`
    yield* statements(node)
    yield '}'
  }
}

/**
 * @param {Pick<Tools, 'parseCss'>} tools
 * @param {string} leftCode
 * @param {string} rightCode
 * @returns {[string, string] | undefined} The first statement in which they differ.
 */
export function compareCss({ parseCss }, leftCode, rightCode) {
  const [left, right] = [leftCode, rightCode].map((code) => {
    try {
      return [...statements(parseCss(code.replaceAll(ESCAPED_BRACKET, '<')))]
    } catch {
      return [`The output is not CSS: ${code}`]
    }
  })
  return compareAligned([left, right], {
    compare: (a = '(nothing)', b = '(nothing)') => (a === b ? [] : [/** @type {[string, string]} */ ([a, b])]),
    keyOf: (statement) => (statement.endsWith('{') ? statement : statement.split(':')[0]),
    shapeOf: (statement) => /[{}]$/.exec(statement)?.[0] ?? 'declaration',
  }).at(0)
}
