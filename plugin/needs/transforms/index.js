// Runs users' transforms on a template's tree, and gives their edits, or the reason why only Vue's compiler will do.
import { createRequire } from 'node:module'
import { findInProject } from '../../core/lazy.js'
import { assetUrlOptions } from '../../core/native-options.js'
import { timed } from '../../core/summary.js'
import { optionForVue } from '../options-for-vue.js'
import { runTransforms } from './run.js'

/** @import { Transformed } from '../../../lib/boundary.js' */
/** @import { Answer } from '../../core/compile.js' */

/** @type {Map<string, { parse: Function, parseExpression: Function }>} */
const parsers = new Map()

/**
 * The parser that the project's Vue would have used.
 * @param {string} root
 */
function loadBabel(root) {
  const vue = findInProject('vue/package.json', root)
  if (!vue) throw new Error(`An expression's \`ast\` needs Vue, which is not installed in ${root}`)
  const owners = ['@vue/compiler-dom', '@vue/compiler-core']
  const babel = createRequire(owners.reduce((from, name) => createRequire(from).resolve(name), vue))('@babel/parser')
  parsers.set(root, babel)
  return babel
}

/** @type {Answer<'transforms', Transformed>} */
export function answer({ tree, settings }, { host, project: { options }, job }) {
  const option = optionForVue(options)
  if (option) return { handOver: option }
  const { html, file: filename = job.filename } = settings
  return timed('transforms', () =>
    runTransforms(tree, {
      source: html ?? job.source,
      isInComponent: html === undefined,
      filename,
      compilerOptions: options.template?.compilerOptions ?? {},
      assetUrls: assetUrlOptions(options, host.settings, filename),
      ssr: job.ssr,
      inline: settings.inline,
      isProduction: options.isProduction,
      isTypeScript: settings.isTypeScript,
      scopeId: settings.scoped ? `data-v-${settings.id}` : null,
      slotted: settings.slotted,
      hasCssVars: settings.cssVars.length > 0,
      bindings: () => JSON.parse(settings.bindings ?? '{}'),
      babel: () => parsers.get(options.root) ?? loadBabel(options.root),
    }),
  )
}
