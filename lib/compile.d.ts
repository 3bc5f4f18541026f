/** A problem in the source. Lines and columns count from 1, and columns count UTF-16 units. */
export interface Diagnostic {
  message: string
  /** Vue's number for the problem where it has one, else a kebab-case name. */
  code: number | string
  hint?: string
  line: number
  column: number
  frame: string
}

export interface SourceMap {
  version: 3
  sources: string[]
  sourcesContent: string[]
  names: string[]
  mappings: string
}

/** A top-level block of a `.vue` file. */
export interface Block {
  /** The tag name. */
  type: string
  /** An attribute without a value is `true`. */
  attrs: Record<string, string | true>
  content: string
  /** Where the content starts and ends, as indexes into the source string. */
  start: number
  end: number
  /** Where the content starts, counted from 1. */
  line: number
  column: number
}

export interface StyleBlock extends Block {
  /** The CSS after scoping and `v-bind()`. Absent where the block has a `src` or needs a preprocessor. */
  code?: string
}

export interface AssetUrlOptions {
  base?: string | null
  includeAbsolute?: boolean
  /** The attributes that hold URLs, for each tag or for `*`. */
  tags?: Record<string, string[]>
}

/** Vite's options for TypeScript removal. They win over the tsconfig. */
export interface TypeScriptOptions {
  target?: string | string[]
  legacyDecorators?: boolean
  emitDecoratorMetadata?: boolean
  verbatimModuleSyntax?: boolean
  useDefineForClassFields?: boolean
  tsconfig?: string
  isEsbuild?: boolean
  isBuild?: boolean
  leavesAll?: boolean
}

/** Options that are the same for a whole project. */
export interface CompilerOptions {
  /** Component ids and server module names are made from paths relative to this folder. */
  root?: string
  isProduction?: boolean
  ssr?: boolean
  sourceMap?: boolean
  vue?: string
  vapor?: boolean
  linker?: 'vite' | 'standalone'
  /** Compile a `<script setup>` template into `setup`. Default: `isProduction`. */
  inlineTemplate?: boolean
  /** Attach `__file`. Default: `!isProduction`. */
  devTools?: boolean
  /** Add the code that accepts Vite's hot updates. */
  hmr?: boolean
  /** Indent the render function. Default: `!isProduction`. */
  indent?: boolean
  /** Keep results in the cache. Default: true. */
  cache?: boolean
  /** What the component id is a hash of. Default: `filepath-source` in production, else `filepath`. */
  componentId?: 'filepath' | 'filepath-source'
  /** Leave a `lang="ts"` script in its own module, with its types. */
  splitTypeScript?: boolean
  /** Fill in `styles[].code`. Default: true. */
  compileStyles?: boolean
  propsDestructure?: boolean | 'error'
  /** Move literal constants out of `setup`. Default: true. */
  hoistConstants?: boolean
  globalTypeFiles?: string[]
  typescript?: TypeScriptOptions
  delimiters?: [string, string]
  whitespace?: 'condense' | 'preserve'
  /** Keep the template's comments. Default: `!isProduction`. */
  comments?: boolean
  hoistStatic?: boolean
  cacheHandlers?: boolean
  runtimeModuleName?: string
  ssrRuntimeModuleName?: string
  /** `false` leaves URLs alone. */
  assetUrls?: AssetUrlOptions | false
  /** Components to import at build time: each one's path by its PascalCase name, and the names to leave alone. */
  components?: { files: Record<string, string>; globals?: string[] }
}

/** A render function that Vue's own compiler made. */
export interface ForeignRender {
  /** The `code` of `compileTemplate`: a module, or an arrow function where the template is inlined. */
  code: string
  /** The imports and hoisted constants of an inlined template. */
  preamble?: string
  /** Mappings from `code` into the `.vue` source. */
  mappings?: string
}

/** Options for one file. */
export interface FileOptions {
  filename?: string
  webpack?: object
  /** Replaces the computed component id. */
  id?: string
  /** Compile for `defineCustomElement`. */
  customElement?: boolean
  /** The tags in this file that are custom elements. */
  customElements?: string[]
  /** Replaces `assetUrls.base`. */
  assetBase?: string
  /** HTML that stands in for the template block: Pug's output, or the `src` file. */
  templateSource?: string
  render?: ForeignRender
  /** Stands in for the compiled script, with the template if that is inlined. It declares `_sfc_main`. */
  compiledScript?: Omit<ForeignRender, 'preamble'>
  /** What users' transforms have done to the template, as JSON. */
  edits?: string
  /** What the plugin offers to import for this component. */
  autoImport?: { tags: boolean; directives: boolean; variables: boolean; declined: string[]; supplied: string[] }
  /**
   * What to make. `main` is the component's module. `template` is the module behind a `type=template` request.
   * `bindings` gives no code, only `bindings` and the blocks. `blocks` does not read the script at all.
   */
  part?: 'main' | 'template' | 'bindings' | 'blocks' | 'tree'
}

