// `vuelo inspect`
import { compile } from '../lib/compile.js'
import { inspect, tokenize } from '../lib/stages.js'
import { displayPath, findComponents } from './files.js'
import { inputsFor } from './project/inputs.js'
import { formatDiagnostic, paint, printJson } from './terminal.js'
import { COMPILE_FLAGS, oneOf, PROJECT_HELP, UsageError } from './usage.js'
import { VIEWS } from './views.js'

/** @import { Block, CompileOptions } from '../lib/compile.js' */
/** @typedef {ReturnType<typeof runStages>['stages']} Stages */

const STAGES = /** @type {const} */ (['blocks', 'tokens', 'ast', 'transformed', 'code'])

export const help = `Usage: vuelo inspect <file> [options]

Shows a component at each stage of the compiler. Exits with 1 if it has an error.

Options:
  --stage <name>      One of ${STAGES.join(', ')} (default: all)
  --prod              Compile as a production build does
  --ssr               Compile for the server
  --options <json>    Options of compile(), such as '{"whitespace":"preserve"}'
${PROJECT_HELP}`

export const flags = /** @type {const} */ ({ ...COMPILE_FLAGS, stage: { type: 'string' } })

/**
 * @param {string[]} paths
 * @param {import('./usage.js').CompileFlags & { stage?: string }} given
 */
export async function run(paths, { stage, json, ...given }) {
  if (paths.length !== 1 || !paths[0].endsWith('.vue')) throw new UsageError('Name one .vue file.')
  const chosen = stage === undefined ? STAGES : [oneOf('--stage', stage, STAGES)]
  const [filename] = findComponents(paths)
  const [{ source, options = {}, failure } = {}] = await inputsFor([filename], given)
  if (source === undefined) throw new Error(failure?.message ?? `The Vue plugin does not compile ${paths[0]}.`)
  const { stages, errors, warnings } = runStages(source, options)
  if (json) {
    printJson({ ...Object.fromEntries(chosen.map((name) => [name, stages[name]])), errors, warnings })
    return !errors.length
  }
  const sections = chosen.map((name) =>
    (stage ? [] : [paint('bold', `# ${name}`)]).concat(VIEWS[name](stages)).join('\n'),
  )
  console.log(sections.join('\n\n'))
  for (const warning of warnings) console.error(`\n${formatDiagnostic(displayPath(filename), 'warning', warning)}`)
  for (const error of errors) console.error(`\n${formatDiagnostic(displayPath(filename), 'error', error)}`)
  return !errors.length
}

/**
 * @param {string} source
 * @param {CompileOptions} options
 */
function runStages(source, options) {
  const { template, script, scriptSetup, styles, customBlocks, tree, transformed } = inspect(source, options)
  const { errors, warnings, ...compiled } = compile(source, { indent: true, ...options })
  const blocks = [template, script, scriptSetup, ...styles, ...customBlocks].flatMap((block) => block ?? [])
  const code = {
    module: compiled.code,
    script: compiled.scriptModule?.code,
    styles: compiled.styles.map((style) => style.code ?? null),
  }
  const stages = {
    blocks: blocks.sort((a, b) => a.start - b.start),
    tokens: template && tree ? tokensInFile(template, options) : null,
    ast: tree,
    transformed,
    code: errors.length ? null : code,
  }
  return { stages, errors, warnings }
}

/**
 * The template's tokens, with positions in the file as the other stages have.
 * @param {Block} template
 * @param {CompileOptions} options
 */
function tokensInFile({ content, start, line, column }, { delimiters }) {
  return tokenize(content, { delimiters }).map((token) => ({
    ...token,
    start: start + token.start,
    end: start + token.end,
    line: line + token.line - 1,
    column: token.line === 1 ? column + token.column - 1 : token.column,
  }))
}
