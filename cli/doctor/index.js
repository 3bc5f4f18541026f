// `vuelo doctor`
import { formatSummary, readSummary } from '../../plugin/core/summary.js'
import { inChild } from '../project/process.js'
import { counted, duration, paint, printJson } from '../terminal.js'
import { PROJECT_FLAGS, projectOf, UsageError } from '../usage.js'

/** @import { Summary } from '../../plugin/core/summary.js' */
/** @import { Build, PluginRecord } from './child.js' */

export const help = `Usage: vuelo doctor [options]

Runs this project's production build without writing it. Says whether Vuelo is active, what went to Vue's compiler,
where the time went, and which hooks run over node_modules for nothing. Exits with 1 if Vuelo compiled nothing.

Options:
  --config <file>     Read this file in place of vite.config
  --json              Print the result as JSON`

export const flags = { config: PROJECT_FLAGS.config }

/** @type {Record<string, string>} The plugins whose work Vuelo can do as it compiles. */
const REPLACEMENTS = {
  'unplugin-vue-components': 'vue({ components: { dirs, resolvers } })',
  'unplugin-auto-import': 'vue({ imports: { presets, dirs } })',
}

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
    plugins: build.plugins
      .filter(({ calls }) => calls)
      .sort((a, b) => b.milliseconds - a.milliseconds)
      .map(({ name, milliseconds, calls }) => ({ name, milliseconds: Math.round(milliseconds), calls })),
    advice: build.plugins.flatMap((plugin) => adviceOn(plugin, build)),
  }
  if (given.json) printJson(report)
  else print(report, build)
  return report.active
}

/**
 * A filter is advised only where the hook did nothing with any dependency, so that it cannot change this build.
 * @param {PluginRecord} plugin
 * @param {Build} build
 * @returns {{ plugin: string, problem: string, cure: string }[]}
 */
function adviceOn({ name, isConfigured, dependencies }, { hasWithFilter }) {
  if (Object.hasOwn(REPLACEMENTS, name)) {
    const problem = 'searches text that Vuelo has already parsed. Remove it, and give its options to Vuelo'
    return [{ plugin: name, problem, cure: REPLACEMENTS[name] }]
  }
  const idle = Object.entries(dependencies).filter(([, { results, isFiltered }]) => !results && !isFiltered)
  if (!isConfigured || !idle.length) return []
  const runs = idle.map(([hook, { calls }]) => `${hook} for ${counted(calls, 'module')}`).join(' and ')
  const filters = idle.map(([hook]) => `${hook}: { id: { exclude: /node_modules/ } }`).join(', ')
  const cure = hasWithFilter
    ? `withFilter(plugin(), { ${filters} }) // import { withFilter } from 'vite'`
    : 'plugin({ exclude: /node_modules/ }) // if it has this option. Vite 8 has withFilter for any plugin'
  return [{ plugin: name, problem: `runs ${runs} in node_modules, and changes none`, cure }]
}

/**
 * @param {object} report
 * @param {Summary} [report.summary]
 * @param {number} report.milliseconds
 * @param {Pick<PluginRecord, 'name' | 'milliseconds' | 'calls'>[]} report.plugins
 * @param {ReturnType<typeof adviceOn>} report.advice
 * @param {Build} build
 */
function print({ summary, milliseconds, plugins, advice }, { hasVuePlugin }) {
  if (summary) {
    console.log(`${paint('green', 'Vuelo is active.')}\n${formatSummary(summary)}`)
  } else {
    const reason = hasVuePlugin ? 'Its Vue plugin is another one, or it has no components.' : 'It has no Vue plugin.'
    console.log(`${paint('red', 'Vuelo compiled nothing in this build.')} ${reason}`)
    console.log("  import vue from 'vuelo' // and in the config: plugins: [vue()]")
  }

  console.log(`\n${paint('bold', `The build took ${duration(milliseconds)}`)}, of which in plugins' JavaScript:`)
  const shown = plugins.filter((plugin) => plugin.milliseconds >= milliseconds * SMALLEST_SHARE)
  /** @type {(time: number, label: string) => void} */
  const row = (time, label) => console.log(`${duration(time).padStart(9)}  ${label}`)
  for (const { name, milliseconds: time, calls } of shown) row(time, `${name} (${counted(calls, 'call')})`)
  const rest = shown.reduce((left, plugin) => left - plugin.milliseconds, milliseconds)
  row(rest, 'the rest: the bundler, other threads and processes, and smaller plugins')

  for (const { plugin, problem, cure } of advice) console.log(`\n${paint('yellow', plugin)} ${problem}:\n  ${cure}`)
}
