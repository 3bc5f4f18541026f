// Compares many random components with the official plugin, and keeps those that differ.
// Usage: node test/differential/explore.js [first seed] [count] [plugin options as JSON]
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { MODES, verify } from '../../cli/comparer/index.js'
import { writeComponents } from './generator/index.js'
import { describeVerdict } from './support.js'

const [first = 0, count = 5000, options] = process.argv.slice(2).map((argument) => JSON.parse(argument))
const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-explore-')))
const files = writeComponents(root, first, count)
const verdicts = await verify({ root, files, modes: MODES, options })

const different = new Map(verdicts.filter(({ status }) => status === 'different').map((found) => [found.file, found]))
for (const verdict of different.values()) console.log(describeVerdict(verdict))
for (const file of files) if (!different.has(file)) fs.rmSync(path.dirname(file), { recursive: true })
if (!different.size) fs.rmSync(root, { recursive: true })

const totals = {}
for (const { status } of verdicts) totals[status] = (totals[status] ?? 0) + 1
console.log(totals)
process.exitCode = different.size ? 1 : 0
