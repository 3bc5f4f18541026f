// A second plugin, for `components` and `imports`. It follows the project's own, so it sees scripts as JavaScript.
import { parseVueRequest } from '../core/request.js'
import { DEPENDENCY } from '../needs/imports/files.js'
import { completeScript } from '../needs/imports/scripts.js'
import { POLL_MS, raiseSignal, signalFile } from './missing-files.js'

/** @import { Plugin } from 'vite' */
/** @import { Host } from '../core/host.js' */
/** @import { Context } from './host.js' */
/** @import { Requests } from './requests.js' */

const NO_SCRIPTS = [/[?&](?:raw|url|type=(?:style|template))(?:[&=]|$)/, /\.(?:css|less|s[ac]ss|styl|json)(?:\?|$)/]

/**
 * All that the separate build of a worker needs.
 * @param {Requests} requests
 * @param {(context: Context) => Host} hostOf
 * @returns {Plugin}
 */
export function scriptsPlugin(requests, hostOf) {
  const { project } = requests
  const mayTakePackages = [project.options.components, project.options.imports].some((it) => it && it.exclude)
  return {
    name: 'vuelo:auto-imports',
    enforce: 'post',
    transform: {
      filter: { id: { exclude: mayTakePackages ? NO_SCRIPTS : [...NO_SCRIPTS, DEPENDENCY] } },
      async handler(source, id) {
        const host = hostOf(this)
        // A Vite server that does not listen loads modules for the server without a `buildStart`.
        await (project.autoImports?.started ?? project.start(host))
        const module = { id, code: source, isComponent: requests.isComponent(parseVueRequest(id).filename) }
        const code = project.autoImports && (await completeScript(host, project.autoImports, module))
        if (code) return { code, map: null }
      },
    },
  }
}

/** @type {WeakMap<Requests, NodeJS.Timeout>} */
const timers = new WeakMap()

/**
 * Between two watched builds, looks for files that come or go. A large project is looked at less often.
 * @param {Requests} requests
 * @param {string} [signalled] The files that the last signal was for. A build that fails leaves them as they are.
 */
function poll(requests, signalled, pause = POLL_MS) {
  const look = () => {
    const start = performance.now()
    const files = requests.project.autoImports?.filesComeOrGone().join()
    if (files && files !== signalled) raiseSignal()
    poll(requests, files, Math.max(POLL_MS, 20 * (performance.now() - start)))
  }
  timers.set(requests, setTimeout(look, pause).unref())
}

/**
 * @param {Requests} requests
 * @param {(context: Context) => Host} hostOf
 * @returns {Plugin}
 */
export function autoImportsPlugin(requests, hostOf) {
  const { project } = requests
  return {
    ...scriptsPlugin(requests, hostOf),
    buildStart() {
      if (!this.meta.watchMode || project.options.devServer) return
      this.addWatchFile(signalFile())
      if (!timers.has(requests)) poll(requests)
    },
    async buildEnd(error) {
      if (!error) await project.autoImports?.settle(hostOf(this))
    },
    closeWatcher() {
      clearTimeout(timers.get(requests))
      timers.delete(requests)
    },
  }
}
