// Warns once for each tag that matches nothing, however many files use it.
import { addon } from '../../../lib/addon.js'
import { report } from '../../core/diagnostics.js'
import { pascalCase } from './component-names.js'

/** @import { Report } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { Components } from './components.js' */

export class UnknownTags {
  /** @type {Map<string, { files: Set<string>, first?: { file: string, warning: Report }, isReported?: boolean }>} */
  #tags = new Map()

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
  report(host, components) {
    const due = [...this.#tags].filter(([name, seen]) => seen.first && !seen.isReported && !components.files.has(name))
    if (!due.length) return
    const names = due.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name]) => name)
    const nearest = addon.nearestNames(names, components.knownNames)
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
