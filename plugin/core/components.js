// The `components` option: finds the files that tags may name, and declares them for the type checker.
import fs from 'node:fs'
import path from 'node:path'
import { withForwardSlashes } from './request.js'

/** @import { ResolvedOptions } from '../../index.js' */
/** @import { IsAffected } from './edits.js' */
/** @import { Host } from './host.js' */
/** @import { Project } from './project.js' */

export class Components {
  #project

  /** @param {Project} project */
  constructor(project) {
    this.#project = project
  }

  /**
   * @param {Host} host
   * @returns {boolean} Whether the components differ from those of the last build.
   */
  start(host) {
    const dirs = componentDirs(this.#project.options)
    // A dev server can wait for a folder to appear.
    for (const dir of host.settings.serves ? dirs : dirs.filter(fs.existsSync)) host.watch(dir)
    return this.#scan()
  }

  /**
   * Tells which components have to be compiled again, if any. Throws where two now have one name.
   * @param {string} file
   * @returns {IsAffected | undefined}
   */
  fileAddedOrRemoved(file) {
    const dirs = componentDirs(this.#project.options)
    if (!file.endsWith('.vue') || !dirs.some((dir) => file.startsWith(`${dir}/`))) return
    this.#scan()
    const name = componentName(file).toLowerCase()
    // A template in a `src` file may name it too.
    return ({ source }) => source.replaceAll('-', '').toLowerCase().includes(name) || /<template[^>]*\ssrc/.test(source)
  }

  #scan() {
    const { options } = this.#project
    if (!options.components) return false
    const files = scanComponents(options)
    writeDeclarations(options, files)
    return this.#project.setComponents({ files, globals: options.components.globals })
  }
}

/** @param {ResolvedOptions} options */
function componentDirs({ components, root }) {
  const dirs = components ? (components.dirs ?? ['src/components']) : []
  return dirs.map((dir) => withForwardSlashes(path.resolve(root, dir)))
}

/**
 * `date-picker.vue` and `date-picker/index.vue` are both `DatePicker`.
 * @param {string} file
 */
function componentName(file) {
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
function scanComponents(options) {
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
function writeDeclarations({ components, root }, files) {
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
