import type { NativeInput } from './addon.js'
import type * as Boundary from './boundary.js'

export type {
  AssetUrlOptions,
  Changes,
  Report as Diagnostic,
  Stats as CacheStats,
  TypeScriptOptions,
} from './boundary.js'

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

export interface PublicFileOptions extends Boundary.FileOptions {
  /** Names the component, and is where imported types are looked up from. */
  filename?: string
}

export interface CompilerOptions extends Boundary.Options, Boundary.PluginOptions {}
export interface FileOptions extends PublicFileOptions, Boundary.PluginFileOptions {}
export interface CompileOptions extends CompilerOptions, FileOptions {}

export interface PublicResult {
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
  /** The files that types were read from. */
  dependencies: string[]
  errors: Boundary.Report[]
  warnings: Boundary.Report[]
  /** The code of each kind of correction that was made, where Vue's output would give a wrong page. */
  corrections: string[]
  /** The place and the reason of each, where there are any. */
  corrected?: Boundary.Report[]
}

export interface CompileResult extends PublicResult, Omit<Boundary.Output, keyof PublicResult> {}

/** Compiles with one set of options, and trusts the type files and tsconfigs that it has read. */
export interface Compiler<Options = CompilerOptions, File = FileOptions, Result = CompileResult> {
  /** A bad source gives `errors`, and a bad option throws. */
  compile(source: string, file?: File): Result
  /** As `compile`, off the main thread. */
  compileAsync(source: string, file?: File): Promise<Result>
  /** Says that a file or folder was added, changed or deleted. Without a path, it forgets all that it has read. */
  invalidate(path?: string): void
  /** A compiler with other options, which shares what this one has read. */
  withOptions(options?: Options): this
}

/** A component that is being compiled. */
export interface Unit {
  /** What it needs before it can go on. */
  next(): Boundary.Need | undefined
  supply(answer: unknown): void
  finish(): CompileResult
  /** Frees a compile that will not be finished, sooner than the garbage collector would. */
  close(): void
}

export interface PluginCompiler extends Compiler {
  /** Compiles as far as the first need. Only the option `needs` makes it have any. */
  open(source: string, file?: FileOptions): Unit
  /** The same, off the main thread for a component that needs nothing. */
  openAsync(source: string, file?: FileOptions): Promise<Unit>
  /** The blocks and the id, with no code. */
  split(source: string, file?: FileOptions): CompileResult
  /** Null where either version cannot be split into blocks. */
  changes(before: string, after: string, file?: FileOptions): Boundary.Changes | null
}

export function createCompiler(options?: CompilerOptions & { workspaceLimit?: number }): PluginCompiler
export function compile(source: string, options?: CompileOptions): CompileResult
export function compileAsync(source: string, options?: CompileOptions): Promise<CompileResult>
/** Scopes plain CSS and rewrites its `v-bind()`. With `options.block`, problems are placed in `component`. */
export function compileStyle(
  css: string,
  options: Boundary.StyleOptions & { filename: string },
  component?: string,
): Boundary.StyleOutput & { code: string; map: SourceMap | null }
export function splitOptions(options: CompileOptions): { shared: CompilerOptions; file: FileOptions }
export function nativeInput(source: string, file?: FileOptions): NativeInput
export function vueSupport(version: string): Boundary.VueSupport
export function cacheStats(): Boundary.Stats
/** Bounds the cache. 0 turns it off. */
export function setCacheLimit(bytes: number): void
