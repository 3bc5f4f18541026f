// Compiles one component for any bundler: opens it, answers what it needs, and finishes it.
import { andThen } from './and-then.js'
import { require } from './lazy.js'
import { summary, timed } from './summary.js'

/** @import { Need } from '../../lib/boundary.js' */
/** @import { CompileResult, FileOptions, Unit } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Project } from './project.js' */

/**
 * @typedef {object} Job
 * @property {string} filename
 * @property {string} source
 * @property {boolean} ssr
 * @property {{ file: string, text: string }} [template] Makes the template's own module, from this text.
 * @property {FileOptions['webpack']} [webpack] The modules that webpack makes of it.
 * @property {boolean} [looksAhead] One of many that are opened only to learn what they import.
 * @property {Partial<Answers>} [answers] For the needs that the bundler's side answers itself.
 */
/** @typedef {{ host: Host, project: Project, job: Job }} Context */
/**
 * @template {Need['kind']} Kind
 * @template [Result=unknown]
 * @typedef {(need: Extract<Need, { kind: Kind }>, context: Context) => Result | Promise<Result>} Answer
 */
/** @typedef {{ [Kind in Need['kind']]: Answer<Kind> }} Answers */

/**
 * Most projects have few of these needs, so a file loads when it is first needed.
 * @param {string} file
 * @returns {(need: Need, context: Context) => unknown}
 */
function from(file) {
  /** @type {ReturnType<typeof from> | undefined} */
  let answer
  return (need, context) => (answer ??= require(`../needs/${file}`).answer)?.(need, context)
}

/** @type {Answers} */
const ANSWERS = {
  html: from('html/index.js'),
  customElements: from('custom-elements.js'),
  transforms: from('transforms/index.js'),
  vueCompiler: from('vue-compiler.js'),
  imports: (need, { project, job }) => project.autoImports?.answer(need, job),
  unknownTags: ({ warnings }, { project, job }) => project.autoImports?.noteUnknownTags(warnings, job),
  sources: () => [],
}

/**
 * @param {Unit} unit
 * @param {Need} first
 * @param {Context} context
 */
async function answerAll(unit, first, context) {
  try {
    for (let /** @type {Need | undefined} */ need = first; need; need = unit.next()) {
      const answerTo = /** @type {Answer<Need['kind']>} */ (context.job.answers?.[need.kind] ?? ANSWERS[need.kind])
      const answer = await answerTo(need, context)
      timed('native', () => unit.supply(answer))
    }
    return finish(unit, context.project)
  } finally {
    unit.close()
  }
}

/**
 * @param {Unit} unit
 * @param {Project} project
 */
function finish(unit, project) {
  const result = unit.finish()
  const fileSystem = project.options.script?.fs
  if (fileSystem) require('./script-fs.js').checkScriptFs(fileSystem, result)
  return result
}

/**
 * Gives a promise only where the compile has a need, or is on another thread.
 * @param {Host} host
 * @param {Project} project
 * @param {Job} job
 * @returns {CompileResult | Promise<CompileResult>}
 */
export function compileEagerly(host, project, job) {
  if (!job.looksAhead) summary?.compiled(job.filename, project.options.root, host.settings.serves)
  const opened = timed('native', () => project.open(host.settings, job))
  return andThen(opened, (unit) => {
    const need = unit.next()
    return need ? answerAll(unit, need, { host, project, job }) : finish(unit, project)
  })
}

/** @type {(host: Host, project: Project, job: Job) => Promise<CompileResult>} */
export const compile = async (host, project, job) => compileEagerly(host, project, job)
