// Vapor components against the official plugin: the cases here in all four modes, the ordinary cases forced, and random ones.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { MODES, verify } from '../../../cli/comparer/index.js'
import { findComponents } from '../../../cli/files.js'
import { assertStatus, casesFolder } from '../../differential/support.js'
import { project, write } from '../../plugin/support/project.js'
import { generateVapor } from '../../vapor/generator.js'
import { modulesWith } from '../../vapor/support.js'

// VAPOR_SEEDS=5000 explores further.
const SEEDS = Number(process.env.VAPOR_SEEDS ?? 150)

/** The ordinary cases that Vapor's compiler gets wrong, or that need a fix of Vue 3.5 which 3.6.0-rc.9 lacks. */
const NOT_FORCED = /comparisons-like-type-arguments|v-if-beside-v-else|var-and-function-hoisting/

const root = project({}, await modulesWith())
fs.cpSync(path.join(import.meta.dirname, '../../vapor/cases'), root, { recursive: true })
fs.cpSync(path.join(casesFolder, 'valid'), `${root}/forced`, {
  recursive: true,
  filter: (file) => !NOT_FORCED.test(file),
})
for (let seed = 0; seed < SEEDS; seed++) write(root, { [`random/${seed}/Generated.vue`]: generateVapor(seed) })
const inFolders = (...names) => findComponents(names.map((name) => `${root}/${name}`))

const marked = inFolders('valid', 'invalid')
const verdicts = await verify({ root, files: marked, modes: MODES })

for (const file of marked) {
  const name = path.relative(root, file)
  const own = verdicts.filter((verdict) => verdict.file === file)
  if (name.startsWith('valid')) {
    // On the server Vuelo keeps later fixes of Vue 3.5: for an SVG tag's attributes, `playsinline` and looped slots.
    const compared = own.filter(({ mode }) => !(/svg|corrected-(tags|text)/.test(name) && mode.endsWith('ssr')))
    test(`${name} gives the same program`, () => assertStatus(compared, 'same'))
  } else {
    test(`${name} is refused, with a line`, () => {
      // The server has the other back end, with its own rules.
      const refused = own.filter(({ mode }) => !mode.endsWith('ssr'))
      assertStatus(refused, 'both-refuse')
      assert.ok(refused.every(({ line }) => line > 0))
    })
  }
}

test('ordinary components give the same program when they are forced, and so do random ones', async () => {
  const options = { features: { vapor: true } }
  const found = await verify({ root, files: inFolders('forced', 'random'), modes: ['build', 'dev'], options })
  assertStatus(found, 'same', 'both-refuse', 'only-vuelo')
  const same = found.filter(({ status }) => status === 'same' || status === 'corrected').length
  assert.ok(same > found.length * 0.95, `only ${same} of ${found.length} were valid enough to compare`)
})
