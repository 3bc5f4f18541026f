// Gives positions to a Pug template that is compiled into `setup`.
import { Lines, remapped } from './positions.js'
import { preprocess } from './preprocess.js'

/** @import { Block, CompileResult, Diagnostic, SourceMap } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Place } from './positions.js' */
/** @import { Job, Project } from './project.js' */

/**
 * The compiler has positions only for text that is in its source. So where they are wanted, a copy of the component with
 * the HTML in the template's place is compiled as well, and its positions are traced back.
 * @param {Host} host
 * @param {Project} project
 * @param {Job} job
 * @param {CompileResult} result
 * @param {Block} template
 * @returns {Promise<CompileResult>}
 */
export async function withPugPositions(host, project, job, result, template) {
  const { errors, scriptModule } = result
  const { filename, source } = job
  const { html, origins } = preprocess(host, project.options, template, { file: filename, text: template.content })
  if (!origins) return result

  const tagStart = source.lastIndexOf('<template', template.start - 1)
  const head = `${source.slice(0, tagStart)}<template${template.attrs.vapor ? ' vapor' : ''}>`
  const copy = new Lines(head + html + source.slice(template.end))
  const traced = await project.compile(host, { ...job, source: copy.text })
  // The two differ in their ids, which are of one length.
  if (traced.code.length !== result.code.length || traced.errors.length !== errors.length) return result

  const [file, toText] = [new Lines(source), origins()]
  /** @param {Place} place */
  const inFile = (place) => {
    const offset = copy.offsetOf(place)
    const inHtml = offset - head.length
    if (inHtml < 0) return file.placeOf(offset)
    return file.placeOf(inHtml < html.length ? template.start + toText(inHtml) : template.end + inHtml - html.length)
  }
  /** @param {Diagnostic} diagnostic */
  const moved = (diagnostic) => file.mark(diagnostic, inFile(diagnostic))
  /** @param {SourceMap | null | undefined} given */
  const mapped = (given) => (given ? remapped(given, inFile, source) : null)
  return {
    ...result,
    map: mapped(traced.map),
    scriptModule: scriptModule && { ...scriptModule, map: mapped(traced.scriptModule?.map) },
    errors: traced.errors.map(moved),
    warnings: traced.warnings.map(moved),
  }
}
