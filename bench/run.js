// Runs every benchmark, and rewrites the figures in docs/internals/performance.md and the chart beside it.
// Usage: node bench/run.js [--rounds 3] [--dry-run]
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { parseArgs } from 'node:util'
import { findComponents } from '../cli/files.js'
import { compile } from '../index.js'
import { installFrameworks, needsNewerNode } from '../test/slow/frameworks/install.js'
import { measureApplication } from './application/run.js'
import { drawChart } from './chart.js'
import { corpusFolder, downloadCorpus, installVize } from './corpus.js'
import { NUXT_COMPONENTS, writeFigures } from './figures.js'
import { measureOnce, race, readRounds, sample } from './sampling.js'

/** @typedef {typeof results} Results */

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '3' }, 'dry-run': { type: 'boolean' } } })
const rounds = readRounds(values.rounds)

const COMPILERS = ['vuelo', 'vize', 'official']
const PLUGINS = ['vuelo', 'official']
const THREADS = ['threads', 'one-thread']

/**
 * Whether a bundler needs nothing for the file but Vue's plugin.
 * @param {string} filename
 */
function standsAlone(filename) {
  const { template, script, scriptSetup, styles, customBlocks } = compile(fs.readFileSync(filename, 'utf8'), {
    filename,
  })
  const blocks = [template, script, scriptSetup, ...styles].flatMap((block) => block ?? [])
  const isPlain = blocks.every(
    ({ attrs }) => !attrs.src && ['ts', 'js', 'css', undefined].includes(/** @type {string} */ (attrs.lang)),
  )
  return isPlain && !customBlocks.length && !styles.some(({ content }) => content.includes('@import'))
}

downloadCorpus()
installVize()
if (!needsNewerNode) installFrameworks()
const all = findComponents([corpusFolder])
const refused = new Set()
for (const contender of COMPILERS) {
  for (const file of (await measureOnce({ kind: 'compile', contender, files: all })).refused) refused.add(file)
}
const files = all.filter((file) => !refused.has(file))
const bundled = files.filter(standsAlone)
// A first page load asks for a part of an application.
const served = bundled.filter((_, index) => index % 4 === 0)
const tenth = files.filter((_, index) => index % 10 === 0)

/** @param {string} contender */
const scaling = (contender) =>
  sample(
    [1, 10].map((scale) => ({ kind: 'scaling', contender, scale, files: tenth })),
    rounds,
  )

async function bursts() {
  const jobs = ['components', 'exports'].flatMap((contender) =>
    [500, 5000].map((scale) => ({ kind: 'burst', contender, scale, dev: true })),
  )
  return (await sample(jobs, rounds)).map((figures, index) => ({ ...jobs[index], ...figures }))
}

/** @param {string[]} paths */
const megabytes = (paths) => paths.reduce((sum, path) => sum + fs.statSync(path).size, 0) / 1e6

const require = createRequire(import.meta.url)
require('@vizejs/native')
const addons = Object.keys(require.cache).filter((file) => file.endsWith('.node'))

const results = {
  rounds,
  counts: { all: all.length, files: files.length, bundled: bundled.length, served: served.length, tenth: tenth.length },
  sourceMegabytes: megabytes(files),
  addonMegabytes: {
    vuelo: megabytes(addons.filter((file) => !file.includes('@vizejs'))),
    vize: megabytes(addons.filter((file) => file.includes('@vizejs'))),
  },
  application: await measureApplication(rounds),
  compile: await race(COMPILERS, { kind: 'compile', files }, rounds),
  compileDev: await race(COMPILERS, { kind: 'compile', files, dev: true }, rounds),
  transforms: await race(PLUGINS, { kind: 'transforms', files }, rounds),
  nuxt: needsNewerNode ? undefined : await race(PLUGINS, { kind: 'nuxt', scale: NUXT_COMPONENTS }, rounds),
  api: await race([...THREADS, 'async', 'cached'], { kind: 'api', files }, rounds),
  build: await race(PLUGINS, { kind: 'build', files: bundled }, rounds),
  threadedBuild: await race(THREADS, { kind: 'build', files: bundled }, rounds),
  rspack: await race(PLUGINS, { kind: 'rspack', files: bundled }, rounds),
  start: await race(PLUGINS, { kind: 'start', files: served, dev: true }, rounds),
  save: await race(PLUGINS, { kind: 'save', dev: true }, rounds),
  bursts: await bursts(),
  largeComponent: await scaling('component'),
  largeProject: await scaling('project'),
}

const figures = writeFigures(results)
console.log(figures)
if (!values['dry-run']) {
  const page = new URL('../docs/internals/performance.md', import.meta.url)
  const between = /(?<=<!-- figures -->\n)[^]*(?=<!-- \/figures -->)/
  fs.writeFileSync(
    page,
    fs.readFileSync(page, 'utf8').replace(between, () => `\n${figures}\n\n`),
  )
  fs.writeFileSync(new URL('performance.svg', page), drawChart(results))
}
