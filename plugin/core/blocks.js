// Answers the `?vue&type=…` requests that a component's module makes for its blocks.
import { report } from './diagnostics.js'
import { andThen } from './eventual.js'
import { require } from './lazy.js'
import { compileComponent } from './main-module.js'
import { Lines, remapped, shifted } from './positions.js'
import { atTemplateStart, preprocess, templateLanguage } from './preprocess.js'
import { stylePadding } from './styles.js'

/** @import { VueQuery } from '../../index.js' */
/** @import { Block, Diagnostic, SourceMap } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Core, Output } from './index.js' */
/** @import { Place } from './positions.js' */
/** @import { Component } from './registry.js' */

/** @typedef {{ filename: string, query: VueQuery, ssr: boolean }} Request */
/** @typedef {{ code: string, map?: SourceMap | ReturnType<typeof blockModule>['map'] | null } | undefined} Loaded */

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Request} request
 */
export function loadBlock(host, core, request) {
  const { filename, query, ssr } = request
  if (query.src) return loadSource(host, core, request)
  // Such as vue-router's `?definePage&vue`, which is another plugin's to answer.
  if (!query.type && query.index === undefined) return
  return andThen(core.registry.component(host, filename, ssr), (component) => {
    if (host.settings.watchesBlocks) host.watch(filename)
    return query.type === 'script' ? loadScript(host, core, component, ssr) : loadText(host, component, query)
  })
}

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Request} request
 */
async function loadSource(host, { registry }, { filename, query }) {
  const text = await host.read(filename).catch((error) => {
    const owner = registry.ownerOf(filename, query)
    if (!owner && error.code === 'ERR_DENIED_ID') throw error
    error.message = `Cannot load the src of a <${query.type}>${owner ? ` in ${owner}` : ''}: ${error.message}`
    throw error
  })
  host.watch(filename)
  return text
}

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Component} component
 * @param {boolean} ssr
 * @returns {Promise<Loaded>}
 */
async function loadScript(host, { project }, { filename, source }, ssr) {
  const result = await compileComponent(host, project, { filename, source, ssr })
  report(host, filename, { errors: result.errors, warnings: [] })
  return result.scriptModule ?? { code: result.code, map: result.map }
}

/**
 * @param {Host} host
 * @param {Component} component
 * @param {VueQuery} query
 * @returns {Loaded}
 */
function loadText(host, component, query) {
  const blocks = query.type === 'style' ? component.styles : component.customBlocks
  const block = query.type === 'template' ? component.template : blocks[query.index ?? -1]
  // A page may still ask for a style that an edit has removed, and the bundler would read the whole file for it.
  if (!block) return query.type === 'style' ? { code: '' } : undefined
  if (query.type !== 'style') return blockModule(component, block, '', host.settings.sourceMap)
  return blockModule(component, block, stylePadding(block), host.settings.styleSourceMap)
}

/**
 * @param {{ filename: string, source: string }} component
 * @param {Block} block
 * @param {string} padding What goes before the content.
 * @param {boolean} wantsMap
 */
export function blockModule({ filename, source }, { content, start, end }, padding, wantsMap) {
  if (!wantsMap) return { code: padding + content }
  /** @type {typeof import('magic-string').default} */
  const MagicString = require('magic-string')
  const text = new MagicString(source).remove(0, start).remove(end, source.length).prepend(padding)
  const map = { ...text.generateMap({ source: filename, includeContent: true, hires: 'boundary' }) }
  return { code: padding + content, map }
}

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Request} request
 * @param {string} text
 * @returns {Promise<Output | undefined>}
 */
export async function transformTemplate(host, { project, registry }, { filename: file, query, ssr }, text) {
  const filename = query.src ? registry.ownerOf(file, query) : file
  if (!filename) host.error({ message: `No component has asked for ${file} as its template.` })
  const { source, template } = await registry.component(host, filename, ssr)
  if (!template) return
  const { html, origins } = preprocess(host, project.options, template, { file, text })
  const result = await project.compile(host, { filename, source, ssr, part: 'template', html, templateFile: file })
  let map = result.map && { ...result.map, sources: [file] }
  if (origins) {
    const [htmlLines, textLines, toText] = [new Lines(html), new Lines(text), origins()]
    /** @param {Place} place */
    const inText = (place) => textLines.placeOf(toText(htmlLines.offsetOf(place)))
    const [fileLines, start] = query.src ? [textLines, { line: 1, column: 1 }] : [new Lines(source), template]
    /** @param {Diagnostic} diagnostic */
    const inFile = (diagnostic) => fileLines.mark(diagnostic, shifted(inText(diagnostic), start))
    report(host, file, { errors: result.errors.map(inFile), warnings: result.warnings.map(inFile) })
    // The map that came with the block leads on from its text to the file.
    map &&= remapped(map, inText, text)
  } else if (templateLanguage(template)) {
    report(host, file, atTemplateStart(result))
    map = null
  } else {
    report(host, file, result)
  }
  return { part: 'template', code: result.code, map, id: result.id, owner: filename }
}
