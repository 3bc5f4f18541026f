// `vuelo verify`
import { vueSupport } from '../lib/compile.js'
import { installedVersion } from '../plugin/core/versions.js'
import { reasonFor } from './comparer/changes.js'
import { MODES, verify } from './comparer/index.js'
import { displayPath, findComponents } from './files.js'
import { bothSides, groups, printByKind } from './findings.js'
import { counted, duration, paint, printJson, printNotes, progress } from './terminal.js'
import { oneOf, PROJECT_FLAGS, PROJECT_HELP, projectOf, readOptions } from './usage.js'

/** @import { Verdict } from './comparer/index.js' */
/** @import { Mode } from './project/config.js' */

/** @typedef {Omit<Verdict, 'milliseconds' | 'skippedStyles'>} Finding */

export const help = `Usage: vuelo verify <paths...> [options]

Takes every .vue file through this project's Vite with Vuelo and with its @vitejs/plugin-vue, and reports whether the
two give the same program. It lists the places where Vuelo corrects Vue, and exits with 1 if they differ anywhere else.

Options:
  --modes <list>      Any of ${MODES.join(',')} (default: all)
  --options <json>    Options for both plugins, such as '{"features":{"prodDevtools":true}}'
${PROJECT_HELP}`

export const flags = /** @type {const} */ ({ ...PROJECT_FLAGS, modes: { type: 'string' }, options: { type: 'string' } })

/**
 * @param {string[]} paths
 * @param {import('./usage.js').ProjectFlags & { modes?: string, options?: string }} given
 */
export async function run(paths, given) {
  const modes = [...new Set(given.modes?.split(',').map((mode) => oneOf('--modes', mode, MODES)) ?? MODES)]
  const options = readOptions(given.options)
  const files = findComponents(paths)
  const project = projectOf(given)
  const counter = progress('Compared', files.length * modes.length)
  /** @type {string[]} */
  const notes = []
  const verdicts = await verify({ ...project, files, modes, options }, (message) =>
    'note' in message ? notes.push(message.note) : counter.step(),
  ).finally(counter.end)
  const vue = installedVersion('vue', project.root) ?? vueSupport('3.5').followed
  const report = {
    files: files.length,
    modes: modes.map((mode) => summarise(mode, verdicts)),
    findings: verdicts.filter(({ status }) => status !== 'same').map((verdict) => findingOf(verdict, vue)),
  }
  const idle = report.modes.filter(
    ({ same, corrected, different, vueChanged }) => !(same || corrected || different || vueChanged),
  )
  printNotes([...notes, ...idle.map(({ mode }) => `No file could be compared in the mode ${mode}.`)])
  if (given.json) printJson(report)
  else print(report, vue)
  return report.modes.every(({ different }) => !different)
}

/**
 * @param {Verdict} verdict
 * @param {string} vue
 * @returns {Finding}
 */
function findingOf(verdict, vue) {
  const { file, mode, status, block, kind, official, vuelo, corrections } = verdict
  const reason = status === 'vue-changed' ? reasonFor(verdict, vue) : verdict.reason
  return { file: displayPath(file), mode, status, block, kind, reason, official, vuelo, corrections }
}

/**
 * @param {Mode} mode
 * @param {Verdict[]} all
 */
function summarise(mode, all) {
  const verdicts = all.filter((verdict) => verdict.mode === mode)
  /** @param {Verdict['status']} status */
  const having = (status) => verdicts.filter((verdict) => verdict.status === status)
  const compiledByBoth = [...having('same'), ...having('corrected'), ...having('vue-changed'), ...having('different')]
  /** @param {'official' | 'vuelo'} side */
  const time = (side) => Math.round(compiledByBoth.reduce((sum, { milliseconds }) => sum + milliseconds[side], 0))
  return {
    mode,
    same: having('same').length,
    corrected: having('corrected').length || undefined,
    different: having('different').length,
    vueChanged: having('vue-changed').length || undefined,
    bothRefuse: having('both-refuse').length,
    onlyVuelo: having('only-vuelo').length,
    skippedStyles: verdicts.reduce((sum, { skippedStyles }) => sum + skippedStyles, 0),
    milliseconds: { official: time('official'), vuelo: time('vuelo') },
  }
}

