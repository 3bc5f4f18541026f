// The process that runs both plugins, and sends back a verdict for each file in each mode.
import { pathToFileURL } from 'node:url'
import vuelo from '../../index.js'
import { vueSupport } from '../../lib/compile.js'
import { locate } from '../project/config.js'
import { serve } from '../project/process.js'
import { startHost } from './host.js'
import { folderWithVue } from './releases.js'
import { loadCompiler, loadTools } from './tools.js'
import { verdictOn } from './verdict.js'

/** @import { Plugin } from 'vite' */
/** @import { Options } from '../../index.js' */
/** @import { Output } from './host.js' */
/** @import { Job, Message } from './index.js' */

/** The official plugin has nothing to compare these with. */
const OWN_OPTIONS = /** @type {const} */ (['components', 'imports'])

/**
 * @param {string} root
 * @returns {Promise<(options: Options) => Plugin>}
 */
async function loadOfficialPlugin(root) {
  const module = await import(pathToFileURL(locate('@vitejs/plugin-vue', root)).href)
  if (!('compile' in module)) return module.default
  throw new Error('"@vitejs/plugin-vue" is Vuelo in this project. Comparing needs the official plugin under that name.')
}

/**
 * The other versions of Vue whose output Vuelo emits for this one. With 3.6 it keeps the fixes of the newest 3.5.
 * @param {string} version
 */
const followedFor = (version) =>
  [...new Set([version, '3.5'].map((text) => vueSupport(text).followed))].filter((other) => other !== version)

/**
 * Its helpers change from version to version, so what suits a followed version may not run on the project's.
 * @param {Output} output
 */
const isVapor = ({ modules }) => /\b__vapor\b|\bdefineVaporComponent\b/.test([...modules.values()].join())

serve(async (/** @type {Job} */ job, /** @type {(message: Message) => Promise<void>} */ send) => {
  const tools = await loadTools(job.root)
  const officialPlugin = await loadOfficialPlugin(job.root)
  const compiler = loadCompiler(job.root)

  /** @param {Options} configured */
  function optionsFrom(configured) {
    const options = tools.vite.mergeConfig(configured, job.options ?? {})
    for (const name of OWN_OPTIONS) {
      if (options[name]) void send({ note: `The official plugin has no \`${name}\` option, so it is off for both.` })
      delete options[name]
    }
    return options
  }

  for (const mode of job.modes) {
    /** @param {typeof compiler} chosen */
    async function startOfficial(chosen) {
      const compile = await startHost(job, mode, (options) =>
        officialPlugin({ ...optionsFrom(options), compiler: chosen }),
      )
      /** @param {string} file */
      return (file) => {
        // The official compiler changes the trees that it caches.
        chosen.parseCache.clear()
        return compile(file)
      }
    }
    /** @param {string} version */
    async function startReference(version) {
      try {
        return await startOfficial(loadCompiler(await folderWithVue(version, job.root)))
      } catch (error) {
        const [reason] = /** @type {Error} */ (error).message.split('\n')
        await send({
          note: `Vue ${version} could not be installed, so differences may be Vue's own changes. ${reason}`,
        })
      }
    }
    /** @type {Map<string, ReturnType<typeof startReference>>} */
    const started = new Map()
    /** @param {string} file */
    async function* references(file) {
      for (const version of followedFor(compiler.version)) {
        if (!started.has(version)) started.set(version, startReference(version))
        const compile = await started.get(version)
        if (compile) yield compile(file)
      }
    }

    const compileOfficially = await startOfficial(compiler)
    // Without `verifiedVue`, Vapor components might go to Vue's own compiler and be compared with themselves.
    const native = { verifiedVue: compiler.version }
    const compileNatively = await startHost(job, mode, (options) => vuelo({ ...optionsFrom(options), ...native }))
    for (const file of job.files) {
      const [official, ours] = [await compileOfficially(file), await compileNatively(file)]
      const isComparable = mode.endsWith('ssr') || !isVapor(official) || vueSupport(compiler.version).isVaporCompared
      const finding = await verdictOn(tools, official, ours, isComparable ? references(file) : [])
      const milliseconds = { official: official.milliseconds, vuelo: ours.milliseconds }
      await send({ file, mode, ...finding, skippedStyles: official.skippedStyles, milliseconds })
    }
  }
})
