// `vuelo verify`
import { MODES, verify } from './comparer/index.js'
import { displayPath, findComponents } from './files.js'
import { counted, duration, paint, printJson, progress } from './terminal.js'
import { oneOf, readOptions } from './usage.js'

/** @import { Mode, Verdict } from './comparer/index.js' */

export const help = `Usage: vuelo verify <paths...> [options]

Compiles every .vue file with Vuelo and with the @vitejs/plugin-vue that is installed in this folder, and reports
whether the two give the same program. Exits with 1 if they differ.

Options:
  --modes <list>      Any of ${MODES.join(',')} (default: all)
  --options <json>    Options for both plugins, such as '{"features":{"prodDevtools":true}}'
  --json              Print the result as JSON`

export const flags = /** @type {const} */ ({ modes: { type: 'string' }, options: { type: 'string' } })

const EXCERPT_LENGTH = 300

/**
 * @param {string[]} paths
 * @param {{ modes?: string, options?: string, json?: boolean }} given
 */
export async function run(paths, given) {
  const modes = [...new Set(given.modes?.split(',').map((mode) => oneOf('--modes', mode, MODES)) ?? MODES)]
  const options = readOptions(given.options)
  const files = findComponents(paths)
  const counter = progress('Compared', files.length * modes.length)
  const verdicts = await verify({ root: process.cwd(), files, modes, options }, counter.step).finally(counter.end)
  const report = {
    files: files.length,
    modes: modes.map((mode) => summarise(mode, verdicts)),
    findings: verdicts
      .filter(({ status }) => status !== 'same')
      .map(({ file, mode, status, block, official, vuelo }) => ({
        file: displayPath(file),
        mode,
        status,
        block,
        official,
        vuelo,
      })),
  }
  if (given.json) printJson(report)
  else print(report)
  return report.modes.every(({ different }) => !different)
}

/**
 * @param {Mode} mode
 * @param {Verdict[]} all
 */
function summarise(mode, all) {
  const verdicts = all.filter((verdict) => verdict.mode === mode)
  /** @param {Verdict['status']} status */
  const having = (status) => verdicts.filter((verdict) => verdict.status === status)
  const compiledByBoth = [...having('same'), ...having('different')]
  /** @param {'official' | 'vuelo'} side */
  const time = (side) => Math.round(compiledByBoth.reduce((sum, { milliseconds }) => sum + milliseconds[side], 0))
  return {
    mode,
    same: having('same').length,
    different: having('different').length,
    bothRefuse: having('both-refuse').length,
    onlyVuelo: having('only-vuelo').length,
    skippedStyles: verdicts.reduce((sum, { skippedStyles }) => sum + skippedStyles, 0),
    milliseconds: { official: time('official'), vuelo: time('vuelo') },
  }
}

const HEADINGS = {
  different: () => paint('red', 'differs'),
  'both-refuse': () => paint('yellow', 'is refused by both'),
  'only-vuelo': () => paint('yellow', 'compiles only with Vuelo'),
  same: () => 'is the same',
}

/** @param {string} [text] */
const excerpt = (text = '') => text.replace(/\s*\n\s*/g, ' ').slice(0, EXCERPT_LENGTH)

/**
 * @param {object} report
 * @param {ReturnType<typeof summarise>[]} report.modes
 * @param {Omit<Verdict, 'milliseconds' | 'skippedStyles'>[]} report.findings
 */
function print({ modes, findings }) {
  /** @type {Map<string, { heading: string, details: string, modes: Mode[] }>} */
  const distinct = new Map()
  for (const { file, mode, status, block, official, vuelo } of findings) {
    const part = status === 'different' && block !== 'main' ? ` in ${block?.split('?vue&')[1]}` : ''
    const heading = `${paint('bold', file)} ${HEADINGS[status]()}${part}`
    const details = `  official: ${excerpt(official)}\n  vuelo:    ${excerpt(vuelo)}\n`
    const entry = distinct.get(heading + details) ?? { heading, details, modes: [] }
    entry.modes.push(mode)
    distinct.set(heading + details, entry)
  }
  for (const entry of distinct.values()) console.log(`${entry.heading} (${entry.modes.join(', ')})\n${entry.details}`)

  for (const { mode, same, different, bothRefuse, onlyVuelo, skippedStyles, milliseconds } of modes) {
    const notes = [
      `official ${duration(milliseconds.official)}, Vuelo ${duration(milliseconds.vuelo)}`,
      bothRefuse && `${bothRefuse} refused by both`,
      onlyVuelo && `${onlyVuelo} only with Vuelo`,
      skippedStyles && `${counted(skippedStyles, 'style block')} not preprocessed, so not compared`,
    ]
    const score = paint(different ? 'red' : 'green', `${same} of ${same + different} the same`)
    console.log(`${mode.padEnd(10)} ${score} (${notes.filter(Boolean).join('; ')})`)
  }
}
