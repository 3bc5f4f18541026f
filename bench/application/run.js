// A whole application with nothing left external: Vuelo alone against the official plugin with the two unplugins.
// Usage: node bench/application/run.js [--rounds 3]
import fs from 'node:fs'
import { parseArgs } from 'node:util'
import { installPackages } from '../corpus.js'
import { applicationTable } from '../figures.js'
import { race, readRounds } from '../sampling.js'
import { checkSamePages } from './browser.js'
import { applicationFolder, COMPONENT_COUNT, generateApplication } from './generate.js'

const PLUGINS = ['vuelo', 'official']

/** @param {string} extension */
function bundleBytes(extension) {
  /** @param {string} contender */
  const bytes = (contender) => {
    const folder = `${applicationFolder}/dist-${contender}/assets`
    const files = fs.readdirSync(folder).filter((file) => file.endsWith(extension))
    return files.reduce((sum, file) => sum + fs.statSync(`${folder}/${file}`).size, 0)
  }
  return { vuelo: bytes('vuelo'), official: bytes('official') }
}

/** @param {number} rounds */
export async function measureApplication(rounds) {
  installPackages()
  generateApplication()
  const build = await race(PLUGINS, { kind: 'application-build' }, rounds)
  await checkSamePages()
  const start = { kind: 'application-start', dev: true }
  const cold = await race(PLUGINS, { kind: 'application-cold-start', dev: true }, rounds)
  return {
    components: COMPONENT_COUNT,
    build,
    cold,
    script: bundleBytes('.js'),
    style: bundleBytes('.css'),
    served: await race(PLUGINS, { ...start, client: 'http' }, rounds),
    shown: await race(PLUGINS, { ...start, client: 'browser' }, rounds),
  }
}

if (process.argv[1] === import.meta.filename) {
  const { values } = parseArgs({ options: { rounds: { type: 'string', default: '3' } } })
  console.log(applicationTable(await measureApplication(readRounds(values.rounds))))
}
