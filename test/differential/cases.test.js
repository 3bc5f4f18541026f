// Every .vue file under test/cases is a test, in all four modes, with the official plugin as the oracle.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { findComponents } from '../../cli/files.js'
import { MODES, verify } from '../../cli/comparer/index.js'
import { assertStatus, casesFolder } from './support.js'

const files = findComponents([casesFolder])
const verdicts = await verify({ root: casesFolder, files, modes: MODES })

for (const file of files) {
  const name = path.relative(casesFolder, file)
  const own = verdicts.filter((verdict) => verdict.file === file)
  if (name.startsWith('invalid')) {
    test(`${name} is refused, with a line`, () => {
      // A mistake in what only one target compiles is refused only there.
      const refused = own.filter(({ status }) => status !== 'same' && status !== 'corrected')
      assertStatus(refused, 'both-refuse')
      assert.ok(refused.every(({ line }) => line > 0))
    })
  } else {
    test(`${name} gives the same program`, () => assertStatus(own, 'same'))
  }
}
