// `vuelo doctor`
import { formatSummary, readSummary } from '../../plugin/core/summary.js'
import { inChild } from '../project/process.js'
import { counted, duration, paint, printJson } from '../terminal.js'
import { PROJECT_FLAGS, projectOf, UsageError } from '../usage.js'
import { adviceOn } from './advice.js'

/** @import { Summary } from '../../plugin/core/summary.js' */
/** @import { Advice } from './advice.js' */
/** @import { Build } from './child.js' */
/** @import { Account } from './clock.js' */

export const help = `Usage: vuelo doctor [options]

Runs this project's production build without writing it. Says whether Vuelo is active, what went to Vue's compiler,
where the time went, and what would make it faster. Exits with 1 if Vuelo compiled nothing.

Options:
  --config <file>     Read this file in place of vite.config
  --json              Print the result as JSON`

export const flags = { config: PROJECT_FLAGS.config }

/** Plugins that take less of the build than this share one line. */
const SMALLEST_SHARE = 0.01

/**
 * @param {string[]} paths
 * @param {import('../usage.js').ProjectFlags} given
 */
export async function run(paths, given) {
  if (paths.length) throw new UsageError('This command takes no paths.')
  const project = projectOf(given)
  if (!project.configFile) {
    throw new Error(
      "There is no vite.config here. Under a framework, run its build with DEBUG=vuelo for Vuelo's summary.",
    )
  }
  const start = Date.now()
  /** @type {Build[]} */
  const [build] = await inChild(new URL('child.js', import.meta.url), project, {
    NODE_ENV: 'production',
    DEBUG: 'vuelo',
  })
  const summary = readSummary(build.root, start)
  const report = {
    active: !!summary,
    summary,
    milliseconds: Math.round(build.milliseconds),
    plugins: build.accounts
      .filter(({ calls }) => calls)
      .map(({ name, milliseconds, calls }) => {
        const apart = name === 'Sass' ? (build.embeddedSass?.milliseconds ?? 0) : 0
        return { name, milliseconds: Math.round(milliseconds + apart), calls }
      })
      .sort((a, b) => b.milliseconds - a.milliseconds),
    advice: adviceOn(build, !!summary),
  }
  if (given.json) printJson(report)
  else print(report, build)
  return report.active
}

/**
 * @param {object} report
 * @param {Summary} [report.summary]
 * @param {number} report.milliseconds
 * @param {Account[]} report.plugins
 * @param {Advice[]} report.advice
 * @param {Build} build
 */
function print({ summary, milliseconds, plugins, advice }, { hasVuePlugin, embeddedSass }) {
  if (summary) {
    console.log(`${paint('green', 'Vuelo is active.')}\n${formatSummary(summary)}`)
  } else {
    const reason = hasVuePlugin ? 'Its Vue plugin is another one, or it has no components.' : 'It has no Vue plugin.'
    console.log(`${paint('red', 'Vuelo compiled nothing in this build.')} ${reason}`)
    console.log("  import vue from 'vuelo' // and in the config: plugins: [vue()]")
  }

  console.log(`\n${paint('bold', `The build took ${duration(milliseconds)}.`)} Processor time went to:`)
  const shown = plugins.filter((plugin) => plugin.milliseconds >= milliseconds * SMALLEST_SHARE)
  /** @type {(time: number, label: string) => void} */
  const row = (time, label) => console.log(`${duration(time).padStart(9)}  ${label}`)
  let rest = milliseconds
  for (const { name, milliseconds: time, calls } of shown) {
    const apart = name === 'Sass' ? embeddedSass?.milliseconds : undefined
    const note = apart
      ? `; ${duration(apart)} in its own process, beside the build`
      : '; its own process is not counted'
    row(time, `${name} (${counted(calls, 'call')}${apart === undefined ? '' : note})`)
    rest -= time - (apart ?? 0)
  }
  row(rest, 'the rest of the build: the bundler, waiting, and smaller plugins')

  for (const { plugin, milliseconds: time, problem, cure } of advice) {
    console.log(`\n${paint('yellow', plugin)} (${duration(time)}) ${problem}:\n  ${cure}`)
  }
}
