import type { Patterns, ScriptOptions, TemplateOptions } from '../../index.js' with { 'resolution-mode': 'import' }

/** The options of vue-loader 17. */
export interface VueLoaderOptions {
  babelParserPlugins?: ScriptOptions['babelParserPlugins']
  transformAssetUrls?: TemplateOptions['transformAssetUrls']
  /** A template compiler, or its package's name. It then does the templates in JavaScript. */
  compiler?: TemplateOptions['compiler'] | string
  compilerOptions?: TemplateOptions['compilerOptions']
  /** Reactive destructuring of `defineProps`. Default: true. */
  propsDestructure?: boolean
  /** The components to compile for `defineCustomElement`. Default: `/\.ce\.vue$/`. */
  customElement?: boolean | Patterns
  /** Default: true, in development and for the client. */
  hotReload?: boolean
  /** Keep each component's file name in production. */
  exposeFilename?: boolean
  /** Show a block's loaders a path that ends in its language. */
  appendExtension?: boolean
  /** Default: whether the target is Node. */
  isServerBuild?: boolean
  /** Always on. */
  defineModel?: boolean
  /** The compiled template of a TypeScript component goes through the rules for `.ts` files. Default: true. */
  enableTsInTemplate?: boolean
  /** Rules see a block as `App.vue.css`, so the rule for `.vue` files does not take it again. */
  experimentalInlineMatchResource?: boolean
}

/** Goes with the rule `{ test: /\.vue$/, loader: 'vuelo/webpack' }`, in webpack 5 and Rspack. */
export class VueLoaderPlugin {
  apply(compiler: object): void
}
