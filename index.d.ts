import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite'
import type * as VueCompiler from 'vue/compiler-sfc'
import type * as Native from './lib/compile.js'

export { cacheStats, setCacheLimit } from './lib/compile.js'
export type { AssetUrlOptions, Block, CacheStats, Diagnostic, SourceMap, StyleBlock } from './lib/compile.js'
export { compileTemplate, parse, tokenize } from './lib/stages.js'
export type {
  CompileTemplateOptions,
  CompileTemplateResult,
  ParseOptions,
  ParseResult,
  TemplateNode,
  TemplateProp,
  Token,
} from './lib/stages.js'

// What serves only the plugin is left out of these two, so that it is free to change.
export type CompileOptions = Omit<
  Native.CompileOptions,
  'assetBase' | 'compileStyles' | 'hmr' | 'part' | 'render' | 'splitTypeScript' | 'templateSource' | 'typescript'
>
export type CompileResult = Omit<Native.CompileResult, 'bindings'>

/** Compiles a `.vue` source. A bad source gives `errors`, and a bad option throws. */
export function compile(source: string, options?: CompileOptions): CompileResult

/** As `compile`, off the main thread. */
export function compileAsync(source: string, options?: CompileOptions): Promise<CompileResult>

export type Patterns = string | RegExp | (string | RegExp)[]

export interface VueQuery {
  vue?: boolean
  src?: string
  type?: 'script' | 'template' | 'style' | 'custom'
  index?: number
  lang?: string
  raw?: boolean
  url?: boolean
  scoped?: boolean
  id?: string
}

export interface ScriptOptions {
  /** Files whose global types the macros may use. */
  globalTypeFiles?: string[]
  /** Move literal constants out of `setup`. Default: true. */
  hoistStatic?: boolean
  /** Accepted where each entry names syntax that Vuelo always parses. */
  babelParserPlugins?: VueCompiler.SFCScriptCompileOptions['babelParserPlugins']
  /** @deprecated `defineModel` is always on. */
  defineModel?: boolean
  /** @deprecated Use `features.propsDestructure`. */
  propsDestructure?: boolean
}

export type TemplateOptions = Pick<
  VueCompiler.SFCTemplateCompileOptions,
  'compiler' | 'compilerOptions' | 'preprocessCustomRequire' | 'preprocessOptions' | 'transformAssetUrls'
>

export interface Features {
  /** Reactive destructuring of `defineProps`. Default: true. */
  propsDestructure?: boolean | 'error'
  /** The components to compile for `defineCustomElement`. Default: `/\.ce\.vue$/`. */
  customElement?: boolean | Patterns
  /** Vapor mode is not supported: `true` is an error. */
  vapor?: boolean
  /** `false` drops the Options API from Vue's runtime. Default: true. */
  optionsAPI?: boolean
  /** Keep devtools support in production. Default: false. */
  prodDevtools?: boolean
  /** Keep the details of hydration mismatches in production. Default: false. */
  prodHydrationMismatchDetails?: boolean
  /** What a component's id is made from. Default: `filepath-source` in production, else `filepath`. */
  componentIdGenerator?:
    | 'filepath'
    | 'filepath-source'
    | ((
        filepath: string,
        source: string,
        isProduction: boolean | undefined,
        getHash: (text: string) => string,
      ) => string)
}

export interface ComponentsOptions {
  /** The folders whose `.vue` files tags may name, relative to the root. Default: `['src/components']`. */
  dirs?: string[]
  /** Where to write the `GlobalComponents` declaration. `true` is `components.d.ts` in the root. Default: false. */
  dts?: boolean | string
  /** Components that are registered at run time, such as `RouterLink`. They get no warning. */
  globals?: string[]
}

export interface Options {
  /** The files to compile. Default: `/\.vue$/`. */
  include?: Patterns
  exclude?: Patterns
  /** In Vite, this follows Vite's config. Elsewhere the default is `NODE_ENV === 'production'`. */
  isProduction?: boolean
  script?: ScriptOptions
  template?: TemplateOptions
  style?: { trim?: boolean }
  features?: Features
  /** The compiler that runs JavaScript template transforms. Default: the project's `vue/compiler-sfc`. */
  compiler?: typeof VueCompiler
  /** @deprecated Use `features.customElement`. */
  customElement?: boolean | Patterns
  /** Import components at build time, by tag name. */
  components?: ComponentsOptions
  /** In a Vite build, leave each `lang="ts"` script in a module of its own, for other plugins. Default: false. */
  splitTypeScript?: boolean
}

export interface ResolvedOptions extends Options {
  /** Loaded when it is first read. */
  compiler: typeof VueCompiler
  isProduction: boolean
  root: string
  sourceMap: boolean
  cssDevSourcemap: boolean
  devServer?: ViteDevServer
  viteConfig?: ResolvedConfig
  devToolsEnabled?: boolean
}

export interface Api {
  /** Read at each compile, so other plugins may edit or replace it. */
  options: ResolvedOptions
  /** Cannot be set once the `options` hook has run. */
  include: Patterns | undefined
  /** Cannot be set once the `options` hook has run. */
  exclude: Patterns | undefined
  version: string
}

/** Splits a module id into its file and its query. */
export function parseVueRequest(id: string): { filename: string; query: VueQuery }

/** The plugin for Vite, Rollup and Rolldown. */
export default function vue(options?: Options): Plugin<Api>
