// The code with which a page takes its updates, beyond what the compiler gives every component.
import path from 'node:path'
import { placeStyles } from './style-order.js'

export const HAS_RUN = 'vuelo:has-run'
export const UPDATED = 'vuelo:updated'
export const STYLES = 'vuelo:styles'

/**
 * For one module in each page. Only once a browser has run an update does the server's graph have all of its imports,
 * so that is when it asks what becomes of its styles. An answer that comes after the next update has begun may call a
 * style unused that is back.
 * @param {string} base
 */
export const pageCode = (base) => `import { removeStyle } from ${JSON.stringify(path.posix.join(base, '/@vite/client'))}
let serial = 0
import.meta.hot.on('vite:beforeUpdate', () => serial++)
import.meta.hot.on('vite:afterUpdate', ({ updates }) => {
  import.meta.hot.send('${UPDATED}', { serial, urls: updates.map((update) => update.acceptedPath) })
})
import.meta.hot.on('${STYLES}', (answer) => {
  if (answer.serial === serial) answer.unused.forEach((id) => removeStyle(id))
  answer.orders.forEach(${placeStyles})
})
`

/**
 * For a main module that is sent as an update. It also runs with a new page, and again when something that it imports
 * changes, and neither of those is the save that it was made for.
 * @param {string} file
 * @param {number} serial
 * @param {{ remount: boolean }} changes
 */
export function updateFooter(file, serial, { remount }) {
  const isSaved = `globalThis.__VUE_HMR_RUNTIME__?.CHANGED_FILE === ${JSON.stringify(file)}`
  return [
    '',
    remount ? '' : `export const _rerender_only = ${isSaved}`,
    `import.meta.hot.send('${HAS_RUN}', ${JSON.stringify({ file, serial })})`,
    '',
  ].join('\n')
}
