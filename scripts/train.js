// Records the execution profile that guides release builds. It needs the `llvm-profdata` of Rust's LLVM on the PATH.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { download } from '../bench/corpus.js'
import { throughPlugin } from '../bench/measure/transforms.js'
import { buildAddon, executionProfile, root } from './cargo.js'

/** None of these is in the corpus that speed is measured on. */
const PACKAGES = {
  '@histoire/app@0.17.17': {},
  'buefy@3.1.0': {},
  'frappe-ui@1.1.0': {},
  'shadcn-docs-nuxt@1.2.2': {},
  'uview-plus@3.6.29': {},
  'valaxy@0.28.0': {},
  'vuepress-theme-plume@1.0.0-rc.211': {},
  'wot-design-uni@1.14.0': {},
}
const folder = path.join(root, 'target', 'training')

/**
 * A transform that edits some templates and leaves most alone, as users' do.
 * @param {any} node
 */
function dropTitles(node) {
  if (node.props) node.props = node.props.filter((/** @type {any} */ { name }) => name !== 'title' && name !== 'role')
}

/** Compiles every component for each target. The counts are written when the process ends. */
async function exercise() {
  const { createCompiler } = await import('../lib/compile.js')
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.vue'))
  const files = names.map((name) => [path.join(folder, name), fs.readFileSync(path.join(folder, name), 'utf8')])
  for (const isProduction of [true, false]) {
    // The client's target is the commonest by far.
    for (const target of [{}, { cache: true }, { ssr: true }, { vue: '3.6', vapor: true }]) {
      const compiler = createCompiler({ isProduction, sourceMap: !isProduction, ...target })
      for (const [filename, source] of files) compiler.compile(source, { filename })
    }
  }
  const transform = await throughPlugin({ nodeTransforms: [dropTitles] })
  // Some of the files import types from packages that are not installed.
  await Promise.allSettled(files.map(([filename, source]) => transform(source, filename)))
}

/** Another version would refuse the counts, but only after the instrumented build. */
function checkProfileTool() {
  /** @type {(tool: string, flag: string) => string | undefined} */
  const llvmOf = (tool, flag) => /LLVM version:? (\d+)/.exec(execFileSync(tool, [flag], { encoding: 'utf8' }))?.[1]
  const [wanted, found] = [llvmOf('rustc', '-vV'), llvmOf('llvm-profdata', '--version')]
  if (found !== wanted) throw new Error(`Rust has LLVM ${wanted}, and the llvm-profdata on the PATH is from ${found}.`)
}

function train() {
  checkProfileTool()
  download(PACKAGES, folder)
  const target = path.join(root, 'target', 'instrumented')
  buildAddon(['--release', '--target-dir', target], [`-Cprofile-generate=${target}`])
  const counts = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-')), 'compile.profraw')
  const env = { ...process.env, LLVM_PROFILE_FILE: counts }
  execFileSync(process.execPath, [import.meta.filename, 'exercise'], { env, stdio: 'inherit' })
  execFileSync('llvm-profdata', ['merge', '--sparse', '--output', executionProfile, counts], { stdio: 'inherit' })
  fs.rmSync(path.dirname(counts), { recursive: true })
  fs.rmSync(path.join(root, 'vuelo.node'))
  console.log('The profile is recorded. `npm run build` makes an addon with it.')
}

if (process.argv[2] === 'exercise') await exercise()
else train()
