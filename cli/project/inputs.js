// What the compiler is given for each component: its text and its options, by the project's config if it has one.
import fs from 'node:fs'
import { installedVersion } from '../../plugin/core/versions.js'
import { printNotes } from '../terminal.js'
import { projectOf, readOptions } from '../usage.js'
import { nodeEnvOf } from './config.js'
import { inChild } from './process.js'

/** @import { CompileOptions } from '../../lib/compile.js' */
/** @import { Mode } from './config.js' */

/**
 * @typedef {object} Input
 * @property {string} file
 * @property {string} [source] As the plugins before the Vue plugin leave it. Absent where it never gets that far.
 * @property {CompileOptions} [options]
 * @property {import('./pipeline.js').Failure} [failure] The error of one of those plugins.
 * @property {string} [note]
 */

/**
 * @param {string[]} files
 * @param {import('../usage.js').CompileFlags} flags
 * @returns {Promise<Input[]>}
 */
export async function inputsFor(files, flags) {
  const given = readOptions(flags.options)
  const project = projectOf(flags)
  const { root } = project
  /** @type {Mode} */
  const mode = `${flags.prod ? 'build' : 'dev'}${flags.ssr ? '-ssr' : ''}`
  const defaults = { root, isProduction: flags.prod, ssr: flags.ssr, vue: installedVersion('vue', root) }
  const job = { ...project, files, mode }
  /** @type {Input[]} */
  const inputs = project.configFile
    ? await inChild(new URL('inputs-child.js', import.meta.url), job, { NODE_ENV: nodeEnvOf(mode) })
    : files.map((file) => ({ file, source: fs.readFileSync(file, 'utf8'), options: defaults }))
  printNotes(inputs.flatMap(({ note }) => note ?? []))
  // Each file is compiled once, and here its styles are no request of their own.
  const own = { cache: false, compileStyles: true, sourceMap: false }
  return inputs
    .filter(({ source, failure }) => source !== undefined || failure)
    .map((input) => ({ ...input, options: { ...input.options, ...own, ...given, filename: input.file } }))
}
