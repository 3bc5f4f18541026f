// Random components against the official plugin. explore.js runs more seeds.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { compileStyle as officialStyle } from 'vue/compiler-sfc'
import { compileStyle } from '../../lib/compile.js'
import { compareCss } from '../../cli/comparer/css.js'
import { MODES, verify } from '../../cli/comparer/index.js'
import { loadTools } from '../../cli/comparer/tools.js'
import { project } from '../plugin/support/project.js'
import { writeComponents } from './generator/index.js'
import { Random } from './generator/random.js'
import { Style } from './generator/style.js'
import { assertStatus } from './support.js'

test('random components give the same program', async () => {
  const root = project({})
  const verdicts = await verify({ root, files: writeComponents(root, 0, 500), modes: MODES })
  assertStatus(verdicts, 'same', 'both-refuse', 'only-vuelo')
  const same = verdicts.filter(({ status }) => status === 'same' || status === 'corrected').length
  assert.ok(same > verdicts.length * 0.8, `only ${same} of ${verdicts.length} were valid enough to compare`)
})

test('random stylesheets give the same rules', async (t) => {
  t.mock.method(console, 'warn', () => {})
  const tools = await loadTools(import.meta.dirname)
  let compared = 0
  for (let seed = 0; seed < 2000; seed++) {
    const source = new Style(new Random(seed)).sheet()
    const [shared, isProduction] = [{ filename: 'a.vue', id: 'abc', scoped: true }, seed % 2 === 0]
    const expected = officialStyle({ ...shared, source, isProd: isProduction })
    // Some selectors that end up empty crash the official compiler.
    if (expected.errors.length) continue
    assert.equal(
      compareCss(tools, expected.code, compileStyle(source, { ...shared, isProduction, skipsCorrections: true }).code),
      undefined,
      source,
    )
    compared++
  }
  assert.ok(compared > 1900)
})
