// Writes imports, and adds them to a module without moving its columns.

/** @import { SourceMap } from '../../../lib/compile.js' */

/**
 * @typedef {object} Import
 * @property {string} from
 * @property {string} name The export: `default`, `*` or its name.
 * @property {string[]} [sideEffects] Modules to load with it, such as its styles.
 */

const quoted = JSON.stringify

/**
 * @param {string} variable
 * @param {Import} found
 */
export function importStatement(variable, { from, name, sideEffects = [] }) {
  const key = /^[\w$]+$/.test(name) ? name : quoted(name)
  const clause = name === '*' ? `* as ${variable}` : name === 'default' ? variable : `{ ${key} as ${variable} }`
  return `import ${clause} from ${quoted(from)};${sideEffects.map((side) => `import ${quoted(side)};`).join('')}`
}

/**
 * A template reaches an imported `x` as `_auto_x(_ctx).x`. The instance goes first, since mixins and global properties
 * show only at run time. `proxyRefs` lets the template read and assign a ref without `.value`.
 * @param {[string, Import][]} variables
 */
export function templateAccessors(variables) {
  if (!variables.length) return ''
  const accessors = variables.map(([name, found]) => {
    const holder = `${quoted(name)} in ctx ? ctx : _withRefs({ ${name}: _value_${name} })`
    return `${importStatement(`_value_${name}`, found)}const _auto_${name} = (ctx) => ${holder};`
  })
  return importStatement('_withRefs', { from: 'vue', name: 'proxyRefs' }) + accessors.join('')
}

/**
 * Puts the statements on a line before all others, so that a library's styles come before the component's own.
 * @param {{ code: string, map?: SourceMap | null }} module
 * @param {string} statements
 */
export function prependLine(module, statements) {
  if (!statements) return
  module.code = `${statements}\n${module.code}`
  if (module.map) module.map = { ...module.map, mappings: `;${module.map.mappings}` }
}
