// Takes components through the project's plugins as far as the Vue plugin, and sends back what that is given.
import { Core } from '../../plugin/core/index.js'
import { javaScriptTemplateOption } from '../../plugin/core/support.js'
import { pluginAround } from '../../plugin/index.js'
import { loadVite, readConfig, replaceVuePlugins } from './config.js'
import { Pipeline } from './pipeline.js'
import { serve } from './process.js'

/** @import { Mode, Project } from './config.js' */
/** @import { Input } from './inputs.js' */

/** @type {Map<string, Omit<Input, 'file'>>} */
const received = new Map()

class Recorder extends Core {
  /** @type {Core['transform']} */
  transform(host, filename, source, ssr) {
    if (!this.isComponent(filename)) return
    const options = this.project.optionsFor(host.settings, { filename, source, ssr })
    const skipped = javaScriptTemplateOption(this.project.options) ?? (this.project.auto && 'automatic imports')
    received.set(filename, { source, options, note: skipped && `This command compiles without ${skipped}.` })
    return Promise.resolve({ part: 'main', code: '', map: null, id: '' })
  }
}

serve(
  async (
    /** @type {Project & { files: string[], mode: Mode }} */ job,
    /** @type {(input: Input) => Promise<void>} */ send,
  ) => {
    const vite = await loadVite(job.root)
    const config = await readConfig(job, job.mode)
    /** @type {Core[]} */
    const cores = []
    const plugins = replaceVuePlugins(config.plugins, (options) => {
      const core = new Recorder(options)
      cores.push(core)
      return pluginAround(core)
    })
    const pipeline = await Pipeline.start(vite, { ...config, plugins }, job.mode)
    for (const file of job.files) {
      const id = vite.normalizePath(file)
      if (!cores.some((core) => core.isComponent(id))) {
        await send({ file, note: "Files outside the Vue plugin's `include` and `exclude` are left out." })
        continue
      }
      const { failure } = await pipeline.run(id)
      await send({ file, ...(received.get(id) ?? { failure }) })
    }
  },
)
