// The production compile, with a transform that drops `data-test` attributes. It goes through the plugin's own steps.
import fs from 'node:fs'
import { COMPILERS } from './compile.js'

/** @import { Host } from '../../plugin/core/host.js' */

/** @param {any} node */
function dropTestIds(node) {
  if (node.type !== 1) return
  const nameOf = (/** @type {any} */ prop) => (prop.type === 6 ? prop.name : prop.arg?.content) ?? ''
  node.props = node.props.filter((/** @type {any} */ prop) => !nameOf(prop).startsWith('data-test'))
}

/**
 * Compiles as the plugin does in a production build, and throws where a file is not compiled natively.
 * @param {import('vue/compiler-sfc').CompilerOptions} compilerOptions
 */
export async function throughPlugin(compilerOptions) {
  const [{ compileStyle }, { compile }, { Project }] = [
    await import('../../lib/compile.js'),
    await import('../../plugin/core/compile.js'),
    await import('../../plugin/core/project.js'),
  ]
  const project = new Project({ isProduction: true, template: { compilerOptions } })
  // The official compiler has one thread.
  project.usesThreads = false
  /** @param {unknown} reason */
  const fail = (reason) => {
    throw new Error(`Not compiled natively: ${JSON.stringify(reason)}`)
  }
  const host = /** @type {Host} */ (
    /** @type {unknown} */ ({ settings: { sourceMap: false }, warn() {}, error: fail, announce: fail })
  )
  return async (/** @type {string} */ source, /** @type {string} */ filename) => {
    const { id, errors, styles } = await compile(host, project, { filename, source, ssr: false })
    if (errors.length) fail(errors[0])
    for (const { attrs, content } of styles) {
      if (!attrs.lang) compileStyle(content, { filename, id, scoped: !!attrs.scoped, isProduction: true })
    }
  }
}

/** @param {{ contender: string, files: string[] }} job */
export async function measure({ contender, files }) {
  const sources = files.map((file) => fs.readFileSync(file, 'utf8'))
  const given = { nodeTransforms: [dropTestIds] }
  const compile = await (contender === 'vuelo' ? throughPlugin(given) : COMPILERS.official(false, given))
  const start = performance.now()
  for (const [index, file] of files.entries()) await compile(sources[index], file)
  return { milliseconds: performance.now() - start }
}
