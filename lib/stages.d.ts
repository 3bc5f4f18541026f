import type { CompileOptions, CompileResult, CompilerOptions, Diagnostic, SourceMap } from './compile.js'

/** `start` and `end` are indexes into the string. `line` and `column` count from 1. */
export interface Place {
  start: number
  end: number
  line: number
  column: number
}

export type Token = Place & { text: string } & (
    | { type: 'text' | 'interpolation' | 'comment' | 'cdata' | 'instruction' }
    | { type: 'tag-open' | 'end-tag'; name: string }
    | { type: 'attribute'; name: string; value: string | null }
    | { type: 'tag-close'; selfClosing: boolean }
  )

export type Role = 'element' | 'component' | 'slot' | 'template'

export type TemplateProp = Place &
  (
    | { type: 'attribute'; name: string; value: string | null }
    | {
        type: 'directive'
        /** Without `v-`. */
        name: string
        argument: string | null
        dynamicArgument: boolean
        modifiers: string[]
        /** For `v-for`, what is looped over. */
        expression: string | null
        /** For `v-for`, the value, key and index. */
        aliases?: (string | null)[]
      }
  )

export type TemplateNode = Place &
  (
    | { type: 'text' | 'comment'; content: string }
    | { type: 'interpolation'; expression: string }
    | {
        type: 'element'
        tag: string
        role: Role
        namespace: 'html' | 'svg' | 'math'
        props: TemplateProp[]
        children: TemplateNode[]
      }
  )

export interface TransformedNode {
  type: 'element' | 'text' | 'comment' | 'static' | 'if' | 'branch' | 'for' | VaporNodeType
  /** In a Vapor component, the variable that holds the node. */
  variable?: string
  tag?: string
  role?: Role
  /** The text, condition, loop source or static HTML. On the server, an element's start tag. Null for `v-else`. */
  code?: string | null
  props?: string | null
  hoistedProps?: boolean
  dynamicProps?: string | null
  block?: boolean
  cached?: boolean
  patchFlag?: number
  patchFlagNames?: string[]
  children?: TransformedNode[]
}

/** What a Vapor block creates, and then what it does once, in an effect, or through a directive. */
export type VaporNodeType = 'html' | 'component' | 'slot' | 'outlet' | 'key' | 'operation' | 'effect' | 'directive'

export interface ComponentResolution {
  tag: string
  by: 'built-in' | 'dynamic' | 'binding' | 'self' | 'registration' | 'import' | 'registration-or-import'
  /** The built-in's name, the script's variable or the imported path. */
  target: string | null
}

export type ParseOptions = Pick<
  CompileOptions,
  'filename' | 'delimiters' | 'whitespace' | 'comments' | 'customElements'
>

export interface ParseResult
  extends Pick<CompileResult, 'template' | 'script' | 'scriptSetup' | 'styles' | 'customBlocks' | 'errors'> {
  /** The template's nodes. Null where there is no template, or it is not inline HTML. */
  tree: TemplateNode[] | null
}

export interface Inspection extends ParseResult {
  transformed: { children: TransformedNode[]; components: ComponentResolution[] } | null
}

export interface CompileTemplateOptions
  extends ParseOptions,
    Pick<CompilerOptions, 'isProduction' | 'ssr' | 'vue' | 'vapor' | 'hoistStatic' | 'cacheHandlers' | 'assetUrls'> {
  /** `module` (the default) exports `render` or `ssrRender`. `function` is for `new Function('Vue', code)`. */
  mode?: 'module' | 'function'
  /** The component id, where the template has scoped styles. */
  id?: string
  /** Default: true. */
  sourceMap?: boolean
}

export interface CompileTemplateResult {
  code: string
  map: SourceMap | null
  errors: Diagnostic[]
  warnings: Diagnostic[]
}

/** Cuts a template into tokens. */
export function tokenize(template: string, options?: Pick<CompilerOptions, 'delimiters'>): Token[]
/** Splits a `.vue` source into its blocks, and parses its template. */
export function parse(source: string, options?: ParseOptions): ParseResult
/** As `parse`, with the template transformed too. */
export function inspect(source: string, options?: CompileOptions): Inspection
/** Compiles a template without a component around it. */
export function compileTemplate(template: string, options?: CompileTemplateOptions): CompileTemplateResult
