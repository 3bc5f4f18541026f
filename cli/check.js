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
  --corrections       List the places where Vuelo corrects Vue, which behave otherwise under the official plugin
  --options <json>    Options of compile(), such as '{"delimiters":["[[","]]"]}'
${PROJECT_HELP}`

export const flags = /** @type {const} */ ({ ...COMPILE_FLAGS, corrections: { type: 'boolean' } })

/**
 * @param {string[]} paths
 * @param {import('./usage.js').CompileFlags & { corrections?: boolean }} given
 */
export async function run(paths, { json, corrections: listsCorrections, ...given }) {
  const files = findComponents(paths)
  const start = performance.now()
  const inputs = await inputsFor(files, given)
  const counter = progress('Checked', inputs.length)
  const compiles = inputs.map(async ({ file, source = '', options, failure }) => {
    const {
      errors,
      warnings,
      corrected = [],
    } = failure ? refusedByPlugin(failure) : await compileAsync(source, options)
    counter.step()
    return { file: displayPath(file), errors, warnings, corrected }
  })
  const results = await Promise.all(compiles).finally(counter.end)

  const [errors, warnings, corrections] = /** @type {const} */ (['errors', 'warnings', 'corrected']).map((kind) =>
    results.flatMap((result) => result[kind].map((diagnostic) => ({ file: result.file, ...diagnostic }))),
  )
  if (json) {
    printJson({ files: inputs.length, errors, warnings, ...(listsCorrections && { corrections }) })
  } else {
    if (listsCorrections) for (const one of corrections) console.log(formatDiagnostic(one.file, 'corrected', one))
    for (const warning of warnings) console.log(formatDiagnostic(warning.file, 'warning', warning))
    for (const error of errors) console.log(formatDiagnostic(error.file, 'error', error))
    const found = `${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}`
    const corrected = listsCorrections ? `, ${counted(corrections.length, 'correction')}` : ''
    const checked = `Checked ${counted(inputs.length, 'file')} in ${duration(performance.now() - start)}`
    console.log(`${checked}: ${paint(errors.length ? 'red' : 'green', found)}${corrected}`)
  }
  return !errors.length
}

/** @param {import('./project/pipeline.js').Failure} failure */
function refusedByPlugin({ message, line = 1 }) {
  return { errors: [{ message, code: 'plugin', line, column: 1, frame: '' }], warnings: [], corrected: [] }
}
