// The imports that a file will get, worked out from its text on disk and without compiling it.
import fs from 'node:fs'
import { compile } from '../../core/compile.js'
import { scanRequest } from './scripts.js'

/** @import { Imports, ImportsNeed } from '../../../lib/boundary.js' */
/** @import { Job } from '../../core/compile.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Project } from '../../core/project.js' */

/** @typedef {Pick<ImportsNeed, 'tags' | 'directives' | 'script' | 'template'>} OpenNames */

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
 * @param {{ filename: string, source: string, isComponent: boolean }} file
 * @returns {Promise<Imports | undefined>}
 */
export async function foreseeImports(host, project, { filename, source, isComponent }) {
  const { autoImports } = project
  const applies = autoImports?.scope.of(filename, source, isComponent)
  if (!autoImports || !applies || (!applies.components && !applies.imports)) return
  if (isComponent) {
    const open = await namesInComponent(host, project, { filename, source, ssr: false, looksAhead: true })
    const found = await autoImports.lookUp(filename, applies, open, { isServed: false })
    for (const tag of found.unknownTags) autoImports.unknownTags.note(tag, filename)
    return found
  }
  const { free, lookUps } = scanRequest(source, filename)
  const { tags, directives } = namesInJsx(filename.endsWith('x') ? source : '', free)
  for (const { name, isDirective } of lookUps) (isDirective ? directives : tags).push(name)
  return autoImports.lookUp(filename, applies, { tags, directives, script: free }, { isServed: false })
}
