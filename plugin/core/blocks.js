// Answers the `?vue&type=…` requests that a component's module makes for its blocks.
import { compileStyle } from '../../lib/compile.js'
import { report, shifted } from './diagnostics.js'
import { require } from './lazy.js'
import { atTemplateStart, templateLanguage, toHtml } from './preprocess.js'

/** @import { VueQuery } from '../../index.js' */
/** @import { Block, Diagnostic } from '../../lib/compile.js' */
/** @import { Host } from './host.js' */
/** @import { Core, Output } from './index.js' */
/** @import { Component } from './registry.js' */

/** @typedef {{ filename: string, query: VueQuery, ssr: boolean }} Request */

const PREPROCESSED = /^(less|sass|scss|styl|stylus)$/

/**
 * @param {Host} host
 * @param {Core} core
 * @param {Request} request
 */
export async function loadBlock(host, { project, registry }, { filename, query, ssr }) {
  if (query.src) {
    const text = await host.read(filename).catch((error) => {
      const owner = registry.ownerOf(filename, query)
      if (!owner && error.code === 'ERR_DENIED_ID') throw error
      error.message = `Cannot load the src of a <${query.type}>${owner ? ` in ${owner}` : ''}: ${error.message}`
      throw error
    })
    host.watch(filename)
    return text
  }
  // Such as vue-router's `?definePage&vue`, which is another plugin's to answer.
  if (!query.type && query.index === undefined) return

  const component = await registry.component(host, filename, ssr)
  if (query.type === 'script') {
    const result = await project.compile(host, { filename, source: component.source, ssr })
    report(host, filename, { errors: result.errors, warnings: [] })
    return result.scriptModule ?? { code: result.code, map: result.map }
  }
  const blocks = query.type === 'style' ? component.styles : component.customBlocks
  const block = query.type === 'template' ? component.template : blocks[query.index ?? -1]
  // A page may still ask for a style that an edit has removed, and the bundler would read the whole file for it.
  if (!block) return query.type === 'style' ? { code: '' } : undefined
  const wantsMap = query.type === 'style' ? host.settings.styleSourceMap : host.settings.sourceMap
  return { code: block.content, map: wantsMap ? blockMap(component, block) : undefined }
}

/**
 * @param {Component} component
 * @param {Block} block
 */
function blockMap({ filename, source }, { start, end }) {
  /** @type {typeof import('magic-string').default} */
  const MagicString = require('magic-string')
  const content = new MagicString(source).remove(0, start).remove(end, source.length)
  return content.generateMap({ source: filename, includeContent: true, hires: 'boundary' })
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
  const html = toHtml(host, project.options, template, { file, text })
  const result = await project.compile(host, { filename, source, ssr, part: 'template', html, templateFile: file })
  const isPreprocessed = !!templateLanguage(template)
  report(host, file, isPreprocessed ? atTemplateStart(result) : result)
  const map = result.map && !isPreprocessed ? { ...result.map, sources: [file] } : null
  return { part: 'template', code: result.code, map, id: result.id, owner: filename }
}

/**
 * Runs after the bundler's preprocessors, so `css` is plain CSS.
 * @param {Host} host
 * @param {Core} core
 * @param {Request} request
 * @param {string} css
 * @returns {Promise<Output>}
 */
export async function transformStyle(host, { project, registry }, { filename, query, ssr }, css) {
  const { cssDevSourcemap, isProduction, style } = project.options
  const ownerFile = query.src ? registry.ownerOf(filename, query) : filename
  const owner = ownerFile ? await registry.component(host, ownerFile, ssr) : undefined
  // Components that share a `src` file give it different indexes, so there the request alone decides.
  const block = query.src ? undefined : owner?.styles[query.index ?? 0]
  const scoped = !!(block ? block.attrs.scoped : query.scoped)
  const isUntouched = css === block?.content
  if (!host.settings.preprocessesStyles && scoped && isUntouched && PREPROCESSED.test(String(block.attrs.lang))) {
    const message = `<style scoped lang="${block.attrs.lang}"> needs a plugin before Vuelo that gives plain CSS.`
    host.error({ id: filename, message, loc: { file: filename, line: block.line, column: 1 } })
  }
  const id = owner?.id ?? query.id ?? ''
  const { code, map, errors, warnings } = compileStyle(css, {
    filename,
    id,
    scoped,
    isProduction,
    trim: style?.trim,
    sourceMap: cssDevSourcemap,
  })

  /** @param {Diagnostic} diagnostic */
  const inFile = (diagnostic) => {
    if (!block) return diagnostic
    // Positions in a preprocessor's output say nothing about the block.
    return shifted(isUntouched ? diagnostic : { ...diagnostic, line: 1, column: 1 }, block)
  }
  report(host, filename, { errors: errors.map(inFile), warnings: warnings.map(inFile) })
  return { part: 'style', code, map, id, owner: ownerFile, scoped }
}
