import assert from 'node:assert/strict'
import path from 'node:path'

export const casesFolder = path.join(import.meta.dirname, '../cases')

export function describeVerdict({ file, mode, status, block, official, vuelo }) {
  return `${file} (${mode}): ${status} in ${block}\n  official: ${official}\n  vuelo:    ${vuelo}`
}

/** `corrected` is `same`, once the corrections are left out. */
export function assertStatus(verdicts, ...allowed) {
  if (allowed.includes('same')) allowed.push('corrected')
  assert.ok(verdicts.length > 0)
  const wrong = verdicts.filter(({ status }) => !allowed.includes(status))
  assert.ok(!wrong.length, wrong.slice(0, 4).map(describeVerdict).join('\n'))
}
