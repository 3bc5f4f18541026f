import { test } from 'node:test'
import * as vite5 from 'vite5'
import { checkRandomEdits } from '../plugin/support/random-edits.js'

const seed = Number(process.env.SEED ?? 100)

test('150 random edits', (t) => checkRandomEdits(t, { seed, count: 150, rewrites: false }))

test('150 random edits behind a rewriting plugin', (t) =>
  checkRandomEdits(t, { seed: seed + 1, count: 150, rewrites: true }))

test('40 random edits on the oldest Vite', (t) =>
  checkRandomEdits(t, { seed: seed + 2, count: 40, rewrites: true, vite: vite5 }))
