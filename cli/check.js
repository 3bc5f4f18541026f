// `vuelo check`
import { compileAsync } from '../lib/compile.js'
import { displayPath, findComponents } from './files.js'
import { inputsFor } from './project/inputs.js'
import { counted, duration, formatDiagnostic, paint, printJson, progress } from './terminal.js'
import { COMPILE_FLAGS, PROJECT_HELP } from './usage.js'

export const help = `Usage: vuelo check <paths...> [options]

Compiles every .vue file in the given files and folders, and prints its errors and warnings.
Exits with 1 if there is an error.

Options:
  --prod              Compile as a production build does
  --ssr               Compile for the server
  --options <json>    Options of compile(), such as '{"delimiters":["[[","]]"]}'
${PROJECT_HELP}`

export const flags = COMPILE_FLAGS

/**
 * @param {string[]} paths
 * @param {import('./usage.js').CompileFlags} given
 */
export async function run(paths, { json, ...given }) {
  const files = findComponents(paths)
  const start = performance.now()
  const inputs = await inputsFor(files, given)
  const counter = progress('Checked', inputs.length)
  const compiles = inputs.map(async ({ file, source = '', options, failure }) => {
    const { errors, warnings } = failure ? refusedByPlugin(failure) : await compileAsync(source, options)
    counter.step()
    return { file: displayPath(file), errors, warnings }
  })
  const results = await Promise.all(compiles).finally(counter.end)

  const [errors, warnings] = /** @type {const} */ (['errors', 'warnings']).map((kind) =>
    results.flatMap((result) => result[kind].map((diagnostic) => ({ file: result.file, ...diagnostic }))),
  )
  if (json) {
    printJson({ files: inputs.length, errors, warnings })
  } else {
    for (const warning of warnings) console.log(formatDiagnostic(warning.file, 'warning', warning))
    for (const error of errors) console.log(formatDiagnostic(error.file, 'error', error))
    const found = `${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}`
    const checked = `Checked ${counted(inputs.length, 'file')} in ${duration(performance.now() - start)}`
    console.log(`${checked}: ${paint(errors.length ? 'red' : 'green', found)}`)
  }
  return !errors.length
}

/** @param {import('./project/pipeline.js').Failure} failure */
function refusedByPlugin({ message, line = 1 }) {
  return { errors: [{ message, code: 'plugin', line, column: 1, frame: '' }], warnings: [] }
}
