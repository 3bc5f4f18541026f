// Runs both plugins with each kind of transform. Vue picks its development or production compiler as it loads, so this
// is a process of its own: NODE_ENV=production node test/transforms/compare.js FOLDER [--kinds TEXT] [--every N]
import { parseArgs } from 'node:util'
import officialPlugin from '@vitejs/plugin-vue'
import { startSide } from '../../cli/comparer/side.js'
import { loadCompiler, loadTools } from '../../cli/comparer/tools.js'
import { verdictOn } from '../../cli/comparer/verdict.js'
import { findComponents } from '../../cli/files.js'
import vuelo from '../../index.js'
import { KINDS } from './kinds.js'

const text = (value) => ({ type: 'string', default: value })
const { values, positionals } = parseArgs({ allowPositionals: true, options: { kinds: text(''), every: text('1') } })
const root = import.meta.dirname
const tools = await loadTools(root)
const all = findComponents(positionals)
const side = process.env.NODE_ENV === 'production' ? 'build' : 'dev'

async function start(plugin, makeOptions, mode) {
  const [log, lines] = [[], []]
  const made = plugin({ template: { compilerOptions: makeOptions(log) } })
  const compile = await startSide({ root, configFile: false }, mode, () => made)
  made.api.options.viteConfig.logger.warn = (line) => lines.push(...(line.match(/^Vuelo:.*/) ?? []))
  return { compile, log, lines }
}

function firstDifference(left, right) {
  const at = left.findIndex((line, index) => line !== right[index])
  if (at >= 0 || left.length !== right.length) return { official: left[at], vuelo: right[at < 0 ? left.length : at] }
}

for (const [index, [kind, makeOptions]] of Object.entries(KINDS).entries()) {
  if (!new RegExp(values.kinds).test(kind)) continue
  // Each kind gets other files.
  const files = all.filter((_, at) => (at + index) % Number(values.every) === 0)
  for (const mode of [side, `${side}-ssr`]) {
    loadCompiler(root).parseCache.clear()
    const [official, ours] = [await start(officialPlugin, makeOptions, mode), await start(vuelo, makeOptions, mode)]
    const outcome = { kind, mode, same: 0, faults: [], refused: [] }
    for (const file of files) {
      const verdict = await verdictOn(tools, await official.compile(file), await ours.compile(file), [])
      const [seen, handOver] = [firstDifference(official.log.splice(0), ours.log.splice(0)), ours.lines.pop()]
      if (handOver) outcome.faults.push({ file, handOver })
      else if (verdict.status === 'different')
        outcome.faults.push({ file, official: verdict.official, vuelo: verdict.vuelo })
      else if (verdict.status === 'same' && seen) outcome.faults.push({ file, seen })
      else if (verdict.status === 'same') outcome.same++
      else outcome.refused.push({ file, official: verdict.official })
    }
    console.log(JSON.stringify(outcome))
  }
}
// Preprocessors keep workers alive.
process.stdout.write('', () => process.exit())
