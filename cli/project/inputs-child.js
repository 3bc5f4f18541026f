// Takes components through the project's plugins as far as the Vue plugin, and sends back what that is given.
import { parse } from '../../lib/stages.js'
import { javaScriptTemplateOption } from '../../plugin/core/support.js'
import { pluginAround } from '../../plugin/index.js'
import { foreseeImports } from '../../plugin/needs/imports/open-names.js'
import { Requests } from '../../plugin/rollup/requests.js'
import { indexFor } from './component-index.js'
import { loadVite, readConfig, replaceVuePlugins } from './config.js'
import { Pipeline } from './pipeline.js'
import { serve } from './process.js'

/** @import { TemplateNode } from '../../lib/stages.js' */
/** @import { Mode, Project } from './config.js' */
/** @import { Input } from './inputs.js' */

/** @type {Map<string, Omit<Input, 'file'>>} */
const received = new Map()

/** @type {(nodes: TemplateNode[]) => string[]} */
const tagsIn = (nodes) => nodes.flatMap((node) => (node.type === 'element' ? [node.tag, ...tagsIn(node.children)] : []))

class Recorder extends Requests {
  /** @type {Requests['transform']} */
  async transform(host, filename, source, ssr) {
    if (!this.isComponent(filename)) return
    const options = this.project.optionsFor(host.settings, { filename, source, ssr })
    const isCustomElement = this.project.options.template?.compilerOptions?.isCustomElement
    const tags = () => [...new Set(tagsIn(parse(source).tree ?? []))]
    options.customElements = isCustomElement && tags().filter((tag) => isCustomElement(tag))
    const found = await foreseeImports(host, this.project, { filename, source, isComponent: true })
    // The plugin's own error has the place of the name that two files claim, or that a resolver failed on.
    if (found?.failures.length) return super.transform(host, filename, source, ssr)
    const components = this.project.autoImports?.components
    if (components && found) options.components = indexFor(components, found, tags())
    const skipped = javaScriptTemplateOption(this.project.options) ?? (this.project.autoImports && 'automatic imports')
    received.set(filename, { source, options, note: skipped && `This command compiles without ${skipped}.` })
    return { part: 'main', code: '', map: null }
  }
}

serve(
  async (
    /** @type {Project & { files: string[], mode: Mode }} */ job,
    /** @type {(input: Input) => Promise<void>} */ send,
  ) => {
    const vite = await loadVite(job.root)
    const config = await readConfig(job, job.mode)
    /** @type {Requests[]} */
    const all = []
    const plugins = replaceVuePlugins(config.plugins, (options) => {
      const requests = new Recorder(options)
      all.push(requests)
      return pluginAround(requests)
    })
    const pipeline = await Pipeline.start(vite, { ...config, plugins }, job.mode)
    for (const file of job.files) {
      const id = vite.normalizePath(file)
      if (!all.some((requests) => requests.isComponent(id))) {
        await send({ file, note: "Files outside the Vue plugin's `include` and `exclude` are left out." })
        continue
      }
      const { failure } = await pipeline.run(id)
      await send({ file, ...(received.get(id) ?? { failure }) })
    }
  },
)
