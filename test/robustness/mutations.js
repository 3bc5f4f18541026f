// Components as they are in the middle of an edit: cut short, or with pieces lost, doubled or out of place.
import fs from 'node:fs'
import { findComponents } from '../../cli/files.js'
import { Random } from '../differential/generator/random.js'
import { casesFolder } from '../differential/support.js'

export const samples = findComponents([casesFolder]).map((filename) => ({
  filename,
  source: fs.readFileSync(filename, 'utf8'),
}))

const PIECES =
  `< > </ /> " ' \` {{ }} { } ( ) [ ] : @ # . , ; = => ... /* */ // <!-- --> & &lt; &#x1F600; \\ \${ 😀 é \u2028 \0 \r
  v-if v-else v-for v-slot v-model v-pre v-once v-bind: in await yield class this as ! ? export default import type
  <template> </template> <script> </script> <style> </style> lang="ts" setup scoped defineProps :deep( v-bind(`.split(
    / +|\n/,
  )

export function mutate(seed, from = samples) {
  const random = new Random(seed)
  let { filename, source } = random.pick(...from)
  for (let edits = random.between(1, 3); edits > 0; edits--) {
    const tokens = source.match(/\w+|\s+|[^]/gu) ?? []
    const at = random.between(0, tokens.length)
    const borrowed = () => {
      const other = random.pick(...from).source.match(/\w+|\s+|[^]/gu)
      const start = random.between(0, other.length)
      return other.slice(start, start + random.between(1, 12)).join('')
    }
    const [removed, added] = random.pick(
      [random.chance(0.3) ? Infinity : 1, ''],
      [random.between(1, 8), ''],
      () => [random.between(0, 1), random.pick(...PIECES)],
      () => [random.between(0, 1), random.pick(...tokens.filter((token) => /\w/.test(token))) ?? ''],
      () => [0, tokens.slice(at, at + random.between(1, 20)).join('')],
      () => [random.between(0, 3), borrowed()],
    )
    source = tokens.toSpliced(at, removed, added).join('')
  }
  return {
    source,
    options: { filename, isProduction: random.chance(0.5), ssr: random.chance(0.3), sourceMap: random.chance(0.5) },
  }
}
