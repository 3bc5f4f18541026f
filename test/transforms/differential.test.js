// Each kind of transform, in all four modes, with the official plugin as the oracle. None may need Vue's compiler.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { KINDS } from './kinds.js'

const runs = ['production', 'development'].map(async (NODE_ENV) => {
  const command = [`${import.meta.dirname}/compare.js`, `${import.meta.dirname}/components`]
  const { stdout } = await promisify(execFile)(process.execPath, command, { env: { ...process.env, NODE_ENV } })
  return stdout.match(/^\{.*/gm).map((line) => JSON.parse(line))
})
const outcomes = (await Promise.all(runs)).flat()

for (const kind of Object.keys(KINDS)) {
  test(kind, () => {
    const own = outcomes.filter((outcome) => outcome.kind === kind)
    assert.equal(own.length, 4)
    for (const { mode, same, faults } of own) {
      assert.deepEqual(faults, [], mode)
      assert.ok(same >= 3, `the official plugin compiles too few files in ${mode}`)
    }
  })
}
