// No input ends the process, and none holds it for long. A crash would take the test runner too, so children compile.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'
import { cases } from './extremes.js'

// Processor time, which other work on the machine does not stretch. These catch a wrong order of growth, not a slow day.
const SECONDS_TO_REFUSE = 1
const SECONDS_TO_COMPILE = 5
const MEGABYTES = 1500

for (const [how, where] of Object.entries({ sync: 'on the main thread', async: 'in compileAsync', worker: 'in a worker thread' })) {
  test(`extreme inputs are refused or compiled ${where}`, () => {
    const child = spawnSync(process.execPath, [`${import.meta.dirname}/run-extremes.js`, how], { encoding: 'utf8', timeout: 120_000 })
    const results = child.stdout.split('\n').slice(0, -1).map(JSON.parse)
    assert.equal(child.signal ?? child.status, 0, `ended after "${results.at(-1)?.name}"\n${child.stderr}`)
    assert.deepEqual([...new Set(results.map(({ name }) => name))], Object.keys(cases))
    const wrong = results.filter(({ name, code, seconds, megabytes }) => {
      const limit = typeof cases[name].code === 'string' ? SECONDS_TO_REFUSE : SECONDS_TO_COMPILE
      return code !== cases[name].code || seconds > limit || megabytes > MEGABYTES
    })
    assert.deepEqual(wrong, [])
  })
}
