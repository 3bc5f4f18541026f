// Reads and checks what the command line gives.
import fs from 'node:fs'
import path from 'node:path'
import { checkVersions } from '../plugin/core/versions.js'
import { findConfigFile } from './project/config.js'

export class UsageError extends Error {}

/** @typedef {{ config?: string, 'no-config'?: boolean, json?: boolean }} ProjectFlags */
/** @typedef {ProjectFlags & { prod?: boolean, ssr?: boolean, options?: string }} CompileFlags */

export const PROJECT_FLAGS = /** @type {const} */ ({ config: { type: 'string' }, 'no-config': { type: 'boolean' } })

export const PROJECT_HELP = `  --config <file>     Read this file in place of vite.config
  --no-config         Read no config
  --json              Print the result as JSON`

export const COMPILE_FLAGS = /** @type {const} */ ({
  ...PROJECT_FLAGS,
  prod: { type: 'boolean' },
  ssr: { type: 'boolean' },
  options: { type: 'string' },
})

/**
 * @param {ProjectFlags} flags
 * @returns {import('./project/config.js').Project}
 */
export function projectOf({ config, 'no-config': isWithout }) {
  const root = process.cwd()
  checkVersions(root)
  if (config === undefined) return { root, configFile: isWithout ? undefined : findConfigFile(root) }
  if (isWithout) throw new UsageError('Give --config or --no-config, not both.')
  if (!fs.existsSync(config)) throw new Error(`${config} does not exist.`)
  return { root, configFile: path.resolve(config) }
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