/** @type {Partial<Record<Verdict['status'], () => string>>} */
const HEADINGS = {
  different: () => paint('red', 'differs'),
  'both-refuse': () => paint('yellow', 'is refused by both'),
  'only-vuelo': () => paint('yellow', 'compiles only with Vuelo'),
}

/**
 * @param {{ modes: ReturnType<typeof summarise>[], findings: Finding[] }} report
 * @param {string} vue
 */
function print({ modes, findings }, vue) {
  const changed = findings.filter(({ status }) => status === 'vue-changed')
  if (changed.length) {
    console.log(`These are Vue's own changes. This project has Vue ${vue}, and at each of these places Vuelo emits`)
    console.log('what the official compiler does in the version that Vuelo follows.\n')
    printByKind(changed, ({ reason = '' }) => reason)
  }

  const corrections = findings.flatMap(({ file, mode, corrections = [] }) =>
    corrections.map((one) => ({
      ...one,
      mode,
      place: `${one.file ? displayPath(one.file) : file}:${one.line}:${one.column}`,
    })),
  )
  for (const [, all] of groups(corrections, ({ place, code }) => place + code)) {
    const [{ place, code, reason }] = all
    console.log(`${paint('bold', place)} ${paint('cyan', 'is corrected')} (${all.map(({ mode }) => mode).join(', ')})`)
    console.log(`  ${reason} [${code}]\n`)
  }

  const beyondOfficial = findings.filter(({ status, reason }) => status === 'only-vuelo' && reason)
  for (const [reason, all] of groups(beyondOfficial, ({ reason = '' }) => reason)) {
    const files = [...new Set(all.map(({ file }) => file))]
    const which = files.length > 1 ? `${counted(files.length, 'component')}, such as ${files[0]},` : files[0]
    const where = [...new Set(all.map(({ mode }) => mode))].join(', ')
    console.log(`${reason}, so ${which} could be compiled only with Vuelo (${where}).\n`)
  }

  const others = findings.filter(({ reason, status }) => !reason && status !== 'corrected')
  for (const [, all] of groups(others, (one) => [one.file, one.status, one.block, bothSides(one)].join())) {
    const [{ file, status, block }] = all
    const part = status === 'different' && block !== 'main' ? ` in ${block?.split('?vue&')[1]}` : ''
    const heading = `${paint('bold', file)} ${HEADINGS[status]?.()}${part}`
    console.log(`${heading} (${all.map(({ mode }) => mode).join(', ')})\n${bothSides(all[0])}`)
  }

  for (const { mode, same, corrected = 0, different, vueChanged = 0, ...counts } of modes) {
    const { bothRefuse, onlyVuelo, skippedStyles, milliseconds } = counts
    const notes = [
      `official ${duration(milliseconds.official)}, Vuelo ${duration(milliseconds.vuelo)}`,
      bothRefuse && `${bothRefuse} refused by both`,
      onlyVuelo && `${onlyVuelo} only with Vuelo`,
      skippedStyles && `${counted(skippedStyles, 'style block')} not preprocessed, so not compared`,
    ]
    const rest = [
      corrected && `, ${corrected} corrected`,
      vueChanged && `, and ${vueChanged} but for Vue's own changes`,
    ]
    const total = same + corrected + vueChanged + different
    const score = paint(different ? 'red' : 'green', `${same} of ${total} the same${rest.filter(Boolean).join('')}`)
    console.log(`${mode.padEnd(10)} ${score} (${notes.filter(Boolean).join('; ')})`)
  }
}
