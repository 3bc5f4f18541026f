import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { linkedCrates, root } from '../../scripts/cargo.js'

const notices = fs.readFileSync(`${root}/THIRD-PARTY-NOTICES.txt`, 'utf8')

test('the licence notices name exactly the crates that are linked into the addon', () => {
  const named = new Set(notices.match(/^[\w-]+ \d+\.\d+\.\d+\S*(?= \()/gm))
  const linked = new Set(linkedCrates().map(({ name, version }) => `${name} ${version}`))
  assert.ok(linked.size > 100)
  const lacking = (wanted, present) => [...wanted].filter((crate) => !present.has(crate))
  assert.deepEqual([...lacking(linked, named), ...lacking(named, linked)], [], 'Run `npm run notices`.')
})

test('they name each package and schema that the HTML tables say they come from', () => {
  const folder = `${root}/crates/template/src/html/standard`
  const tables = fs.readdirSync(folder).map((name) => fs.readFileSync(`${folder}/${name}`, 'utf8'))
  const cited = tables.join('').match(/`[@\w/-]+` \d+\.\d+\.\d+|`[\w-]+\.rnc`/g)
  assert.ok(cited.length >= 5)
  for (const source of cited) assert.ok(notices.includes(`HTML tables: ${source.replaceAll('`', '')} (`), source)
})
