// Hands the compiler's diagnostics to the bundler.

/** @import { Diagnostic } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */

/** @param {Diagnostic} diagnostic */
const explain = ({ message, hint }) => (hint ? `${message}\nHint: ${hint}` : message)

/**
 * @param {string} component
 * @param {Diagnostic} diagnostic
 */
function toLog(component, diagnostic) {
  const { code, file = component, line, column, frame } = diagnostic
  return { id: file, plugin: 'vue', pluginCode: code, message: explain(diagnostic), loc: { file, line, column }, frame }
}

/**
 * A bundler takes one error for each module, so the later ones go into the first one's message.
 * @param {Host} host
 * @param {string} file
 * @param {{ errors: Diagnostic[], warnings: Diagnostic[] }} result
 */
export function report(host, file, { errors, warnings }) {
  /** @param {Diagnostic} diagnostic */
  const placed = (diagnostic) =>
    `${diagnostic.file ?? file}:${diagnostic.line}:${diagnostic.column}: ${explain(diagnostic)}`
  for (const warning of warnings) host.warn(toLog(file, warning))
  if (!errors.length) return
  const log = toLog(file, errors[0])
  for (const error of errors.slice(1)) log.message += `\n\n${placed(error)}`
  host.error(log)
}
