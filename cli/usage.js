// Reads and checks what the command line gives.

export class UsageError extends Error {}

/** @typedef {{ prod?: boolean, ssr?: boolean, options?: string, json?: boolean }} CompileFlags */

export const COMPILE_FLAGS = /** @type {const} */ ({
  prod: { type: 'boolean' },
  ssr: { type: 'boolean' },
  options: { type: 'string' },
})

/** @param {CompileFlags} flags */
export function compileOptions({ prod, ssr, options }) {
  return { root: process.cwd(), isProduction: prod, ssr, ...readOptions(options) }
}

/**
 * @template {string} T
 * @param {string} flag
 * @param {string} value
 * @param {readonly T[]} allowed
 * @returns {T}
 */
export function oneOf(flag, value, allowed) {
  const found = allowed.find((candidate) => candidate === value)
  if (found) return found
  throw new UsageError(`${flag} takes ${allowed.join(', ')}, and "${value}" is none of them.`)
}

/**
 * @param {string} [json] The value of `--options`.
 * @returns {object}
 */
export function readOptions(json = '{}') {
  let options
  try {
    options = JSON.parse(json)
  } catch (error) {
    throw new UsageError(`--options is not JSON: ${/** @type {Error} */ (error).message}`)
  }
  if (options?.constructor !== Object) throw new UsageError('--options takes a JSON object.')
  return options
}
