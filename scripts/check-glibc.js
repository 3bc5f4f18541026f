// Fails if an addon needs a newer glibc than Node does. It needs binutils. Usage: node scripts/check-glibc.js <addon>
import { execFileSync } from 'node:child_process'

const OLDEST = '2.28'

/**
 * @param {string} a
 * @param {string} b
 */
const byVersion = (a, b) => a.localeCompare(b, 'en', { numeric: true })

const addon = process.argv[2]
const tables = execFileSync('readelf', ['--wide', '--dyn-syms', '--version-info', addon], { encoding: 'utf8' })
const symbols = [...tables.matchAll(/ GLOBAL +\w+ +UND (\S+)/g)].map(([, symbol]) => symbol)
// A version such as GLIBC_ABI_DT_RELR belongs to no symbol, and sorts after the numbered ones.
const versions = [...tables.matchAll(/Name: GLIBC_(\S+)/g)].map(([, version]) => version).sort(byVersion)
const newest = versions.at(-1)
if (!newest) throw new Error(`${addon} is not linked against glibc.`)

const tooNew = versions.filter((version) => byVersion(version, OLDEST) > 0)
// What the linker did not find in the old glibc is left without a version.
const lacking = symbols.filter((symbol) => !symbol.includes('@') || tooNew.includes(symbol.split('@GLIBC_')[1]))

console.log(`${addon} imports ${symbols.length} symbols, and needs glibc ${newest}.`)
if (tooNew.length || lacking.length) {
  console.error(`It would not load with glibc ${OLDEST}: ${lacking.join(', ') || tooNew.join(', ')}`)
  process.exit(1)
}
