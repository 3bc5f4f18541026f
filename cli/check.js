// `vuelo check`
import fs from 'node:fs/promises'
import os from 'node:os'
import { createCompiler } from '../lib/compile.js'
import { displayPath, findComponents } from './files.js'
import { counted, duration, formatDiagnostic, paint, printJson, progress } from './terminal.js'
import { COMPILE_FLAGS, compileOptions } from './usage.js'

export const help = `Usage: vuelo check <paths...> [options]

Compiles every .vue file in the given files and folders, and prints its errors and warnings.
Exits with 1 if there is an error.

Options:
  --prod              Compile as a production build does
  --ssr               Compile for the server
  --options <json>    Options of compile(), such as '{"delimiters":["[[","]]"]}'
  --json              Print the result as JSON`

export const flags = COMPILE_FLAGS

/**
 * @param {string[]} paths
 * @param {import('./usage.js').CompileFlags} given
 */
export async function run(paths, { json, ...given }) {
  const files = findComponents(paths)
  const start = performance.now()
  const compiler = createCompiler(compileOptions(given))
  const counter = progress('Checked', files.length)
  const results = await inParallel(files, async (file) => {
    const { errors, warnings } = await compiler.compileAsync(await fs.readFile(file, 'utf8'), { filename: file })
    counter.step()
    return { file: displayPath(file), errors, warnings }
  }).finally(counter.end)

  const [errors, warnings] = /** @type {const} */ (['errors', 'warnings']).map((kind) =>
    results.flatMap((result) => result[kind].map((diagnostic) => ({ file: result.file, ...diagnostic }))),
  )
  if (json) {
    printJson({ files: files.length, errors, warnings })
  } else {
    for (const warning of warnings) console.log(formatDiagnostic(warning.file, 'warning', warning))
    for (const error of errors) console.log(formatDiagnostic(error.file, 'error', error))
    const found = `${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}`
    const checked = `Checked ${counted(files.length, 'file')} in ${duration(performance.now() - start)}`
    console.log(`${checked}: ${paint(errors.length ? 'red' : 'green', found)}`)
  }
  return !errors.length
}

/**
 * Keeps every core busy without opening every file at once.
 * @template T
 * @param {string[]} files
 * @param {(file: string) => Promise<T>} work
 */
async function inParallel(files, work) {
  /** @type {T[]} */
  const results = []
  const queue = files.entries()
  async function drain() {
    for (const [index, file] of queue) results[index] = await work(file)
  }
  await Promise.all(Array.from({ length: os.availableParallelism() * 4 }, drain))
  return results
}
