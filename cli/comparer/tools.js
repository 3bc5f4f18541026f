// The project's own Vite and official compiler, and the parsers that come with them.
import { createRequire } from 'node:module'
import { loadVite, locate } from '../project/config.js'

/** @typedef {Awaited<ReturnType<typeof loadTools>>} Tools */

/**
 * @param {string} folder
 * @returns {typeof import('vue/compiler-sfc')}
 */
export const loadCompiler = (folder) => createRequire(import.meta.url)(locate('vue/compiler-sfc', folder))

/** @param {string} root */
export async function loadTools(root) {
  const vite = await loadVite(root)
  const { babelParse } = loadCompiler(root)
  const fromVue = createRequire(locate('vue/compiler-sfc', root))
  /** @type {typeof import('postcss')} */
  const postcss = createRequire(fromVue.resolve('@vue/compiler-sfc'))('postcss')
  return {
    vite,
    parseCss: postcss.parse,
    /** @param {string} code */
    parseJs: (code) =>
      babelParse(code, {
        sourceType: 'module',
        attachComment: false,
        plugins: ['jsx', 'decorators', 'decoratorAutoAccessors', 'explicitResourceManagement'],
      }),
    /**
     * Before Vite 8 the official output passes through esbuild, which renames variables and folds constants. Both sides
     * get that, once Vite is done with them, and as JavaScript so that no TypeScript setting has a say.
     * @param {string} code
     */
    async reprint(code) {
      if ('transformWithOxc' in vite) return code
      const options = /** @type {const} */ ({ loader: 'jsx', jsx: 'preserve', charset: 'utf8', tsconfigRaw: '{}' })
      const { transformWithEsbuild } = /** @type {typeof import('vite')} */ (vite)
      return (await transformWithEsbuild(code, 'module.js', { ...options, target: 'esnext', sourcemap: false })).code
    },
  }
}
