// @ts-ignore A Rollup project has no Vite. These types are then `any`.
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite'
// @ts-ignore A library can be built without Vue.
import type * as VueCompiler from 'vue/compiler-sfc'
import type * as Boundary from './lib/boundary.js'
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

/** Options that are the same for a whole project. */
export type CompilerOptions = Boundary.Options
/** Options for one file. */
export type FileOptions = Native.PublicFileOptions
export type CompileOptions = CompilerOptions & FileOptions
export type CompileResult = Native.PublicResult
export type Compiler = Native.Compiler<CompilerOptions, FileOptions, CompileResult>

/** Compiles a `.vue` source. A bad source gives `errors`, and a bad option throws. */
export function compile(source: string, options?: CompileOptions): CompileResult

/** As `compile`, off the main thread. */
export function compileAsync(source: string, options?: CompileOptions): Promise<CompileResult>

/** A compiler that reads its options once, and each type file once. `workspaceLimit` bounds those, in bytes. */
export function createCompiler(options?: CompilerOptions & { workspaceLimit?: number }): Compiler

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
  /** Not needed, since types are read from disk. A compile fails where this has a type file otherwise than the disk. */
  fs?: {
    fileExists(file: string): boolean
    readFile(file: string): string | undefined
    realpath?(file: string): string
  }
  /** More files whose global types the macros may use. Those that the tsconfig leads to are found without this. */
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
  /** With Vue 3.6, makes a Vapor component of every file that can be one. */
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

type OneOrMany<T> = T | T[]
type SideEffects = OneOrMany<string | { from: string }>

/** A module's default export, or one by `name`. Anything falsy leaves the name to the next resolver. */
export type ResolverResult =
  | string
  | { from: string; name?: string; sideEffects?: SideEffects }
  | { path: string; importName?: string; sideEffects?: SideEffects }
  | false
  | null
  | undefined
  | void

type Resolve = (name: string) => ResolverResult | Promise<ResolverResult>

/** As `unplugin-vue-components` and `unplugin-auto-import` take it. */
export type Resolver = OneOrMany<Resolve | { type?: 'component' | 'directive'; resolve: Resolve }>

export interface ComponentsOptions {
  /** The folders whose files tags may name, relative to the root. Default: `src/components`. */
  dirs?: OneOrMany<string>
  /** Search the folders at any depth. Default: true. */
  deep?: boolean
  /** Default: `vue`. */
  extensions?: OneOrMany<string>
  /** Patterns for the files, in place of `dirs`, `deep` and `extensions`. */
  globs?: OneOrMany<string>
  globsExclude?: OneOrMany<string>
  /** Start a name with the folders between `dirs` and the file. Default: false. */
  directoryAsNamespace?: boolean
  /** Folders that such a name leaves out. */
  globalNamespaces?: string[]
  /** Name `forms/FormsDate.vue` `FormsDate`, not `FormsFormsDate`. Default: false. */
  collapseSamePrefixes?: boolean
  /** Starts the name of every file's component. */
  prefix?: string
  excludeNames?: Patterns
  /** Of two files with one name, take that of the later entry of `dirs`. Default: false. */
  allowOverrides?: boolean
  /** Asked once for each tag or directive that nothing else explains. */
  resolvers?: Resolver[]
  /** Ask the resolvers for directives. Default: true. */
  directives?: boolean
  /** Changes the path that a component is imported from. */
  importPathTransform?: (path: string) => string | undefined
  /** The modules that get components. Default: the components themselves. */
  include?: Patterns
  /** Default: those in `node_modules` and `.git`. */
  exclude?: Patterns
  /** Replace the author's own calls of `resolveComponent` and `resolveDirective` too. Default: true. */
  transformerUserResolveFunctions?: boolean
  /** Where to write the declarations. `true` is `components.d.ts` in the root. Default: that, if a generator wrote it. */
  dts?: boolean | string
  /** Declare the components as variables too. Default: whether `@vitejs/plugin-vue-jsx` is installed. */
  dtsTsx?: boolean
  /** Whether the declarations keep resolvers' names that were not met. Default: only on a dev server. */
  syncMode?: 'default' | 'append' | 'overwrite'
  /** Where to list the components as JSON. `true` is `.components-info.json`. */
  dumpComponentsInfo?: boolean | string
  /** Warn once for each tag that matches nothing. Default: true. */
  warnUnknown?: boolean
  /** Source maps follow the bundler's setting, whatever this says. */
  sourcemap?: boolean
  version?: 3
  transformer?: 'vue3'
  /** Components that are registered at run time: names, patterns such as `'El*'`, or tests. They get no warning. */
  globals?: OneOrMany<string | RegExp | ((name: string) => boolean)>
  /** As `globals`, and declared in `dts`. */
  types?: { from: string; names: string[] }[]
}

