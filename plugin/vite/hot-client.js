// The code with which a module takes its updates, beyond what the compiler gives every component.
import { placeStyles } from './style-order.js'

export const HAS_RUN = 'vuelo:has-run'
export const STYLE_ORDER = 'vuelo:style-order'

/**
 * For a main module that is sent as an update. It also runs with a new page, and again when something that it imports
 * changes, and neither of those is the save that it was made for.
 * @param {string} file
 * @param {number} serial
 * @param {{ remount: boolean, imports: boolean }} changes
 */
export function updateFooter(file, serial, { remount, imports }) {
  const reorders = remount || imports
  return [
    '',
    `const _sfc_saved = globalThis.__VUE_HMR_RUNTIME__?.CHANGED_FILE === ${JSON.stringify(file)}`,
    remount ? '' : 'export const _rerender_only = _sfc_saved',
    reorders ? `import.meta.hot.on('${STYLE_ORDER}', ${placeStyles})` : '',
    `import.meta.hot.send('${HAS_RUN}', { ...${JSON.stringify({ file, serial })}, reorders: ${reorders} && _sfc_saved })`,
    '',
  ].join('\n')
}
