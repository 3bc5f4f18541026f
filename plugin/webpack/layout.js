// Decides which modules a component is made of. The requests are vue-loader's, which projects' rules are written for.
import path from 'node:path'
import { isCustomElementFile } from '../core/native-options.js'
import { withForwardSlashes } from '../core/request.js'
import { holds, loadersOf, matchingRules, someRule } from './matching.js'
import * as requests from './requests.js'

/** @import { WebpackModule } from '../../lib/boundary.js' */
/** @import { Block, CompileResult } from '../../lib/compile.js' */
/** @import { Build } from './build.js' */
/** @import { LoaderHost } from './host.js' */
/** @import { Request, Rule, Use } from './matching.js' */
/** @typedef {Request & { block: Block }} BlockRequest */

/** What a rule can do to a module, apart from loaders. */
const SETTINGS = ['type', 'parser', 'generator', 'resolve', 'layer', 'sideEffects', 'as']
/** A plain script with these is CommonJS, or may declare one of the variables that link the blocks. */
const NEEDS_OWN_MODULE = /\b(exports|cssModules|(style|block)\d+)\b/

/**
 * @param {Build} build
 * @param {CompileResult} blocks
 */
export const inlinesTemplate = ({ isProduction }, { scriptSetup, template }) =>
  isProduction && !!scriptSetup && !template?.attrs.lang && !template?.attrs.src

/** @param {string | true} text */
const encode = (text) => encodeURIComponent(text).replaceAll('!', '%21')

/** @param {Block['attrs']} attributes */
const asQuery = (attributes) =>
  Object.entries(attributes)
    .filter(([name]) => !['id', 'index', 'src', 'type'].includes(name))
    .map(([name, value]) => `&${encode(name)}=${encode(value)}`)
    .join('')

/** @param {Use} use */
const isCssLoader = ({ loader }) => requests.isLoader(loader, 'css-loader')

export class Layout {
  #build
  #host
  #context
  #blocks
  /** Unknown on another thread, where nothing is joined. */
  #rules
  /** @type {Map<Block, string | undefined>} */
  #files = new Map()

  /**
   * @param {Build} build
   * @param {LoaderHost} host
   * @param {CompileResult} blocks
   */
  constructor(build, host, blocks) {
    this.#build = build
    this.#host = host
    this.#context = host.context
    this.#blocks = blocks
    this.#rules = build.setup && host.context._compiler?.options.module.rules
  }

