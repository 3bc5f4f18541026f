// The cases once more under each option that changes what the compiler emits.
import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { findComponents } from '../../cli/files.js'
import { verify } from '../../cli/comparer/index.js'
import { assertStatus, casesFolder } from './support.js'

const files = findComponents([path.join(casesFolder, 'valid')])

for (const [modes, options] of [
  [['build', 'dev-ssr'], { template: { compilerOptions: { whitespace: 'preserve', comments: true } } }],
  [
    ['build'],
    { template: { compilerOptions: { hoistStatic: false, cacheHandlers: false } }, script: { hoistStatic: false } },
  ],
  [['build', 'dev'], { template: { transformAssetUrls: { base: '/base', includeAbsolute: false } } }],
  [['build'], { features: { prodDevtools: true, customElement: true, componentIdGenerator: 'filepath' } }],
]) {
  test(JSON.stringify(options), async () => {
    // A case can be wrong under an option, as CSS modules are in a custom element.
    const verdicts = await verify({ root: casesFolder, files, modes, options })
    assertStatus(verdicts, 'same', 'both-refuse')
    assert.ok(verdicts.filter(({ status }) => status === 'both-refuse').length < 5)
  })
}
