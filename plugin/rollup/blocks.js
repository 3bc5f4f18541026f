// Answers the `?vue&type=…` requests that a component's module makes for its blocks.
import { blockModule } from '../core/block-text.js'
import { compile } from '../core/compile.js'
import { report } from '../core/diagnostics.js'
import { correctionsOf } from './meta.js'
import { stylePadding } from './styles.js'

/** @import { VueQuery } from '../../index.js' */
/** @import { Host } from '../core/host.js' */
/** @import { Component } from './registry.js' */
/** @import { Output, Requests } from './requests.js' */

/** @typedef {{ filename: string, query: VueQuery, ssr: boolean }} Request */

/**
 * @param {Host} host
 * @param {Requests} requests
 * @param {Request} request
 */
export async function loadBlock(host, requests, request) {
  const { filename, query, ssr } = request
  if (query.src) return loadSource(host, requests, request)
  // Such as vue-router's `?definePage&vue`, which is another plugin's to answer.
  if (!query.type && query.index === undefined) return
  const component = await requests.registry.component(host, filename, ssr)
  if (host.settings.watchesBlocks) host.watch(filename)
  return query.type === 'script' ? loadScript(host, requests, component, ssr) : loadText(host, component, query)
}

/**
 * @param {Host} host
 * @param {Requests} requests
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
 * @param {Requests} requests
 * @param {Component} component
 * @param {boolean} ssr
 */
async function loadScript(host, { project }, component, ssr) {
  const { filename, source, script } = component
  if (script?.ssr === ssr) {
    // A second request comes without a new main module, and the types that it read may have changed since.
    component.script = undefined
    return { ...script.module, meta: { vuelo: script.corrections } }
  }
  const result = await compile(host, project, { filename, source, ssr })
  report(host, filename, { errors: result.errors, warnings: [] })
  const { code, map } = result.scriptModule ?? result
  return { code, map, meta: { vuelo: correctionsOf(result) } }
}

/**
 * @param {Host} host
 * @param {Component} component
 * @param {VueQuery} query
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
 * @param {Host} host
 * @param {Requests} requests
 * @param {Request} request
 * @param {string} text
 * @returns {Promise<Output | undefined>}
 */
export async function transformTemplate(host, { project, registry }, { filename: file, query, ssr }, text) {
  const filename = query.src ? registry.ownerOf(file, query) : file
  if (!filename) host.error({ message: `No component has asked for ${file} as its template.` })
  const { source, template } = await registry.component(host, filename, ssr)
  if (!template) return
  const result = await compile(host, project, { filename, source, ssr, template: { file, text } })
  report(host, filename, result)
  // The map that came with the block leads on from its text to the file.
  const map = result.map && { ...result.map, sources: [file], sourcesContent: [text] }
  return { part: 'template', code: result.code, map, corrections: correctionsOf(result), owner: filename }
}
