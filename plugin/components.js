// The `components` option: finds the files that tags may name, and declares them for the type checker.
import fs from 'node:fs'
import path from 'node:path'
import { withForwardSlashes } from './request.js'

/** @import { ResolvedOptions } from '../index.js' */

/** @param {ResolvedOptions} options */
export function componentDirs({ components, root }) {
  const dirs = components ? (components.dirs ?? ['src/components']) : []
  return dirs.map((dir) => withForwardSlashes(path.resolve(root, dir)))
}

/**
 * `date-picker.vue` and `date-picker/index.vue` are both `DatePicker`.
 * @param {string} file
 */
export function componentName(file) {
  const base = path.basename(file, '.vue')
  const name = base === 'index' ? path.basename(path.dirname(file)) : base
  return name.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase())
}

/**
 * @param {string} dir
 * @returns {string[]}
 */
function vueFilesIn(dir) {
  if (!fs.existsSync(dir)) return []
  return fs.readdirSync(dir).flatMap((name) => {
    if (name.startsWith('.') || name === 'node_modules') return []
    const file = `${dir}/${name}`
    if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()) return vueFilesIn(file)
    return name.endsWith('.vue') ? [file] : []
  })
}

/**
 * Each component's file, by its name.
 * @param {ResolvedOptions} options
 */
export function scanComponents(options) {
  /** @type {Map<string, string>} */
  const files = new Map()
  for (const file of [...new Set(componentDirs(options).flatMap(vueFilesIn))].sort()) {
    const name = componentName(file)
    const other = files.get(name)
    if (other) throw new Error(`Two components are named ${name}: ${other} and ${file}. Rename one of them.`)
    files.set(name, file)
  }
  return Object.fromEntries(files)
}

/**
 * @param {ResolvedOptions} options
 * @param {Record<string, string>} files
 */
export function writeDeclarations({ components, root }, files) {
  if (!components?.dts) return
  const target = path.resolve(root, components.dts === true ? 'components.d.ts' : components.dts)
  const members = Object.entries(files).map(([name, file]) => {
    const relative = withForwardSlashes(path.relative(path.dirname(target), file))
    const specifier = relative.startsWith('../') ? relative : `./${relative}`
    return `    ${JSON.stringify(name)}: typeof import(${JSON.stringify(specifier)})['default']\n`
  })
  const text = `// Written by Vuelo from its \`components\` option. Edits are overwritten.
export {}

declare module 'vue' {
  export interface GlobalComponents {
${members.join('')}  }
}
`
  // An unchanged file must not wake watchers.
  if (fs.existsSync(target) && fs.readFileSync(target, 'utf8') === text) return
  fs.mkdirSync(path.dirname(target), { recursive: true })
  fs.writeFileSync(target, text)
}
