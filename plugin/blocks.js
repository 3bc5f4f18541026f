// Answers the `?vue&type=…` requests that a component's module makes for its blocks.
import { compileStyle } from '../lib/compile.js'
import { report, shifted } from './diagnostics.js'
import { require } from './lazy.js'
import { acceptsHotUpdates } from './native-options.js'
import { atTemplateStart, templateLanguage, toHtml } from './preprocess.js'

/** @import { VueQuery } from '../index.js' */
/** @import { Block, Diagnostic } from '../lib/compile.js' */
/** @import { Context, Project } from './project.js' */
/** @import { Component, Registry } from './registry.js' */

/** @typedef {{ project: Project, registry: Registry }} State */
/** @typedef {{ filename: string, query: VueQuery, ssr: boolean }} Request */

export const NO_MAP = /** @type {const} */ ({ mappings: '' })
const PREPROCESSED = /^(less|sass|scss|styl|stylus)$/

/**
 * @param {Context} context
 * @param {State} state
 * @param {Request} request
 */
export async function loadBlock(context, { project, registry }, { filename, query, ssr }) {
  if (query.src) {
    return registry.read(context, filename).catch((error) => {
      const owner = registry.ownerOf(filename, query)
      if (!owner && error.code === 'ERR_DENIED_ID') throw error
      error.message = `Cannot load the src of a <${query.type}>${owner ? ` in ${owner}` : ''}: ${error.message}`
      throw error
    })
  }
  // Such as vue-router's `?definePage&vue`, which is another plugin's to answer.
  if (!query.type && query.index === undefined) return

  const component = await registry.component(context, filename, ssr)
  if (query.type === 'script') {
    const result = await project.compile(context, { filename, source: component.source, ssr })
    report(context, filename, { errors: result.errors, warnings: [] })
    return result.scriptModule ?? { code: result.code, map: result.map }
  }
  const blocks = query.type === 'style' ? component.styles : component.customBlocks
  const block = query.type === 'template' ? component.template : blocks[query.index ?? -1]
  if (!block) return
  const { devServer, cssDevSourcemap } = project.options
  const wantsMap = query.type === 'style' && devServer ? cssDevSourcemap : project.wantsSourceMap(context)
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
 * @param {Context} context
 * @param {State} state
 * @param {Request} request
 * @param {string} text
 */
export async function transformTemplate(context, { project, registry }, { filename: file, query, ssr }, text) {
  const filename = query.src ? registry.ownerOf(file, query) : file
  if (!filename) context.error(`No component has asked for ${file} as its template.`)
  const { source, template } = await registry.component(context, filename, ssr)
  if (!template) return
  const html = toHtml(context, project.options, template, { file, text })
  const result = await project.compile(context, { filename, source, ssr, part: 'template', html, templateFile: file })
  const isPreprocessed = !!templateLanguage(template)
  report(context, file, isPreprocessed ? atTemplateStart(result) : result)
  const map = result.map && !isPreprocessed ? { ...result.map, sources: [file] } : NO_MAP
  const rerender = `(updated) => updated && __VUE_HMR_RUNTIME__.rerender(${JSON.stringify(result.id)}, updated.render)`
  const accept = acceptsHotUpdates(project.options, ssr) ? `\nimport.meta.hot.accept(${rerender})\n` : ''
  return { code: result.code + accept, map }
}

/**
 * Runs after the bundler's preprocessors, so `css` is plain CSS.
 * @param {Context} context
 * @param {State} state
 * @param {Request} request
 * @param {string} css
 */
export async function transformStyle(context, { project, registry }, { filename, query, ssr }, css) {
  const { cssDevSourcemap, isProduction, style, viteConfig } = project.options
  const ownerFile = query.src ? registry.ownerOf(filename, query) : filename
  const owner = ownerFile ? await registry.component(context, ownerFile, ssr) : undefined
  // Components that share a `src` file give it different indexes, so there the request alone decides.
  const block = query.src ? undefined : owner?.styles[query.index ?? 0]
  const scoped = !!(block ? block.attrs.scoped : query.scoped)
  if (!viteConfig && scoped && css === block?.content && PREPROCESSED.test(String(block.attrs.lang))) {
    const message = `<style scoped lang="${block.attrs.lang}"> needs a plugin before Vuelo that gives plain CSS.`
    context.error({ id: filename, message, loc: { file: filename, line: block.line, column: 1 } })
  }
  const { code, map, errors, warnings } = compileStyle(css, {
    filename,
    id: owner?.id ?? query.id ?? '',
    scoped,
    isProduction,
    trim: style?.trim,
    sourceMap: cssDevSourcemap,
  })

  /** @param {Diagnostic} diagnostic */
  const inFile = (diagnostic) => {
    if (!block) return diagnostic
    // Positions in a preprocessor's output say nothing about the block.
    return shifted(css === block.content ? diagnostic : { ...diagnostic, line: 1, column: 1 }, block)
  }
  report(context, filename, { errors: errors.map(inFile), warnings: warnings.map(inFile) })
  /** @type {[string, string] | undefined} */
  const cssScopeTo = scoped && ownerFile ? [ownerFile, 'default'] : undefined
  return { code, map: map ?? NO_MAP, meta: cssScopeTo && { vite: { cssScopeTo } } }
}