export interface CompileOptions extends CompilerOptions, FileOptions {}

export interface CompileResult {
  /** Plain JavaScript. Empty where there are errors. */
  code: string
  map: SourceMap | null
  /** The component id. The scope attribute is `data-v-` and this. */
  id: string
  template?: Block
  script?: Block
  scriptSetup?: Block
  styles: StyleBlock[]
  customBlocks: Block[]
  /** The module behind a `type=script` request, where the script is not part of `code`. */
  scriptModule?: { code: string; map: SourceMap | null }
  /** The expressions of `v-bind()` in the styles. */
  cssVars: string[]
  /** Whether a scoped style uses `:slotted()`. */
  slotted: boolean
  /** Set for a Vapor component. */
  vapor?: boolean
  /** Vue's `bindingMetadata`, for `part: 'bindings'` where there is a script. */
  bindings?: Record<string, unknown>
  holdsTypeScript?: boolean
  /** The names that are left for the caller to import, where it offered to. */
  unlinked?: {
    tags: [tag: string, variable: string][]
    directives: [name: string, variable: string][]
    template: string[]
    script: string[]
    rendersInScript: boolean
  }
  /** The files that types were read from. */
  dependencies: string[]
  errors: Diagnostic[]
  warnings: Diagnostic[]
}

/** Compiles with one set of options, and trusts the type files and tsconfigs that it has read. */
export interface Compiler<Options = CompilerOptions, File = FileOptions> {
  /** A bad source gives `errors`, and a bad option throws. */
  compile(source: string, file?: File): CompileResult
  /** As `compile`, off the main thread. */
  compileAsync(source: string, file?: File): Promise<CompileResult>
  /** Says that a file or folder was added, changed or deleted. Without a path, it forgets all that it has read. */
  invalidate(path?: string): void
  /** A compiler with other options, which shares what this one has read. */
  withOptions(options?: Options): this
}

export interface HostCompiler extends Compiler {
  /** Null where either version cannot be split into blocks. */
  changes(before: string, after: string, file?: FileOptions): Changes | null
}

/** How two versions of a component differ. */
export interface Changes {
  /** The script has to run again. */
  script: boolean
  /** The render function differs, the script aside. */
  template: boolean
  /** The indexes of the style blocks that differ. */
  styles: number[]
  /** The indexes of the custom blocks that differ. */
  customBlocks: number[]
  /** The main module requests other blocks than before. */
  imports: boolean
  /** A new render function is not enough, so instances lose their state. */
  remount: boolean
}

export interface CacheStats {
  hits: number
  misses: number
  entries: number
  bytes: number
}

export interface StyleOptions {
  filename: string
  /** The component id, without `data-v-`. */
  id: string
  scoped?: boolean
  isProduction?: boolean
  /** Put each rule on a line of its own. Default: true. */
  trim?: boolean
  sourceMap?: boolean
}

export function createCompiler(options?: CompilerOptions & { workspaceLimit?: number }): HostCompiler
export function compile(source: string, options?: CompileOptions): CompileResult
export function compileAsync(source: string, options?: CompileOptions): Promise<CompileResult>
/** Scopes plain CSS and rewrites its `v-bind()`. Positions are in `css`. */
export function compileStyle(
  css: string,
  options: StyleOptions,
): { code: string; map: SourceMap | null; errors: Diagnostic[]; warnings: Diagnostic[] }
/** The distinct tag names in a `.vue` source or a piece of HTML, to put to `isCustomElement`. */
export function listTags(source: string, kind: 'sfc' | 'html'): string[]
export function vueSupport(version: string): {
  followed: string
  isCompared: boolean
  hasVapor: boolean
  isVaporCompared: boolean
}
export function cacheStats(): CacheStats
/** Bounds the cache. 0 turns it off. */
export function setCacheLimit(bytes: number): void
