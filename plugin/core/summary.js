// `DEBUG=vuelo`: what was compiled where, and how long it took. One summary covers every plugin in the process.
import fs from 'node:fs'
import path from 'node:path'
import { cacheStats } from '../../lib/compile.js'

/**
 * @typedef {object} Summary
 * @property {number} native The files that never went to Vue's compiler.
 * @property {{ file: string, reason: string }[]} handedOver
 * @property {number} cacheHits
 * @property {Record<Stage, number>} milliseconds
 */
/** @typedef {'native' | 'transforms' | 'vue'} Stage */

/** How long a dev server has to be idle before it prints. */
const QUIET_MS = 1000

/** `DEBUG` is a list of names, in which `*` stands for any text and `-` excludes. */
export function isDebugging(list = process.env.DEBUG ?? '') {
  const names = list.split(/[\s,]+/)
  /** @param {string} name */
  const matches = (name) => name === 'vuelo' || (name.endsWith('*') && 'vuelo:'.startsWith(name.slice(0, -1)))
  return names.some(matches) && !names.some((name) => name[0] === '-' && matches(name.slice(1)))
}

/** @param {string} root */
const summaryFile = (root) => path.join(root, 'node_modules/.cache/vuelo/summary.json')

/**
 * The summary of the last run in `root` that had `DEBUG=vuelo`, if there was one.
 * @param {string} root
 * @param {number} [since] An earlier one, by `Date.now()`, does not count.
 * @returns {Summary | undefined}
 */
export function readSummary(root, since = 0) {
  const file = summaryFile(root)
  const written = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? -1
  return written >= since ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined
}

/** @param {Summary} summary */
export function formatSummary({ native, handedOver, cacheHits, milliseconds }) {
  /** @param {Stage} stage */
  const time = (stage) => `${Math.round(milliseconds[stage])} ms`
  return [
    `Vuelo: ${native} compiled natively, ${handedOver.length} handed over to Vue's compiler, ${cacheHits} from the cache.`,
    `  Time: ${time('native')} native, ${time('transforms')} in transforms, ${time('vue')} in Vue's compiler.`,
    ...handedOver.map(({ file, reason }) => `  ${file}: ${reason}`),
  ].join('\n')
}

class Recorder {
  /** @type {Set<string>} */
  #files = new Set()
  /** @type {Map<string, string>} */
  #reasons = new Map()
  /** @type {Record<Stage, number>} */
  #milliseconds = { native: 0, transforms: 0, vue: 0 }
  #total = 0
  /** The project, while there is something that has not been printed. @type {string | undefined} */
  #root
  /** @type {NodeJS.Timeout | undefined} */
  #timer

  constructor() {
    process.on('exit', () => this.#print())
  }

  /**
   * @param {string} file
   * @param {string} root
   * @param {boolean} serves
   */
  compiled(file, root, serves) {
    this.#files.add(file)
    this.#root = root
    // A dev server is ended by a signal, which gives no `exit` event.
    if (serves) this.#timer = (this.#timer?.refresh() ?? setTimeout(() => this.#print(), QUIET_MS)).unref()
  }

  /**
   * @param {string} file
   * @param {string} reason
   */
  handedOver(file, reason) {
    this.#reasons.set(file, reason)
  }

  /**
   * Time that `work` spends in another stage counts for that one alone.
   * @template T
   * @param {Stage} stage
   * @param {() => T} work
   */
  time(stage, work) {
    const start = performance.now() - this.#total
    try {
      return work()
    } finally {
      const spent = performance.now() - this.#total - start
      this.#milliseconds[stage] += spent
      this.#total += spent
    }
  }

  #print() {
    const root = this.#root
    if (!root) return
    this.#root = undefined
    /** @type {Summary} */
    const summary = {
      native: this.#files.size - this.#reasons.size,
      handedOver: [...this.#reasons].map(([file, reason]) => ({ file: path.relative(root, file), reason })),
      cacheHits: cacheStats().hits,
      milliseconds: this.#milliseconds,
    }
    // Nuxt would label a `console.error` as an error.
    process.stderr.write(`${formatSummary(summary)}\n`)
    try {
      fs.mkdirSync(path.dirname(summaryFile(root)), { recursive: true })
      fs.writeFileSync(summaryFile(root), JSON.stringify(summary))
    } catch (error) {
      console.error(`  It is not kept for \`vuelo doctor\`: ${/** @type {Error} */ (error).message}`)
    }
  }
}

/** Absent unless it was asked for. Any `DEBUG` changes what Nuxt builds, hence the second variable. */
export const summary = isDebugging() || process.env.VUELO_DEBUG ? new Recorder() : undefined

/** @type {<T>(stage: Stage, work: () => T) => T} */
export const timed = (stage, work) => (summary ? summary.time(stage, work) : work())
