// Tells apart the tools that Vite's CSS plugin runs.
import { subscribe } from 'node:diagnostics_channel'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { setTimeout as sleep } from 'node:timers/promises'
import { locate } from '../project/config.js'

/** @import { ChildProcess } from 'node:child_process' */
/** @import { Account, Clock } from './clock.js' */

/** @type {Record<string, string>} */
const PREPROCESSORS = { scss: 'Sass', sass: 'Sass', less: 'Less', styl: 'Stylus', stylus: 'Stylus' }
const EXTENSION = /\.(scss|sass|less|styl|stylus)(?:$|\?)/

/** Linux counts in hundredths of a second. */
const TICK_MS = 10
/** Before Vite 8, a build does not wait for Sass's process to end. */
const EXIT_PATIENCE_MS = 2000

/** The processor time of the child processes that have ended. Node cannot tell it, and only Linux has it in a file. */
function timeOfEndedChildren() {
  if (process.platform !== 'linux') return 0
  const [user, system] = fs
    .readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ')
    .slice(13)
  return (Number(user) + Number(system)) * TICK_MS
}

export class StyleTools {
  /** @type {Map<string, Account>} */
  #accounts = new Map()
  /** @type {Set<string>} */
  #languages = new Set()
  /** @type {Promise<unknown>[]} One for each process that sass-embedded has started. */
  #sassExits = []
  #sassProcessTime = 0

  /**
   * @param {Clock} clock
   * @param {string} root
   */
  constructor(clock, root) {
    this.#watchPostcss(clock, root)
    let before = timeOfEndedChildren()
    subscribe('child_process', (message) => {
      const child = /** @type {{ process: ChildProcess }} */ (message).process
      const isSass = () => /sass-embedded/.test(child.spawnfile)
      child.once('spawn', () => isSass() && this.#sassExits.push(once(child, 'exit')))
      child.once('exit', () => {
        const now = timeOfEndedChildren()
        if (isSass()) this.#sassProcessTime += now - before
        before = now
      })
    })
  }

  /**
   * @param {Clock} clock
   * @param {string} root
   */
  #watchPostcss(clock, root) {
    const { Processor } = createRequire(locate('vite/package.json', root))('postcss')
    const { process: start } = Processor.prototype
    const account = this.#account('PostCSS')
    Processor.prototype.process = function (/** @type {unknown[]} */ ...parameters) {
      account.calls++
      const result = clock.charge(account, () => start.apply(this, parameters))
      // The plugins run when the result is awaited.
      const { async: run } = result
      result.async = () => clock.charge(account, () => run.call(result))
      return result
    }
  }

  /** @param {string} name */
  #account(name) {
    const account = this.#accounts.get(name) ?? { name, milliseconds: 0, calls: 0 }
    this.#accounts.set(name, account)
    return account
  }

  /**
   * The preprocessor that a stylesheet goes through, if any.
   * @param {string} id
   */
  accountFor(id) {
    const language = EXTENSION.exec(id)?.[1]
    if (!language) return
    this.#languages.add(language)
    return this.#account(PREPROCESSORS[language])
  }

  /** Call it after the build. */
  async finish() {
    await Promise.race([Promise.allSettled(this.#sassExits), sleep(EXIT_PATIENCE_MS)])
    return {
      accounts: [...this.#accounts.values()],
      languages: [...this.#languages],
      embeddedSass: this.#sassExits.length ? { milliseconds: this.#sassProcessTime } : undefined,
    }
  }
}
