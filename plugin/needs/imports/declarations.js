// What the two declaration files share: how an import is written as a type, and when the file is written.
import fs from 'node:fs'
import path from 'node:path'
import { withForwardSlashes } from '../../core/request.js'

/** @import { Import } from '../../../lib/boundary.js' */

/** Resolvers answer in bursts while a page loads. */
const QUIET_MILLISECONDS = 200

export class DeclarationFile {
  /** @type {NodeJS.Timeout | undefined} */
  #timer
  #option
  #print

  /**
   * @param {string} file
   * @param {string} option The one that it is written from.
   * @param {(file: DeclarationFile) => string} print
   */
  constructor(file, option, print) {
    this.file = file
    this.#option = option
    this.#print = print
  }

  /** @param {string} from */
  specifier(from) {
    if (!path.isAbsolute(from)) return JSON.stringify(from)
    // `.js` names a TypeScript source under every `moduleResolution`.
    const relative = withForwardSlashes(path.relative(path.dirname(this.file), from)).replace(/\.(m?)tsx?$/, '.$1js')
    return JSON.stringify(relative.startsWith('../') ? relative : `./${relative}`)
  }

  /** @param {Import} found */
  typeOf({ from, name }) {
    const member = name === '*' ? '' : name === 'default' ? "['default']" : `[${JSON.stringify(name)}]`
    return `typeof import(${this.specifier(from)})${member}`
  }

  /**
   * The names that the file declared before, as the first group of `pattern` finds them.
   * @param {RegExp} pattern
   */
  earlierNames(pattern) {
    return [...this.#read().matchAll(pattern)].map((match) => match[1])
  }

  #read() {
    return fs.existsSync(this.file) ? fs.readFileSync(this.file, 'utf8') : ''
  }

  /** @param {(error: Error) => void} onError */
  writeSoon(onError) {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      try {
        this.write()
      } catch (error) {
        onError(/** @type {Error} */ (error))
      }
    }, QUIET_MILLISECONDS).unref()
  }

  write() {
    clearTimeout(this.#timer)
    const text = `// Written by Vuelo from its \`${this.#option}\` option. Edits are overwritten.\nexport {}\n\n${this.#print(this)}`
    // An unchanged file must not wake watchers.
    if (this.#read() === text) return
    fs.mkdirSync(path.dirname(this.file), { recursive: true })
    fs.writeFileSync(this.file, text)
  }
}

/**
 * A line for each entry. The order in which resolvers answered must not show.
 * @template T
 * @param {Iterable<[string, T]>} entries Of two with one name, the later counts.
 * @param {(name: string, value: T) => string} line
 */
export const sortedLines = (entries, line) =>
  [...new Map(entries)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => `${line(name, value)}\n`)
    .join('')
