// The means to compile one job, in as many runs of the native compiler as it takes.
import { andThen } from './eventual.js'
import { inlinesTemplates } from './native-options.js'
import { atTemplateStart, templateLanguage, toHtml } from './preprocess.js'
import { summary, timed } from './summary.js'

/** @import { CompileResult, FileOptions } from '../../lib/compile.js' */
/** @import { Eventual } from './eventual.js' */
/** @import { Host } from './host.js' */
/** @import { Job, Project } from './project.js' */

/**
 * What users' transforms, or Vue's own compiler, have made of the template.
 * @typedef {Pick<FileOptions, 'render' | 'edits' | 'compiledScript'>} Supplied
 */

export class Steps {
  /**
   * @param {Project} project
   * @param {Host} host
   * @param {Job} job
   */
  constructor(project, host, job) {
    this.project = project
    this.options = project.options
    this.host = host
    this.job = job
    this.target = project.targetOf(host.settings, job)
    this.compiler = project.compilerFor(host.settings, this.target)
    this.fileOptions = project.fileOptionsOf(this.target, job)
  }

  /**
   * @param {string | undefined} html
   * @param {FileOptions['part']} part
   * @param {Supplied} [supplied]
   * @returns {FileOptions}
   */
  #file(html, part, supplied) {
    const { project, job } = this
    const { filename, id, customElement, assetBase } = this.fileOptions
    return {
      filename,
      id,
      // A file that has only a name needs no JSON.
      customElement: customElement || undefined,
      customElements: project.customElements.tagsIn(this.options, job.source, html),
      assetBase,
      templateSource: html,
      part,
      autoImport: job.autoImport,
      webpack: job.webpack,
      ...supplied,
    }
  }

  /**
   * One native compile, on this thread.
   * @param {string | undefined} html
   * @param {FileOptions['part']} part
   * @param {Supplied} [supplied]
   */
  runNow(html, part, supplied) {
    return timed('native', () => this.compiler.compile(this.job.source, this.#file(html, part, supplied)))
  }

  /**
   * One native compile, on whichever thread suits.
   * @param {string | undefined} html
   * @param {FileOptions['part']} part
   * @param {Supplied} [supplied]
   * @returns {Eventual<CompileResult>}
   */
  run(html, part, supplied) {
    // A dev server waits for one file, where a build has others to go on with. Only this thread's work can be timed.
    if (this.host.settings.serves || summary || !this.project.usesThreads) return this.runNow(html, part, supplied)
    return this.compiler.compileAsync(this.job.source, this.#file(html, part, supplied))
  }

  /** The whole job, where no JavaScript takes part. */
  runAll() {
    const { job } = this
    return andThen(this.run(job.html, job.part), (first) => {
      const html = this.html(first)
      return html === job.html ? first : andThen(this.run(html, job.part), atTemplateStart)
    })
  }

  /**
   * Whether the template goes into `setup`.
   * @param {CompileResult} first
   */
  isInline({ scriptSetup, template }) {
    return inlinesTemplates(this.options, this.host.settings) && !!scriptSetup && !template?.attrs.src
  }

  /**
   * What stands in for the template. One in another language is turned into HTML here if it is to be inlined.
   * @param {CompileResult} first
   */
  html(first) {
    const { template } = first
    const { job } = this
    if (!template || !templateLanguage(template) || first.errors.length) return job.html
    if (job.html !== undefined || !this.isInline(first)) return job.html
    return toHtml(this.host, this.options, template, { file: job.filename, text: template.content })
  }
}
