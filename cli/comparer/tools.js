// The project's own Vite and official compiler, and the parsers that come with them.
import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { findInProject } from '../../plugin/core/lazy.js'

/** @typedef {Awaited<ReturnType<typeof loadTools>>} Tools */

/** @param {string} root */
export async function loadTools(root) {
  /** @param {string} name */
  function locate(name) {
    const file = findInProject(name, root)
    if (file) return file
    const install = name.replace('/compiler-sfc', '')
    throw new Error(`Comparing needs "${install}" in ${root}. Install it with: npm install --save-dev ${install}`)
  }
  /** @type {typeof import('vite')} */
  const vite = await import(pathToFileURL(locate('vite')).href)
  const plugin = await import(pathToFileURL(locate('@vitejs/plugin-vue')).href)
  const fromVue = createRequire(locate('vue/compiler-sfc'))
  /** @type {typeof import('vue/compiler-sfc')} */
  const compiler = fromVue('vue/compiler-sfc')
  /** @type {typeof import('postcss')} */
  const postcss = createRequire(fromVue.resolve('@vue/compiler-sfc'))('postcss')
  return {
    vite,
    compiler,
    /** @type {(options: object) => import('vite').Plugin} */
    officialPlugin: plugin.default,
    parseCss: postcss.parse,
    /** @param {string} code */
    parseJs: (code) =>
      compiler.babelParse(code, {
        sourceType: 'module',
        attachComment: false,
        plugins: ['jsx', 'decorators', 'decoratorAutoAccessors', 'explicitResourceManagement'],
      }),
    /**
     * @param {string} code
     * @param {string} file
     * @param {'ts' | 'tsx'} lang
     */
    async removeTypes(code, file, lang) {
      const shared = /** @type {const} */ ({ jsx: 'preserve', sourcemap: false })
      const result = vite.transformWithOxc
        ? await vite.transformWithOxc(code, file, { ...shared, lang })
        : await vite.transformWithEsbuild(code, file, { ...shared, loader: lang, target: 'esnext', charset: 'utf8' })
      return result.code
    },
  }
}
