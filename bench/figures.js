// The results as Markdown.
import { createRequire } from 'node:module'
import os from 'node:os'

/** @import { Results } from './run.js' */
/** @import { Figures } from './sampling.js' */

export const NUXT_COMPONENTS = 300

/** @param {number} value */
export const number = (value) => value.toLocaleString('en', { maximumFractionDigits: value < 20 ? 1 : 0 })

/** @param {string} name */
const version = (name) => createRequire(import.meta.url)(`${name}/package.json`).version

/** @param {string[][]} rows The first is the heading. */
function table([heading, ...rows]) {
  const rule = heading.map((_, index) => (index ? '---:' : '---'))
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/**
 * @param {string} label
 * @param {Record<string, Figures>} race
 * @param {keyof Figures} [figure]
 */
function row(label, race, figure = 'milliseconds') {
  const unit = figure === 'megabytes' ? 'MB' : 'ms'
  const cells = ['vuelo', 'official', 'vize'].map((contender) => {
    const value = race[contender]?.[figure]
    if (value === undefined) return ''
    return `${number(value)} ${unit}${contender === 'vuelo' ? '' : ` (${(value / race.vuelo[figure]).toFixed(1)}×)`}`
  })
  return [label, ...cells]
}

/** @param {Figures[]} runs */
function growth([small, large]) {
  /** @param {keyof Figures} figure */
  const ratio = (figure) => `${(large[figure] / small[figure]).toFixed(1)}×`
  return `${ratio('milliseconds')} the time, ${ratio('megabytes')} the added memory`
}

/** @param {Record<string, Figures>} race */
function againstOneThread({ threads, 'one-thread': one }) {
  const ratio = (one.milliseconds / threads.milliseconds).toFixed(2)
  return `${number(threads.milliseconds)} ms against ${number(one.milliseconds)}, ${ratio}× as fast`
}

/** @param {Results['application']} application */
export function applicationTable({ components, build, cold, served, shown, script, style }) {
  /**
   * @param {string} label
   * @param {{ vuelo: number, official: number }} sizes
   */
  const bytes = (label, { vuelo, official }) => [label, `${number(vuelo)} B`, `${number(official)} B`]
  const rows = [
    [`A whole application of ${components} components`, 'Vuelo', 'Official, with the two unplugins'],
    row('`vite build`', build),
    row('… peak memory', build, 'megabytes'),
    bytes('… JavaScript', script),
    bytes('… CSS', style),
    row('Cold dev start, until Chromium has shown every route', cold),
    ['… runs of the dependency bundler', number(cold.vuelo.bundlingRuns), number(cold.official.bundlingRuns)],
    ['… page loads', number(cold.vuelo.pageLoads), number(cold.official.pageLoads)],
    row('Warm dev start, until every module is served', served),
    row('Warm dev start, until Chromium shows the first route', shown),
  ]
  return table(rows.map((cells) => cells.slice(0, 3)))
}

/** @param {Results} results */
export function writeFigures(results) {
  const { counts, compile, api, addonMegabytes } = results
  const machine = `${os.cpus()[0].model.trim()}, ${os.availableParallelism()} cores, ${Math.round(os.totalmem() / 2 ** 30)} GB`
  const software = `Node ${process.versions.node}, Vite ${version('vite')}, Vue ${version('vue')}`
  const rivals = `@vitejs/plugin-vue ${version('@vitejs/plugin-vue')}, Vize ${version('@vizejs/native')}`
  /** @param {Figures} figures */
  const faster = ({ milliseconds }) =>
    `${number(milliseconds)} ms, ${(compile.vuelo.milliseconds / milliseconds).toFixed(1)}× as fast`
  return [
    `Measured on ${machine}, ${os.type()} ${os.arch()}, with ${software}, ${rivals}.\n` +
      `Each figure is the median of ${results.rounds} runs. In brackets is the ratio to Vuelo's.`,
    applicationTable(results.application),
    table([
      ['', 'Vuelo', 'Official', 'Vize'],
      row(`Compile ${number(counts.files)} components (${number(results.sourceMegabytes)} MB), production`, compile),
      row('… peak memory', compile, 'megabytes'),
      row('… for development, with source maps', results.compileDev),
      row('… for production, with a transform that drops `data-test`', results.transforms),
      row(`\`vite build\` of ${number(counts.bundled)} components`, results.build),
      row('… peak memory', results.build, 'megabytes'),
      ...(results.nuxt ? [row(`\`nuxt build\` of ${NUXT_COMPONENTS} components`, results.nuxt)] : []),
      row('The same components under Rspack, against vue-loader', results.rspack),
      row(`Dev start, ${number(counts.served)} components`, results.start),
      row('Save to module, 1,000 lines', results.save),
      row('Import the compiler', compile, 'importMilliseconds'),
      ['Native addon', `${number(addonMegabytes.vuelo)} MB`, '', `${number(addonMegabytes.vize)} MB`],
    ]),
    table([
      ['Vuelo against itself', ''],
      ['The production compile on threads, against one thread', againstOneThread(api)],
      ['`vite build` with compiles on threads, against one thread', againstOneThread(results.threadedBuild)],
      ['The production compile through `compileAsync`', faster(api.async)],
      ['The production compile again, from the cache', faster(api.cached)],
      ['One component of 100,000 lines against 10,000', growth(results.largeComponent)],
      [`${number(counts.tenth * 10)} components against ${number(counts.tenth)}`, growth(results.largeProject)],
    ]),
    table([
      ['A checkout of 500 files, with auto-imports', 'Until all is current', 'Longest pause of the server'],
      ...results.bursts.map(({ contender, scale, milliseconds, blockedMilliseconds }) => [
        `In a project of ${number(scale)} ${contender}`,
        `${number(milliseconds)} ms`,
        `${number(blockedMilliseconds)} ms`,
      ]),
    ]),
    `Of the corpus's ${number(counts.all)} files, ${counts.all - counts.files} are left out because one of the compilers refuses them.`,
  ].join('\n\n')
}
