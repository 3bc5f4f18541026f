// Runs the project's build as it is configured, without writing it, and watches each plugin's hooks.
import { isVuePlugin, loadVite, readConfig } from '../project/config.js'
import { aroundHook } from '../project/pipeline.js'
import { serve } from '../project/process.js'
import { Clock } from './clock.js'
import { Replaceable } from './replaceable.js'
import { switchToEmbedded } from './sass.js'
import { StyleTools } from './styles.js'

/** @import { Plugin, ResolvedConfig } from 'vite' */
/** @import { Project } from '../project/config.js' */
/** @import { Account } from './clock.js' */

/**
 * @typedef {object} Build
 * @property {string} root
 * @property {number} milliseconds
 * @property {boolean} hasVuePlugin
 * @property {Account[]} accounts The time on the JavaScript thread of each plugin, preprocessor and PostCSS.
 * @property {{ milliseconds: number }} [embeddedSass] The processor time of its own process.
 * @property {string} [sassSwitch] How to go from `sass` to `sass-embedded`, where the project can.
 * @property {string[]} replaceable The plugins whose work an option of Vuelo's would do.
 */

const TIMED_HOOKS = /** @type {const} */ ([
  'buildStart',
  'resolveId',
  'load',
  'transform',
  'moduleParsed',
  'buildEnd',
  'renderStart',
  'renderChunk',
  'generateBundle',
])

const clock = new Clock()

/**
 * @param {Plugin} plugin
 * @param {StyleTools} styleTools
 */
function timeHooks(plugin, styleTools) {
  /** @type {Account} */
  const own = { name: plugin.name, milliseconds: 0, calls: 0 }
  for (const hook of TIMED_HOOKS) {
    const preprocesses = plugin.name === 'vite:css' && hook === 'transform'
    aroundHook(plugin, hook, (call, [, id]) => {
      const account = (preprocesses && styleTools.accountFor(id)) || own
      account.calls++
      return clock.charge(account, call)
    })
  }
  return own
}

serve(async (/** @type {Project} */ project, /** @type {(build: Build) => Promise<void>} */ send) => {
  const vite = await loadVite(project.root)
  const config = await readConfig(project, 'build')
  const configured = /** @type {Plugin[]} */ (config.plugins)
  const styleTools = new StyleTools(clock, project.root)
  const replaceable = new Replaceable(configured, config.configFileDependencies)
  /** @type {Account[]} */
  const accounts = []
  let hasVuePlugin = false
  /** @type {ResolvedConfig['css']['preprocessorOptions']} */
  let preprocessorOptions
  /** @type {Plugin} */
  const doctor = {
    name: 'vuelo:doctor',
    enforce: 'post',
    configResolved: ({ css }) => void ({ preprocessorOptions } = css),
    options: {
      order: 'post',
      // Only here is the list final, with the plugins that Vite makes for each environment.
      handler(options) {
        for (const plugin of /** @type {Plugin[]} */ ([options.plugins].flat(3)).filter(Boolean)) {
          if (plugin.name.startsWith('builtin:')) continue
          hasVuePlugin ||= isVuePlugin(plugin)
          accounts.push(timeHooks(plugin, styleTools))
          replaceable.watch(plugin)
          // This is where plugins pack or upload what they expect to have been written.
          if (configured.some(({ name }) => name === plugin.name)) aroundHook(plugin, 'closeBundle', () => {})
        }
      },
    },
  }
  const start = performance.now()
  await vite.build({
    ...config,
    build: { ...config.build, write: false, watch: null },
    // The clock sees only this thread.
    css: { ...config.css, preprocessorMaxWorkers: 0 },
    plugins: [...config.plugins, doctor],
  })
  const milliseconds = performance.now() - start
  const { accounts: ofStyles, languages, embeddedSass } = await styleTools.finish()
  await send({
    root: config.root,
    milliseconds,
    hasVuePlugin,
    accounts: [...accounts, ...ofStyles],
    embeddedSass,
    sassSwitch: embeddedSass ? undefined : switchToEmbedded(config.root, vite.version, languages, preprocessorOptions),
    replaceable: [...replaceable.names],
  })
})
