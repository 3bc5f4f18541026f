// Warns once for each tag that matches nothing, however many files use it.
import { addon } from '../../../lib/addon.js'
import { report } from '../../core/diagnostics.js'
import { pascalCase } from './component-names.js'
import { packageExports } from './presets.js'

/** @import { Report } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Components } from './components.js' */

export class UnknownTags {
  /** @type {Map<string, { files: Set<string>, first?: { file: string, warning: Report }, isReported?: boolean }>} */
  #tags = new Map()
  /**
   * The names that the project's scripts give to `app.component`.
   * @type {Set<string>}
   */
  #registered = new Set()
  /**
   * The packages that a script may register whole, each with that script. They are read only if a tag is unknown.
   * @type {Map<string, string>}
   */
  #packages = new Map()

  /**
   * A guess from the text will do, since all that it decides is a warning.
   * @param {string} file
   * @param {string} code
   */
  noteRegistrations(file, code) {
    for (const [, name] of code.matchAll(/\.component\(\s*(?:['"`]([^'"`$]+)['"`]\s*,)?/g)) {
      if (name) this.#registered.add(pascalCase(name))
      // As in a loop over `import * as icons from '@element-plus/icons-vue'`.
      else for (const [, from] of code.matchAll(/\*\s*as\s+\S+\s+from\s*['"](.+?)['"]/g)) this.#packages.set(from, file)
    }
  }

  async #readPackages() {
    for (const [from, file] of this.#packages) {
      for (const name of await packageExports(from, file).catch(() => [])) this.#registered.add(name)
      this.#packages.delete(from)
    }
  }

  /**
   * @param {string} tag
   * @param {string} file
   * @param {Report} [warning] Absent where the file has only been scanned.
   */
  note(tag, file, warning) {
    const name = pascalCase(tag)
    const seen = this.#tags.get(name) ?? { files: new Set() }
    seen.files.add(file)
    // A build's order varies, and its log should not.
    if (warning && (!seen.first || file < seen.first.file)) seen.first = { file, warning }
    this.#tags.set(name, seen)
  }

  /**
   * @param {Host} host
   * @param {Components} components
   */
  async report(host, components) {
    const unreported = () =>
      [...this.#tags].filter(
        ([name, seen]) => seen.first && !seen.isReported && !components.files.has(name) && !this.#registered.has(name),
      )
    if (unreported().length) await this.#readPackages()
    const due = unreported()
    if (!due.length) return
    const names = due.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name]) => name)
    const nearest = addon.nearestNames(names, [...components.knownNames, ...this.#registered])
    due.forEach(([, seen], index) => {
      const { file, warning } = /** @type {NonNullable<typeof seen.first>} */ (seen.first)
      const message = `${warning.message} It is used in ${seen.files.size} file${seen.files.size > 1 ? 's' : ''}.`
      const advice = nearest[index]
        ? `Did you mean <${nearest[index]}>?`
        : 'If the app registers it, list it in `components.globals`.'
      seen.isReported = true
      report(host, file, { errors: [], warnings: [{ ...warning, message, hint: warning.hint ?? advice }] })
    })
  }
}
