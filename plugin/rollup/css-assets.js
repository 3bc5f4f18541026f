// Rollup and Rolldown have no CSS pipeline. This plugin runs last and emits the styles that no other plugin took.
import { parseVueRequest } from '../core/request.js'

/** @import { Plugin } from 'vite' */

export const NO_MAP = /** @type {const} */ ({ mappings: '' })
const STYLE_REQUEST = /\?vue&type=style/
const PLAIN_CSS = /&lang\.(css|postcss|pcss)$/

/** @returns {Plugin} */
export function cssAssets() {
  const api = {}
  let isFirst = true
  return {
    name: 'vuelo:css',
    api,
    buildStart({ plugins }) {
      // Each Vuelo in a build adds one of these.
      isFirst = /** @type {Plugin[]} */ (plugins).find(({ name }) => name === 'vuelo:css')?.api === api
    },
    transform: {
      order: 'post',
      filter: { id: STYLE_REQUEST },
      handler(css, id) {
        const { compiled, ...own } = this.getModuleInfo(id)?.meta.vuelo ?? {}
        if (compiled !== css) return
        const { filename, query } = parseVueRequest(id)
        if (!PLAIN_CSS.test(id)) {
          const kind = id.includes('&lang.module.') ? 'module' : `lang="${id.split('.').at(-1)}"`
          this.error(`<style ${kind}> in ${filename} needs a plugin that handles it. Vuelo emits only plain CSS.`)
        }
        if ('inline' in query) return { code: `export default ${JSON.stringify(css)}`, map: NO_MAP, moduleType: 'js' }
        // A module that is shaken out belongs to no chunk.
        const meta = { vuelo: { ...own, css } }
        return { code: '', map: NO_MAP, moduleType: 'js', moduleSideEffects: 'no-treeshake', meta }
      },
    },
    generateBundle(_, bundle) {
      if (!isFirst) return
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk') continue
        const styles = chunk.moduleIds.flatMap((id) => this.getModuleInfo(id)?.meta.vuelo?.css ?? [])
        if (styles.length) this.emitFile({ type: 'asset', name: `${chunk.name}.css`, source: styles.join('\n') })
      }
    },
  }
}
