// Compares Vuelo with any release of Vue, on the cases and the corpus, and groups the differences by kind.
// Usage: npm run compare -- <version> [paths in place of the cases and the corpus] [--modes build,dev]
import path from 'node:path'
import { parseArgs } from 'node:util'
import { corpusFolder, downloadCorpus } from '../bench/corpus.js'
import { MODES, verify } from '../cli/comparer/index.js'
import { folderWithVue } from '../cli/comparer/releases.js'
import { displayPath, findComponents } from '../cli/files.js'
import { printByKind } from '../cli/findings.js'
import { paint, printNotes, progress } from '../cli/terminal.js'
import { oneOf } from '../cli/usage.js'
import { vueSupport } from '../lib/compile.js'

const repository = path.dirname(import.meta.dirname)
const { values, positionals } = parseArgs({ allowPositionals: true, options: { modes: { type: 'string' } } })
const [version = '', ...paths] = positionals
const { hasVapor } = vueSupport(version)
const modes = values.modes?.split(',').map((mode) => oneOf('--modes', mode, MODES)) ?? MODES

if (!paths.length) {
  downloadCorpus()
  const cases = ['test/cases', ...(hasVapor ? ['test/cases-3.6', 'test/vapor/cases'] : [])]
  paths.push(...cases.map((folder) => path.join(repository, folder)), corpusFolder)
}
const [files, root] = [findComponents(paths), await folderWithVue(version, repository)]

const LABELS = { different: 'Unexplained', 'vue-changed': "Vue's own change" }

for (const vapor of hasVapor ? [false, true] : [false]) {
  const counter = progress('Compared', files.length * modes.length)
  const verdicts = await verify({ root, files, modes, options: { features: { vapor } } }, (message) =>
    'note' in message ? printNotes([message.note]) : counter.step(),
  ).finally(counter.end)
  console.log(paint('cyan', `# Vue ${version}, ${vapor ? 'as Vapor' : 'as written'}\n`))
  for (const [status, label] of Object.entries(LABELS)) {
    const found = verdicts.filter((verdict) => verdict.status === status)
    printByKind(
      found.map((verdict) => ({ ...verdict, file: displayPath(verdict.file) })),
      ({ kind }) => `${label}, ${kind}`,
    )
  }
  /** @type {Record<string, number>} */
  const totals = {}
  for (const { status } of verdicts) totals[status] = (totals[status] ?? 0) + 1
  console.log(totals)
  if (totals.different) process.exitCode = 1
}
