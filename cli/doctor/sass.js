// Whether a project can go from `sass` to `sass-embedded`, the same compiler as a native program, and how.
import fs from 'node:fs'
import path from 'node:path'
import { findInProject } from '../../plugin/core/lazy.js'

const INSTALL_BY_LOCKFILE = {
  'pnpm-lock.yaml': 'pnpm add --save-dev --save-exact',
  'yarn.lock': 'yarn add --dev --exact',
  'bun.lock': 'bun add --dev --exact',
  'bun.lockb': 'bun add --dev --exact',
  'package-lock.json': 'npm install --save-dev --save-exact',
}

/** The options that mean the same in Sass's legacy API and in its modern one. */
const PORTABLE = new Set(['additionalData', 'api', 'charset', 'quietDeps', 'silenceDeprecations', 'verbose'])

/**
 * @param {string} version
 * @param {number} major
 * @param {number} minor
 */
function isAtLeast(version, major, minor) {
  const [first, second] = version.split('.').map(Number)
  return (first - major || second - minor) >= 0
}

/**
 * @param {string} folder
 * @returns {string}
 */
function installCommand(folder) {
  const found = Object.entries(INSTALL_BY_LOCKFILE).find(([name]) => fs.existsSync(path.join(folder, name)))
  if (found) return found[1]
  return folder === path.dirname(folder)
    ? INSTALL_BY_LOCKFILE['package-lock.json']
    : installCommand(path.dirname(folder))
}

/**
 * Functions and Sass's own importer are made of one package's classes, which the other package does not know.
 * @param {Record<string, any>} options
 */
const isTiedToPackage = ({ functions, importers = [], pkgImporter, fatalDeprecations = [] }) =>
  !!(functions || pkgImporter) ||
  [...importers, ...fatalDeprecations].some(
    (item) => typeof item === 'object' && !(item.canonicalize || item.findFileUrl),
  )

/**
 * @param {string} root
 * @param {string} vite Its version.
 * @param {string[]} languages Those of the build's stylesheets.
 * @param {Record<string, Record<string, any> | undefined>} [preprocessorOptions]
 * @returns {string | undefined} A command, and after it what the config needs.
 */
export function switchToEmbedded(root, vite, languages, preprocessorOptions = {}) {
  const used = languages.filter((language) => language === 'scss' || language === 'sass')
  const entry = used.length ? findInProject('sass', root) : undefined
  const manifest = entry && path.join(path.dirname(entry), 'package.json')
  if (!manifest || !fs.existsSync(manifest)) return
  const { name, version } = JSON.parse(fs.readFileSync(manifest, 'utf8'))
  // Before these, Vite does not look for sass-embedded, and that cannot keep one process for all stylesheets.
  if (name !== 'sass' || !isAtLeast(vite, 5, 4) || !isAtLeast(version, 1, 70)) return

  const settings = []
  for (const language of used) {
    const options = preprocessorOptions[language] ?? {}
    if (isTiedToPackage(options)) return
    const api = isAtLeast(vite, 7, 0) ? undefined : (options.api ?? (isAtLeast(vite, 6, 0) ? undefined : 'legacy'))
    if (api === 'legacy' && !Object.keys(options).every((option) => PORTABLE.has(option))) return
    if (api && api !== 'modern-compiler') settings.push(`css.preprocessorOptions.${language}.api`)
  }
  const command = installCommand(root)
  // pnpm adds to the root of a workspace only if it is told to.
  const flag = command.startsWith('pnpm') && fs.existsSync('pnpm-workspace.yaml') ? ' --workspace-root' : ''
  // Another version may write other CSS, or refuse what this one only warns of.
  const install = `${command}${flag} sass-embedded@${version}`
  return settings.length ? `${install} # and set ${settings.join(' and ')} to 'modern-compiler'` : install
}
