/** An offset as a source map counts it: lines from 1, and columns from 0. */
export function positionAt(text, offset) {
  const lines = text.slice(0, offset).split('\n')
  return { line: lines.length, column: lines.at(-1).length }
}
