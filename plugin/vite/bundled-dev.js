// Vite's bundled dev mode, in which Rolldown watches the files and chooses the updates.
import { Edits } from '../core/edits.js'
import { showError } from './host.js'
import { templateFooter } from './hot-client.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { Core, Output } from '../core/index.js' */

export class BundledDev {
  #core
  #edits
  #server

  /**
   * @param {Core} core
   * @param {ViteDevServer} server
   */
  constructor(core, server) {
    this.#core = core
    this.#edits = core.edits = new Edits(core.project)
    this.#server = server
  }

  /**
   * @param {Output} output
   * @param {boolean} ssr
   */
  footer({ part, id, owner = '' }, ssr) {
    return part === 'template' && !ssr && this.#edits.running(owner) ? templateFooter(id) : ''
  }

  /**
   * @param {string} file
   * @param {'create' | 'update' | 'delete'} event
   */
  async fileChanged(file, event) {
    const { tracked } = this.#edits
    this.#core.registry.forget(file)
    // Rolldown reports a file in a new folder as edited.
    if (event === 'update' && !tracked.has(file)) event = 'create'
    if (event === 'delete') tracked.delete(file)
    const affected = await this.#core.project.auto
      ?.fileChanged(file, event)
      .catch((error) => showError(this.#server, error))
    if (!affected?.files.length && !(affected && this.#edits.remount(affected.includes).length)) return
    // A plugin cannot ask for an unchanged module to be built again. The restart waits for this hook, so it is not awaited.
    this.#server.restart().catch((error) => showError(this.#server, error))
  }
}