/** A package's name, a map from modules to their exports, or a preset of `unimport`. */
export type Preset =
  | string
  | Record<string, (string | [exported: string, name: string])[]>
  | { from: string; imports: unknown[]; type?: boolean }

// These two are spelled out because the types of `unimport` need Node's, which a project may lack.
interface PackagePreset {
  package: string
  /** The file that the package is resolved from. Default: the root's `package.json`. */
  url?: string
  ignore?: (string | RegExp | ((name: string) => boolean))[]
  /** Has no effect. */
  cache?: boolean
}

interface ImportEntry {
  from: string
  name: string
  as?: string
  meta?: Record<string, any>
}

export interface ImportsOptions {
  /** What `unplugin-auto-import` calls `imports`. */
  presets?: OneOrMany<Preset>
  /** The same as `presets`. */
  imports?: OneOrMany<Preset>
  /** Installed packages, all of whose exports need no import. */
  packagePresets?: (string | PackagePreset)[]
  /** Folders, files or patterns whose exports need no import, relative to the root. */
  dirs?: OneOrMany<string | { glob: string; types?: boolean }>
  dirsScanOptions?: { filePatterns?: string[]; fileFilter?: (file: string) => boolean; types?: boolean }
  /** Name a default export as its file is spelled, up to the first dot. Default: false. */
  defaultExportByFilename?: boolean
  /** The modules that get imports. Default: components, scripts, and `.astro` and `.svelte` files. */
  include?: Patterns
  /** Default: those in `node_modules` and `.git`. */
  exclude?: Patterns
  /** Import directives too: those with `meta.vueDirective`, and those that `isDirective` takes. */
  vueDirectives?: boolean | { isDirective?(from: string, entry: ImportEntry): boolean }
  /** Asked once for each name that nothing else explains. */
  resolvers?: Resolver[]
  /** Names that are never imported. */
  ignore?: (string | RegExp)[]
  /** Templates may use the names too. Default: true, unless `presets` is spelled `imports`. */
  vueTemplate?: boolean
  /** Where to write the declarations. `true` is `auto-imports.d.ts` in the root. Default: that, if a generator wrote it. */
  dts?: boolean | string
  /** Whether the declarations keep resolvers' names that were not met. Default: `append`. */
  dtsMode?: 'append' | 'overwrite'
  /** Keep `.ts` in the declarations' paths. Default: false. */
  dtsPreserveExts?: boolean
  /** Names that are imported, and not declared. */
  ignoreDts?: (string | RegExp)[]
  /** Writes the names as ESLint's globals. The default path is `.eslintrc-auto-import.json`. */
  eslintrc?: { enabled?: boolean; filepath?: string; globalsPropValue?: boolean | string }
  /** Writes the names as Biome's globals. The default path is `.biomelintrc-auto-import.json`. */
  biomelintrc?: { enabled?: boolean; filepath?: string }
  /** Where to list the names as JSON. `true` is `.unimport-items.json`. */
  dumpUnimportItems?: boolean | string
  /** `true` has Vite bundle every preset's package, used or not. `false` tells it of no auto-import. */
  viteOptimizeDeps?: boolean
  /** Scripts are always parsed, whatever this says. */
  parser?: 'regex' | 'acorn' | 'oxc'
  injectAtEnd?: true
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
  /** Import the values that the project's code uses and does not declare. */
  imports?: ImportsOptions
  /** In a Vite build, leave each `lang="ts"` script in a module of its own, for other plugins. Default: false. */
  splitTypeScript?: boolean
  /**
   * A version of Vue on which `vuelo verify` has found no difference. On any other that Vuelo has not been compared
   * with, Vapor components go to Vue's own compiler.
   */
  verifiedVue?: string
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
