// Records the execution profile that guides release builds. It needs the `llvm-profdata` of Rust's LLVM on the PATH.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { corpusFolder, downloadCorpus } from '../bench/corpus.js'
import { buildAddon, executionProfile, root } from './cargo.js'

/** Compiles every component for each target. The counts are written when the process ends. */
async function exercise() {
  const { compile } = await import('../index.js')
  const files = fs.readdirSync(corpusFolder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.vue'))
  for (const filename of files.map((name) => path.join(corpusFolder, name))) {
    const source = fs.readFileSync(filename, 'utf8')
    for (const isProduction of [true, false]) {
      for (const ssr of [false, true]) compile(source, { filename, isProduction, ssr, sourceMap: !isProduction })
    }
  }
}

function train() {
  downloadCorpus()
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
