// Vitest's coverage of every valid case, under both plugins.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { compile } from 'vuelo'
import { coverageOf } from '../plugin/support/coverage.js'
import { project, repository } from '../plugin/support/project.js'

// Vue's `processExpression` maps all the lines of an expression to its first. These have handlers of several lines.
const MAPPED_BETTER = ['encoding/crlf-in-every-block.vue', 'event-handlers/statement-lists-and-comments.vue']

// A correction can add a function, or part two statements.
const isCorrected = (filename) => compile(fs.readFileSync(filename, 'utf8'), { filename }).corrections.length > 0

for (const provider of ['v8', 'istanbul']) {
  test(`the cases have the same coverage under both plugins, with ${provider}`, () => {
    const root = project({})
    fs.cpSync(`${repository}/test/cases/valid`, `${root}/src`, { recursive: true })
    const [ours, official] = ['vuelo', '@vitejs/plugin-vue'].map((plugin) => coverageOf(root, plugin, provider))
    for (const figures of [ours, official]) {
      for (const name of MAPPED_BETTER) figures[name] = { ...figures[name], lines: null }
      for (const name in figures) if (isCorrected(`${root}/src/${name}`)) delete figures[name]
    }
    assert.ok(Object.keys(official).length > 90)
    assert.deepEqual(ours, official)
  })
}
