// The process that runs both plugins, and sends back a verdict for each file in each mode.
import { pathToFileURL } from 'node:url'
import { vueSupport } from '../../lib/compile.js'
import { pluginAround } from '../../plugin/index.js'
import { Requests } from '../../plugin/rollup/requests.js'
import { locate } from '../project/config.js'
import { serve } from '../project/process.js'
import { startSide } from './side.js'
import { folderWithVue } from './releases.js'
import { loadCompiler, loadTools } from './tools.js'
import { watchTypeScript } from './typescript.js'
import { verdictOn, withCorrections } from './verdict.js'

/** @import { Plugin } from 'vite' */
/** @import { Options } from '../../index.js' */
/** @import { Output } from './side.js' */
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
  /** @type {string | undefined} */
  let unreadTypes
  watchTypeScript(job.root, (reason) => (unreadTypes = reason))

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
      const compile = await startSide(job, mode, (options) =>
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
    /** @param {boolean} skipsCorrections */
    const startVuelo = (skipsCorrections) =>
      startSide(job, mode, (options) => {
        // Without `verifiedVue`, Vapor components might go to Vue's own compiler and be compared with themselves.
        const requests = new Requests({ ...optionsFrom(options), verifiedVue: compiler.version })
        requests.project.skipsCorrections = skipsCorrections
        return pluginAround(requests)
      })
    const compileNatively = await startVuelo(false)
    let compileUncorrected
    for (const file of job.files) {
      unreadTypes = undefined
      const official = { ...(await compileOfficially(file)), unreadTypes }
      const ours = await compileNatively(file)
      // What is compared is the output without its corrections, so that they hide no other difference.
      const isCorrected = ours.corrected.length > 0 && !ours.error
      const compared = isCorrected ? await (compileUncorrected ??= await startVuelo(true))(file) : ours
      const isComparable = mode.endsWith('ssr') || !isVapor(official) || vueSupport(compiler.version).isVaporCompared
      const verdict = await verdictOn(tools, official, compared, isComparable ? references(file) : [])
      const finding = isCorrected ? withCorrections(tools, verdict, ours) : verdict
      const milliseconds = { official: official.milliseconds, vuelo: ours.milliseconds }
      await send({ file, mode, ...finding, skippedStyles: official.skippedStyles, milliseconds })
    }
  }
})
