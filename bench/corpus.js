// Published packages that ship their .vue sources. Run alone, this downloads them.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

/** Each package, with the aliases that its own tsconfig would supply. */
export const PACKAGES = {
  '@nuxt/ui@4.12.2': {},
  '@oruga-ui/oruga-next@0.13.5': { '@/*': ['./src/*'] },
  '@rancher/shell@3.0.8': { '@shell/*': ['./*'], '@components/*': ['./rancher-components/*'] },
  '@slidev/client@52.20.1': {},
  '@vue/theme@2.4.0': {},
  'primevue@4.5.5': {},
  'reka-ui@2.12.0': { '@/*': ['./src/*'] },
  'vitepress@1.6.4': {},
}

export const corpusFolder = path.join(import.meta.dirname, '.corpus')

/**
 * @param {string} cwd
 * @param {string[]} args
 */
function npm(cwd, ...args) {
  const shell = process.platform === 'win32'
  return execFileSync('npm', [...args, '--loglevel=error'], { cwd, shell, encoding: 'utf8' }).trim()
}

/** @returns {Record<string, string>} */
const dependencies = () => JSON.parse(fs.readFileSync(new URL('package.json', import.meta.url), 'utf8')).dependencies

export function installPackages() {
  /** @param {string} name */
  const isInstalled = (name) => fs.existsSync(path.join(import.meta.dirname, 'node_modules', name))
  if (!Object.keys(dependencies()).every(isInstalled)) npm(import.meta.dirname, 'install', '--no-audit')
}

export function downloadCorpus() {
  installPackages()
  download(PACKAGES, corpusFolder)
}

/**
 * @param {Record<string, object>} packages
 * @param {string} destination
 */
export function download(packages, destination) {
  for (const [name, paths] of Object.entries(packages)) {
    const folder = path.join(destination, name.replace(/^@/, '').replace(/[@/]/g, '-'))
    // Written last, so that a download that was cut short starts again.
    const marker = path.join(folder, '.complete')
    if (fs.existsSync(marker)) continue
    console.error(`Downloading ${name}`)
    fs.rmSync(folder, { recursive: true, force: true })
    fs.mkdirSync(folder, { recursive: true })
    const tarball = npm(folder, 'pack', name)
    // Their own configurations extend files that were never published.
    execFileSync('tar', ['-xzf', tarball, '--strip-components=1', '--exclude=[jt]sconfig*.json'], { cwd: folder })
    fs.rmSync(path.join(folder, tarball))
    const compilerOptions = { target: 'esnext', module: 'esnext', moduleResolution: 'bundler', paths }
    fs.writeFileSync(
      path.join(folder, 'tsconfig.json'),
      JSON.stringify({ compilerOptions, include: ['**/*.ts', '**/*.vue'] }),
    )
    fs.writeFileSync(marker, '')
  }
}

/** Under Node 20, npm skips Vize's binary, which asks for Node 22 and yet works. */
export function installVize() {
  const suffix = /** @type {Record<string, string>} */ ({ linux: '-gnu', win32: '-msvc' })[process.platform] ?? ''
  const binary = `@vizejs/native-${process.platform}-${process.arch}${suffix}`
  if (fs.existsSync(path.join(import.meta.dirname, 'node_modules', binary))) return
  npm(import.meta.dirname, 'install', '--no-audit', '--no-save', `${binary}@${dependencies()['@vizejs/native']}`)
}

if (process.argv[1] === import.meta.filename) downloadCorpus()