  /** @returns {Promise<WebpackModule>} */
  async modules() {
    const { script, scriptSetup, template, styles, customBlocks } = this.#blocks
    for (const block of [script, template, ...styles, ...customBlocks]) {
      if (typeof block?.attrs.src === 'string') this.#files.set(block, await this.#host.resolve(block.attrs.src))
    }
    const main = scriptSetup ?? script
    const { lang, hasScriptLoader } = this.#scriptLanguage(main)
    const inlines = inlinesTemplate(this.#build, this.#blocks)
    const forScript = main && this.#script(main, lang)
    const forTemplate = template && !inlines ? this.#template(template, /^tsx?$/.test(lang)) : undefined
    const joinsScript = /^[jt]s$/.test(lang) && (scriptSetup || !NEEDS_OWN_MODULE.test(script?.content ?? ''))
    return {
      script: forScript && !(joinsScript && this.#isUnseen(forScript)) ? this.#print(forScript) : undefined,
      hasScriptLoader,
      // The script's own request finds that out, and compiles it again.
      isTypeChecked: false,
      template:
        forTemplate && (template?.attrs.lang || !this.#isUnseen(forTemplate)) ? this.#print(forTemplate) : undefined,
      inlinesTemplate: inlines,
      styles: styles.map((block, index) => this.#print(this.#style(block, index))),
      customBlocks: customBlocks.map((block, index) => this.#print(this.#custom(block, index))),
      runtime: requests.runtimeRequest(this.#context),
    }
  }

  /**
   * Where no rule is for TypeScript, Vuelo removes the types, and the script is requested as JavaScript.
   * @param {Block | undefined} block
   */
  #scriptLanguage(block) {
    const lang = String(block?.attrs.lang ?? 'js')
    if (!block || lang !== 'ts' || block.attrs.src || !this.#rules) return { lang, hasScriptLoader: lang !== 'js' }
    const [typed, other] = ['ts', 'unknown'].map((each) =>
      this.#loaders(this.#script(block, each), (it) => !it.enforce),
    )
    const hasScriptLoader = typed.some((a) => !other.some((b) => a.loader === b.loader && a.options === b.options))
    return { lang: hasScriptLoader ? lang : 'js', hasScriptLoader }
  }

  /**
   * @param {Block} block
   * @param {string} lang
   */
  #script(block, lang) {
    const { src, lang: written } = block.attrs
    // The id gives each component its own copy of a shared file, whose export gets the render function.
    const query = `script${src ? `&id=${this.#blocks.id}` : ''}${asQuery({ ...block.attrs, lang })}`
    return this.#request(block, query, this.#build.namesBlocks && (written || !src) ? lang : undefined)
  }

  /**
   * @param {Block} block
   * @param {boolean} followsTypeScript
   */
  #template(block, followsTypeScript) {
    const { id, styles } = this.#blocks
    const { rootContext, resourcePath } = this.#context
    const isTyped = followsTypeScript && this.#build.options.enableTsInTemplate !== false
    const query = [
      `template&id=${id}`,
      styles.some(({ attrs }) => attrs.scoped) ? '&scoped=true' : '',
      isTyped ? '&ts=true' : '',
      asQuery(block.attrs),
      block.attrs.src
        ? `&of=${requests.encodeOwner(withForwardSlashes(path.relative(rootContext, resourcePath)))}`
        : '',
    ]
    return this.#request(block, query.join(''), this.#build.namesBlocks ? (isTyped ? 'ts' : 'js') : undefined)
  }

  /**
   * @param {Block} block
   * @param {number} index
   */
  #style(block, index) {
    const { src, scoped, module } = block.attrs
    const lang = String(block.attrs.lang ?? /\.(s[ac]ss|less|styl)$/.exec(String(src))?.[1] ?? 'css')
    const isLater = module && !src && this.#blocks.styles.slice(0, index).some(({ attrs }) => attrs.module)
    const query = [
      `style&index=${index}`,
      // Without the id, components that share a file share its module.
      !src || scoped ? `&id=${this.#blocks.id}` : '',
      isCustomElementFile(this.#build.project.options, this.#context.resourcePath) ? '&inline' : '',
      asQuery({ ...block.attrs, lang }),
      isLater ? '&distinct' : '',
    ].join('')
    const usual = this.#request(block, query, this.#build.namesBlocks ? lang : undefined)
    if (!this.#rules) return usual

    // Built-in CSS goes by the name alone, and a project's rule for CSS modules may too.
    const cssLoader = this.#loaders(usual).find(isCssLoader)
    const lacksModules = module && !(cssLoader && makesModules(cssLoader, usual))
    if (cssLoader && !lacksModules) return usual
    const named = this.#request(block, query, lacksModules ? `module.${lang}` : lang)
    if (cssLoader || !isLater) return named
    // Built-in CSS makes class names from the name, so two blocks with one name would share their classes.
    const { dir, base } = path.parse(named.resource)
    return { ...named, resource: path.join(dir, `style${index}.${base}`) }
  }

  /**
   * @param {Block} block
   * @param {number} index
   */
  #custom(block, index) {
    const { src, lang } = block.attrs
    const issuer = src ? `&issuerPath=${encode(this.#context.resourcePath)}` : ''
    const query = `custom&index=${index}&blockType=${encode(block.type)}${issuer}${asQuery(block.attrs)}`
    return this.#request(block, query, this.#build.namesBlocks && lang ? String(lang) : undefined)
  }

  /**
   * @param {Block} block
   * @param {string} query
   * @param {string | undefined} ending What rules are to see after the file's name.
   * @returns {BlockRequest}
   */
  #request(block, query, ending) {
    const { resourcePath, resourceQuery } = this.#context
    const { src } = block.attrs
    const file = src ? (this.#files.get(block) ?? path.resolve(this.#context.context, String(src))) : resourcePath
    return {
      block,
      resource: !ending || (src && file.endsWith(`.${ending}`)) ? file : `${file}.${ending}`,
      realResource: file,
      resourceQuery: `?vue&type=${query}${resourceQuery.replace('?', '&')}${src ? '&external' : ''}`,
      issuer: resourcePath,
    }
  }

  /** @param {BlockRequest} request */
  #print({ block, resource, realResource, resourceQuery }) {
    const context = this.#context
    const { src } = block.attrs
    // webpack looks for the query in a package's `exports` too, so it is given the file that was found without it.
    const isAsWritten = src && (String(src).startsWith('.') || !this.#files.get(block))
    const file = (isAsWritten ? src : requests.relative(context, realResource)) + resourceQuery
    if (resource === realResource) return file
    // The rule for components does not take this name, so the request lists the loaders that lead to the block.
    const loaders = src ? '' : requests.inlineLoaders(context, context.loaders.slice(context.loaderIndex))
    return requests.matchResource(context, resource, resourceQuery) + loaders + file
  }

  /**
   * @param {BlockRequest} request
   * @param {(rule: Rule) => boolean} [isCounted]
   */
  #loaders(request, isCounted = () => true) {
    const { block: _, ...data } = request
    return matchingRules(this.#rules, data).flatMap((rule) => (isCounted(rule) ? loadersOf(rule, data) : []))
  }

  /**
   * Whether no loader or rule of the project could tell that the block has no module of its own.
   * @param {BlockRequest} request
   */
  #isUnseen(request) {
    if (!this.#rules || request.block.attrs.src || this.#context.loaders.length > 1) return false
    // The block's imports would have another issuer.
    if (this.#build.namesBlocks && someRule(this.#rules, ({ issuer }) => issuer)) return false
    const { block: _, ...data } = request
    return matchingRules(this.#rules, data).every(
      (rule) =>
        loadersOf(rule, data).every(({ loader }) => requests.isOwnLoader(loader)) &&
        Object.entries(rule).every(([key, value]) => value === undefined || !SETTINGS.includes(key)),
    )
  }
}

/**
 * Whether css-loader would take the request for a CSS module.
 * @param {Use} cssLoader
 * @param {Request} request
 */
function makesModules({ options }, { resource, resourceQuery }) {
  if (typeof options === 'string') return options.includes('modules')
  const { modules = { auto: true } } = options ?? {}
  if (!modules || modules.auto === undefined) return !!modules
  if (typeof modules.auto === 'function') return !!modules.auto(resource, resourceQuery, '')
  return !!modules.auto && holds(modules.auto === true ? /\.modules?\.\w+$/i : modules.auto, resource)
}
