// Arranges the project's rules around a component's blocks as vue-loader does, and tells the loader when a run starts.
import path from 'node:path'
import { webpackAliases } from '../core/aliases.js'
import { require } from '../core/lazy.js'
import { rulesForBlocks, rulesForRenderCode } from './block-rules.js'
import { setups } from './build.js'
import { loadersOf, rulesIn } from './matching.js'
import { isMainLoader, PITCHER, STYLE_LOADER, TEMPLATE_LOADER } from './requests.js'

/** @import { Rule } from './matching.js' */
/** @import { LoaderOptions } from './options.js' */

/** What lowered TypeScript, such as a decorator, imports. */
const SYNTAX_HELPERS = '@oxc-project/runtime/helpers'

export class VueLoaderPlugin {
  /** @param {import('webpack').Compiler} compiler */
  apply(compiler) {
    const { module, resolve } = compiler.options
    /** @type {LoaderOptions[]} */
    const allOptions = []
    const rules = rulesIn(module.rules).map((rule) => withOwnOptions(rule, allOptions))
    const [options = {}] = allOptions
    const setup = { run: 0, namesBlocks: !!options.experimentalInlineMatchResource }
    setups.set(compiler, setup)
    compiler.hooks.thisCompilation.tap('vuelo', () => void setup.run++)

    /** @type {Rule[][]} */
    const [forBlocks, forRenderCode] = [[], []]
    const compileTemplate = { resourceQuery: /^\?vue&type=template&/, loader: TEMPLATE_LOADER, options }
    /** @param {Rule} rule */
    const isForComponents = (rule) => isMainLoader(loadersOf(rule)[0]?.loader)
    // Loaders run from the last to the first.
    const arranged = setup.namesBlocks
      ? [
          { resourceQuery: /^\?vue&type=custom&/, rules: forBlocks },
          ...rules.filter((rule) => !isForComponents(rule)),
          compileTemplate,
          { resourceQuery: /^\?vue&type=template&/, rules: forBlocks },
          ...rules.filter(isForComponents),
        ]
      : [
          { resourceQuery: /^\?vue&type=template&/, rules: forRenderCode },
          compileTemplate,
          { resourceQuery: /^\?vue&type=/, rules: forBlocks },
          ...rules,
        ]
    module.rules = [
      { resourceQuery: /^\?vue&type=/, enforce: 'post', loader: PITCHER },
      { resourceQuery: /^\?vue&type=style&/, loader: STYLE_LOADER },
      // Otherwise `<i18n lang="json">` would be read as JSON, whatever a loader makes of it.
      { resourceQuery: /^\?vue&type=custom&/, type: 'javascript/auto' },
      ...arranged,
      // A package's `sideEffects` names its CSS files, and not the styles in its components.
      { resourceQuery: /^\?vue&type=style&/, sideEffects: true },
      // These become JavaScript, even where HTML or CSS is built in.
      {
        resourceQuery: /^\?vue&type=(template&.*&external$|style&index=\d+(&id=\w+)?&inline&)/,
        type: 'javascript/auto',
      },
    ]

    // Earlier, webpack would take the copies for rules on every file, and turn off its built-in CSS and TypeScript.
    compiler.hooks.afterEnvironment.tap('vuelo', () => {
      forBlocks.push(...rulesForBlocks(rules))
      if (!setup.namesBlocks) forRenderCode.push(...rulesForRenderCode(rules))
      for (const each of allOptions) each.projectAliases = webpackAliases(compiler.options.resolve.alias)
    })

    const helpers = path.dirname(require.resolve(`${SYNTAX_HELPERS}/esm/decorate`))
    if (Array.isArray(resolve.fallback)) resolve.fallback.push({ name: SYNTAX_HELPERS, alias: helpers })
    else resolve.fallback = { [SYNTAX_HELPERS]: helpers, ...resolve.fallback }
  }
}

/**
 * Gives each use of Vuelo's loader an options object for this compiler alone, which other plugins may edit.
 * @param {Rule} rule
 * @param {LoaderOptions[]} allOptions Gets each of them.
 * @returns {Rule}
 */
function withOwnOptions(rule, allOptions) {
  /** @type {(item: any) => any} */
  const renewed = (item) => {
    if (Array.isArray(item)) return item.map(renewed)
    if (typeof item === 'string') return isMainLoader(item) ? renewed({ loader: item }) : item
    if (!isMainLoader(item?.loader) || typeof item.options === 'string') return item
    allOptions.push({ ...item.options })
    return { ...item, options: allOptions.at(-1) }
  }
  /** @param {unknown[]} list */
  const nested = (list) => rulesIn(list).map((each) => withOwnOptions(each, allOptions))
  const found = allOptions.length
  const copy = {
    ...renewed(rule),
    ...(rule.use && { use: renewed(rule.use) }),
    ...(rule.rules && { rules: nested(rule.rules) }),
    ...(rule.oneOf && { oneOf: nested(rule.oneOf) }),
  }
  return allOptions.length > found ? copy : rule
}
