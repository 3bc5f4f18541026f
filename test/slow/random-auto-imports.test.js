import { test } from 'node:test'
import { randomChanges } from '../e2e/auto-imports/random-changes.js'

test('after each of 300 random changes, a dev server equals a fresh one', (t) =>
  randomChanges(t, Number(process.env.SEED ?? 2), 300))
