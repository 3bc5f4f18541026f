// The imports that a file will get, worked out from its text on disk and without compiling it.
import fs from 'node:fs'
import { compile } from '../../core/compile.js'
import { scanModule, scanRequest, takesLookUp } from './scripts.js'

/** @import { Imports, ImportsNeed, ScannedModule } from '../../../lib/boundary.js' */
/** @import { Job } from '../../core/compile.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Project } from '../../core/project.js' */

/** @typedef {Pick<ImportsNeed, 'tags' | 'directives' | 'script' | 'template'>} OpenNames */
/** @typedef {{ filename: string, source: string, isComponent: boolean }} Source */

/**
 * The JSX plugin makes a look-up of each of these that the script does not declare.
 * @param {string} code
 * @param {string[]} free
 */
function namesInJsx(code, free) {
  const tags = code.match(/(?<=<)(?:[A-Z]\w*|[a-z]\w*-[\w-]+)(?=[\s/>])/g) ?? []
  return {
    tags: [...new Set(tags)].filter((tag) => tag.includes('-') || free.includes(tag)),
    directives: [...new Set(code.match(/(?<=\sv-)[a-z][\w-]*/g))],
  }
}

/**
 * @param {Host} host
 * @param {Project} project
 * @param {Source} file
 * @returns {ScannedModule[]}
 */
export function scriptsOf(host, project, { filename, source, isComponent }) {
  if (!isComponent) return [scanRequest(source, filename)]
  const { script, scriptSetup } = project.split(host.settings, { filename, source, ssr: false })
  return [script ?? [], scriptSetup ?? []].flat().map(({ attrs: { src, lang = 'js' }, content }) => {
    return scanModule(src ? `import ${JSON.stringify(src)}` : content, `script.${lang}`)
  })
}

/**
 * @param {Host} host
 * @param {Project} project
 * @param {Job} job
 * @returns {Promise<OpenNames>}
 */
async function namesInComponent(host, project, job) {
  /** @type {OpenNames} */
  const all = { tags: [], directives: [], script: [], template: [] }
  /** @param {Partial<OpenNames>} open */
  const add = (open) => {
    for (const kind of /** @type {const} */ (['tags', 'directives', 'script', 'template'])) {
      all[kind] = [...new Set([...all[kind], ...(open[kind] ?? [])])]
    }
  }
  // The compile has done its work once it asks.
  const stop = (/** @type {ImportsNeed} */ need) => Promise.reject(add(need))
  /** @param {Job['template']} [template] */
  const open = (template) => compile(host, project, { ...job, template, answers: { imports: stop } }).catch(() => {})
  await open()
  if (!/<template\s[^>]*\b(?:lang|src)=|\blang=["']?[jt]sx/.test(job.source)) return all

  const { template, script, scriptSetup } = project.split(host.settings, job)
  for (const block of [script, scriptSetup]) {
    if (/^[jt]sx$/.test(String(block?.attrs.lang))) add(namesInJsx(block?.content ?? '', all.script))
  }
  // Such a template is a module of its own.
  const { src, lang } = template?.attrs ?? {}
  const file = typeof src === 'string' && (await host.resolve(src, job.filename))
  if (file) await open({ file, text: fs.readFileSync(file, 'utf8') })
  else if (template && lang) await open({ file: job.filename, text: template.content })
  return all
}

/**
 * A file that cannot be read or parsed has none. Its own request will say why.
 * @param {Host} host One that reports nothing.
 * @param {Project} project
 * @param {Source} file
 * @param {ScannedModule[]} [scripts] Its scripts, if the caller has parsed them.
 * @returns {Promise<Imports | undefined>}
 */
export async function foreseeImports(host, project, file, scripts) {
  const [{ filename, source, isComponent }, { autoImports }] = [file, project]
  const applies = autoImports?.scope.of(filename, source, isComponent)
  if (!autoImports || !applies || (!applies.components && !applies.imports)) return
  scripts ??= isComponent && !/resolve(?:Component|Directive)/.test(source) ? [] : scriptsOf(host, project, file)
  const open = isComponent
    ? await namesInComponent(host, project, { filename, source, ssr: false, looksAhead: true })
    : { ...namesInJsx(filename.endsWith('x') ? source : '', scripts[0].free), script: scripts[0].free }
  const lookUps = scripts.flatMap((script) => script.lookUps).filter((call) => takesLookUp(autoImports, call))
  for (const { name, isDirective } of lookUps) open[isDirective ? 'directives' : 'tags'].push(name)
  const found = await autoImports.lookUp(filename, applies, open, { isServed: false })
  const isInTemplate = (/** @type {string} */ tag) => isComponent && !lookUps.some(({ name }) => name === tag)
  for (const tag of found.unknownTags.filter(isInTemplate)) autoImports.unknownTags.note(tag, filename)
  return found
}
