// Vite's bundled dev mode, in which Rolldown watches the files and chooses the updates.
import { showError } from './host.js'
import { HotState } from './hot-state.js'

/** @import { ViteDevServer } from 'vite' */
/** @import { Requests } from '../rollup/requests.js' */

export class BundledDev {
  #requests
  #state
  #server

  /**
   * @param {Requests} requests
   * @param {ViteDevServer} server
   */
  constructor(requests, server) {
    this.#requests = requests
    this.#state = requests.hotState = new HotState(requests.project)
    this.#server = server
  }

  /**
   * @param {string} file
   * @param {'create' | 'update' | 'delete'} event
   */
  async fileChanged(file, event) {
    const { tracked } = this.#state
    this.#requests.registry.forget(file)
    // Rolldown reports a file in a new folder as edited.
    if (event === 'update' && !tracked.has(file)) event = 'create'
    if (event === 'delete') tracked.delete(file)
    const { autoImports } = this.#requests.project
    if (!autoImports?.concerns(file, event)) return
    const affected = await autoImports.refresh().catch((error) => showError(this.#server, error))
    if (!affected?.users.length) return
    // A plugin cannot ask for an unchanged module to be built again. The restart waits for this hook, so it is not awaited.
    this.#server.restart().catch((error) => showError(this.#server, error))
  }
}
