// Adds the rules that blocks need, and tells the loader when a run starts.
import path from 'node:path'
import { require } from '../core/lazy.js'
import { runs } from './build.js'
import { BLOCK_LOADER } from './requests.js'

/** What lowered TypeScript, such as a decorator, imports. */
const SYNTAX_HELPERS = '@oxc-project/runtime/helpers'

export class VueLoaderPlugin {
  /** @param {import('webpack').Compiler} compiler */
  apply(compiler) {
    runs.set(compiler, 0)
    compiler.hooks.thisCompilation.tap('vuelo', () => void runs.set(compiler, (runs.get(compiler) ?? 0) + 1))

    const { module, resolve } = compiler.options
    const last = { enforce: /** @type {const} */ ('post'), loader: BLOCK_LOADER }
    module.rules = [
      // Otherwise `<i18n lang="json">` would be read as JSON, whatever a loader makes of it.
      { resourceQuery: /^\?vue&type=custom&/, type: 'javascript/auto', ...last },
      ...module.rules,
      { resourceQuery: /^\?vue&type=(template&|style&index=\d+&(id=|inline&))/, ...last },
      // A package's `sideEffects` names its CSS files, and not the styles in its components.
      { resourceQuery: /^\?vue&type=style&/, sideEffects: true },
      // These become modules that export their text, even where CSS is built in.
      { resourceQuery: /^\?vue&type=(template|style&index=\d+(&id=\w+)?&inline)&/, type: 'javascript/auto' },
    ]
    const helpers = path.dirname(require.resolve(`${SYNTAX_HELPERS}/esm/decorate`))
    if (Array.isArray(resolve.fallback)) resolve.fallback.push({ name: SYNTAX_HELPERS, alias: helpers })
    else resolve.fallback = { [SYNTAX_HELPERS]: helpers, ...resolve.fallback }
  }
}
