// Over generated components and changes of state, development, production, the server's HTML, its hydration and Vapor
// give one DOM. `SEEDS=2000` runs more applications, and `SEED=7` runs that one, or starts there.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { application, sources } from './one-dom/application.js'
import { compare, openPage, report, shrink } from './one-dom/compare.js'

const { SEED, SEEDS = SEED ? 1 : 40 } = process.env
const seeds = (first, length) => Array.from({ length }, (_, index) => first + index)

test('every mode gives the DOM of development', async (t) => {
  const page = await openPage(t)
  let changing = 0
  for (const seed of seeds(Number(SEED ?? 1), Number(SEEDS))) {
    const app = application(seed)
    const { doms, departures } = await compare(page, app)
    if (departures.length) assert.fail(report(seed, await shrink(page, app, departures[0])))
    if (new Set(doms).size > 1) changing++
  }
  assert.ok(changing >= Math.floor(SEEDS / 2), `The steps changed only ${changing} of ${SEEDS} pages.`)
})

for (const mode of ['production', 'production server', 'production Vapor']) {
  test(`without the corrections, it finds a fault of Vue's in ${mode}`, { skip: Boolean(SEED) }, async (t) => {
    const page = await openPage(t)
    const asVue = { skipsCorrections: true }
    for (const seed of seeds(1, 200)) {
      const app = application(seed)
      const [found] = (await compare(page, app, asVue, [mode])).departures
      if (found?.mode !== mode) continue
      const small = await shrink(page, app, found, asVue)
      const size = (one) => Object.values(sources(one)).join().length
      assert.ok(size(small.app) < size(app), report(seed, small))
      assert.deepEqual((await compare(page, small.app)).departures, [], report(seed, small))
      return
    }
    assert.fail('No application departed.')
  })
}
