import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { linkedCrates, root } from '../../scripts/cargo.js'

test('the licence notices name exactly the crates that are linked into the addon', () => {
  const notices = fs.readFileSync(`${root}/THIRD-PARTY-NOTICES.txt`, 'utf8')
  const named = new Set(notices.match(/^[\w-]+ \d+\.\d+\.\d+\S*(?= \()/gm))
  const linked = new Set(linkedCrates().map(({ name, version }) => `${name} ${version}`))
  assert.ok(linked.size > 100)
  const lacking = (wanted, present) => [...wanted].filter((crate) => !present.has(crate))
  assert.deepEqual([...lacking(linked, named), ...lacking(named, linked)], [], 'Run `npm run notices`.')
})
