// Generated from the Rust types: `npm run declarations` writes it again.

/**
 * Options that are the same for a whole project.
 */
export interface Options extends Partial<{
/**
 * Component ids and server module names are made from paths relative to this folder.
 */
root?: string,
/**
 * Emit what Vue's production compiler does.
 */
isProduction: boolean,
/**
 * Compile for the server.
 */
ssr: boolean,
/**
 * Fill in `map`.
 */
sourceMap: boolean,
/**
 * The version of Vue to compile for, such as `3.5.13`. Default: the newest 3.5.
 */
vue: string,
/**
 * Make a Vapor component of every file that can be one. It needs a `vue` of 3.6 or later.
 */
vapor: boolean,
/**
 * What the module is made for. Default: `vite`.
 */
linker: Linker,
/**
 * Compile a `<script setup>` template into `setup`. Default: `isProduction`.
 */
inlineTemplate?: boolean,
/**
 * Attach `__file`. Default: `!isProduction`.
 */
devTools?: boolean,
/**
 * Indent the render function. Default: `!isProduction`.
 */
indent?: boolean,
/**
 * Keep results in the cache. Default: true, but false for `createCompiler`.
 */
cache?: boolean,
/**
 * What the component id is a hash of. Default: `filepath-source` in production, else `filepath`.
 */
componentId?: ComponentId,
/**
 * Whether `const { a } = defineProps()` keeps `a` reactive. Default: true.
 */
propsDestructure?: OrFalse<Refusal>,
/**
 * Move literal constants out of `setup`. Default: true.
 */
hoistConstants?: boolean,
/**
 * Files whose global types the macros may use.
 */
globalTypeFiles: Array<string>,
/**
 * What opens and closes an interpolation.
 */
delimiters?: [string, string],
/**
 * What becomes of whitespace between elements. Default: `condense`.
 */
whitespace: Whitespace,
/**
 * Keep the template's comments. Default: `!isProduction`.
 */
comments?: boolean,
/**
 * Create constant vnodes and props once. Default: true.
 */
hoistStatic?: boolean,
/**
 * Create event handlers once. Default: true.
 */
cacheHandlers?: boolean,
/**
 * Where helpers come from, if not `vue`.
 */
runtimeModuleName?: string,
/**
 * Where the server's helpers come from, if not `vue/server-renderer`.
 */
ssrRuntimeModuleName?: string,
/**
 * `false` leaves URLs alone.
 */
assetUrls?: OrFalse<AssetUrlOptions>,
/**
 * Components to import at build time.
 */
components?: ComponentIndex, }> {}

/**
 * Options for one file.
 */
export interface FileOptions extends Partial<{
/**
 * Replaces the computed component id.
 */
id?: string,
/**
 * Compile for `defineCustomElement`.
 */
customElement: boolean,
/**
 * The tags in this file that are custom elements.
 */
customElements: Array<string>, }> {}

/**
 * Which URLs in a template become imports.
 */
export interface AssetUrlOptions extends Partial<{
/**
 * Relative URLs are joined to this rather than imported.
 */
base?: string | null,
/**
 * Import `/a.png` and `a.png` too.
 */
includeAbsolute: boolean,
/**
 * The attributes that hold URLs, for each tag or for `*`.
 */
tags?: { [key in string]: Array<string> }, }> {}

/**
 * The components that a project has imported at build time.
 */
export interface ComponentIndex extends Partial<{
/**
 * The path of each component, by its PascalCase name.
 */
files: { [key in string]: string },
/**
 * Names that the app registers at run time.
 */
globals: Array<string>, }> {}

/**
 * What a component's module is made for.
 */
export type Linker = "vite" | "standalone";

/**
 * An option that can also be switched on or off.
 */
export type OrFalse<T> = boolean | T;

/**
 * The value of an option that forbids what it names.
 */
export type Refusal = "error";

/**
 * What a component id is a hash of.
 */
export type ComponentId = "filepath" | "filepath-source";

/**
 * What becomes of whitespace between elements.
 */
export type Whitespace = "condense" | "preserve";

/**
 * A [`Diagnostic`] as people read it.
 */
export type Report = {
/**
 * What is wrong.
 */
message: string,
/**
 * The kind of problem.
 */
code: Code,
/**
 * How to fix it.
 */
hint?: string,
/**
 * The file that it is in, where that is not the component's own, such as a template's `src`.
 */
file?: string,
/**
 * Counted from 1.
 */
line: number,
/**
 * Counted from 1, in UTF-16 units.
 */
column: number,
/**
 * The surrounding lines, with the place underlined.
 */
frame: string, };

/**
 * Identifies a kind of problem.
 */
export type Code = number | string;

/**
 * How the cache has done since the process started.
 */
export type Stats = {
/**
 * Compiles that it answered.
 */
hits: number,
/**
 * Compiles that asked it, and that it could not answer.
 */
misses: number,
/**
 * Results held now.
 */
entries: number,
/**
 * Their size.
 */
bytes: number, };

// What follows serves only the plugins and the command line, and is free to change.

/**
 * Lets the JavaScript refuse an addon that it does not belong to.
 */
export type Description = { version: string,
/**
 * A hash of the types that cross the boundary. It tells builds of one version apart.
 */
fingerprint: string,
/**
 * The names of the options that belong to one file.
 */
fileOptions: Array<string>, };

/**
 * A plugin's options for a whole project.
 */
export interface PluginOptions extends Partial<{
/**
 * Add the code that accepts hot updates.
 */
hmr: boolean,
/**
 * Leave a `lang="ts"` script in its own module, with its types.
 */
splitTypeScript: boolean,
/**
 * Fill in `styles[].code`. Default: true.
 */
compileStyles?: boolean,
/**
 * Present where the caller answers a compile's needs.
 */
needs?: Needs,
/**
 * How the bundler would remove TypeScript.
 */
typescript: TypeScriptOptions,
/**
 * The bundler's aliases, for imported types that the tsconfig does not find.
 */
aliases: Array<Alias>,
/**
 * Global types that no tsconfig leads to.
 */
globalTypes?: GlobalTypes,
/**
 * Fill in `missingFiles`.
 */
listsMissingFiles: boolean,
/**
 * Emit Vue's wrong results too. `vuelo verify` compares those, so that a correction hides no other difference.
 */
skipsCorrections: boolean, }> {}

/**
 * A plugin's options for one file.
 */
export interface PluginFileOptions extends Partial<{
/**
 * Stands in for `assetUrls`, which a dev server sets by the file's folder.
 */
ownAssetUrls?: AssetUrlOptions,
/**
 * Link the module for webpack.
 */
webpack?: WebpackModule,
/**
 * What to make. Default: `main`.
 */
part: Part, }> {}

/**
 * The bundler's options for TypeScript removal. They win over the tsconfig.
 */
export interface TypeScriptOptions extends Partial<{
/**
 * The versions of the language or of browsers to lower syntax for.
 */
target: string | string[],
/**
 * TypeScript's `experimentalDecorators`.
 */
legacyDecorators?: boolean,
/**
 * As in a tsconfig.
 */
emitDecoratorMetadata?: boolean,
/**
 * As in a tsconfig.
 */
verbatimModuleSyntax?: boolean,
/**
 * The tsconfig that applies, in place of the nearest.
 */
tsconfig?: string,
/**
 * The bundler's transformer is esbuild. It finds tsconfigs in its own way, and gets each script that needs more
 * than the removal of text.
 */
isEsbuild: boolean,
/**
 * The transformer gets each script that needs more than the removal of text, since it would write other code.
 */
leavesLowering: boolean,
/**
 * The transformer gets every script, because of a setting that only it knows.
 */
leavesAll: boolean,
/**
 * A script that is left to the transformer becomes a module of its own. Otherwise `holdsTypeScript` is set.
 */
isBuild: boolean, }> {}

/**
 * One of the bundler's aliases, as the arguments of JavaScript's `replace`.
 */
export type Alias = {
/**
 * The source of a regular expression.
 */
pattern: string,
/**
 * Its flags.
 */
flags: string,
/**
 * What may take the place of the match, in the order to try. `$1`, `$<name>`, `$&` and `$$` are filled in.
 */
replacements: Array<string>, };

/**
 * A declaration file that need not be on disk. Its globals count as if every tsconfig listed it.
 */
export type GlobalTypes = {
/**
 * The path that its imports and references start from.
 */
file: string,
/**
 * Its text.
 */
text: string, };

/**
 * The modules that a component is made of in webpack and Rspack.
 */
export type WebpackModule = {
/**
 * The script's request, unless it is part of the component's module.
 */
script?: string,
/**
 * The project has a loader for the script's language, which then removes its types.
 */
hasScriptLoader: boolean,
/**
 * That loader also checks them.
 */
isTypeChecked: boolean,
/**
 * The template's request, unless it is part of the component's module or of the script.
 */
template?: string,
/**
 * `setup` returns the render function.
 */
inlinesTemplate: boolean,
/**
 * The request of each style.
 */
styles: Array<string>,
/**
 * The request of each custom block.
 */
customBlocks: Array<string>,
/**
 * The module with the functions that every component calls.
 */
runtime: string,
/**
 * Present where the module accepts hot updates.
 */
hot?: HotVersions, };

/**
 * What to make of a file.
 */
export type Part = "main" | "template";

/**
 * A compiled component. Its JSON leaves out what is empty or false.
 */
export type Output = {
/**
 * The component id.
 */
id: string,
/**
 * `<template>`
 */
template?: BlockRow,
/**
 * `<script>`
 */
script?: BlockRow,
/**
 * `<script setup>`
 */
scriptSetup?: BlockRow,
/**
 * Each `<style>`.
 */
styles: Array<BlockRow>,
/**
 * Each other block.
 */
customBlocks: Array<BlockRow>,
/**
 * The script, where it is not part of `code`.
 */
scriptModule?: Module,
/**
 * The expressions of `v-bind()` in the styles.
 */
cssVars: Array<string>,
/**
 * Whether a scoped style uses `:slotted()`.
 */
slotted: boolean,
/**
 * Whether it is a Vapor component.
 */
vapor: boolean,
/**
 * Whether `code` requests any of the blocks from the plugin.
 */
importsBlocks: boolean,
/**
 * Whether `code` is TypeScript, for the bundler's transformer.
 */
holdsTypeScript: boolean,
/**
 * The files that types were read from.
 */
dependencies: Array<string>,
/**
 * The paths where types were looked for and nothing was, if a plugin has asked for them.
 */
missingFiles: Array<string>,
/**
 * In the order of the file.
 */
errors: Array<Report>,
/**
 * In the order of the file.
 */
warnings: Array<Report>,
/**
 * The code of each kind of correction that was made.
 */
corrections?: Array<string>,
/**
 * The place and the reason of each, where there are any.
 */
corrected: Array<Report>, };

/**
 * A block, placed in the units of JavaScript strings.
 */
export type BlockInfo = {
/**
 * The tag.
 */
type: string,
/**
 * Each attribute, with its value unless that is empty.
 */
attrs: Record<string, string | true>,
/**
 * Where the content starts.
 */
start: number,
/**
 * Where it ends.
 */
end: number,
/**
 * The line of its start, counted from 1.
 */
line: number,
/**
 * The column of its start, counted from 1.
 */
column: number, };

/**
 * A block of a result. It crosses as an array, since `JSON.parse` takes longer over a key than over its value.
 */
export type BlockRow = [type: string, attrs: BlockInfo['attrs'], start: number, end: number, line: number, column: number, code: string | null];

/**
 * Code with its mappings.
 */
export type Module = {
/**
 * The code.
 */
code: string,
/**
 * The `mappings` of its source map.
 */
mappings: string | null, };

/**
 * How a style block is compiled after the bundler's preprocessors.
 */
export interface StyleOptions extends Partial<{ filename: string, id: string, scoped: boolean, isProduction: boolean, trim?: boolean, sourceMap: boolean, skipsCorrections: boolean,
/**
 * Where the block's content is in its component.
 */
block?: BlockRange, }> {}

/**
 * Indexes into a JavaScript string.
 */
export type BlockRange = { start: number, end: number, };

/**
 * A compiled style.
 */
export type StyleOutput = { errors: Array<Report>, warnings: Array<Report>, corrections: string[], corrected: Array<Report>, };

/**
 * The needs that depend on a plugin's options. It answers the others whenever a component has them.
 */
export interface Needs extends Partial<{
/**
 * It has `isCustomElement`.
 */
customElements: boolean,
/**
 * Templates pass through users' JavaScript.
 */
transforms: boolean,
/**
 * What it may have an import for, if anything.
 */
imports?: ImportKinds,
/**
 * It has Vue compile a Vapor component on a version that Vuelo has not been compared with.
 */
uncomparedVapor: boolean, }> {}

/**
 * The kinds of names that the plugin may have an import for.
 */
export type ImportKinds = {
/**
 * The component of a tag that nothing else explains.
 */
tags: boolean,
/**
 * Likewise a directive.
 */
directives: boolean,
/**
 * Free variables.
 */
variables: boolean, };

/**
 * What a compile needs before it can go on.
 */
export type Need = { "kind": "html" } & HtmlNeed | { "kind": "sources" } & SourcesNeed | { "kind": "customElements",
/**
 * Each distinct tag.
 */
tags: Array<string>, } | { "kind": "transforms" } & TransformsNeed | { "kind": "vueCompiler" } & VueCompilerNeed | { "kind": "imports" } & ImportsNeed | { "kind": "unknownTags",
/**
 * Each tag, and the warning at its first use.
 */
warnings: Array<[string, Report]>, };

/**
 * A template that is not HTML inside its component.
 */
export type HtmlNeed = { template: BlockInfo,
/**
 * Its language, unless that is HTML.
 */
lang?: string, };

/**
 * A template as HTML.
 */
export interface Html extends Partial<{
/**
 * What stands in for the block.
 */
html: string,
/**
 * What it was made from, where that is not the block's content.
 */
text?: string,
/**
 * The `src` file, which holds that text.
 */
file?: string,
/**
 * Where its pieces come from, in their order. Without them, problems are shown at the template's start.
 */
origins: Array<Origin>,
/**
 * Why there is no HTML.
 */
error?: HtmlError, }> {}

/**
 * The HTML from `at` on comes from the text at `origin`, and `length` units of the two are the same.
 */
export type Origin = { at: number, origin: number, length: number, };

/**
 * What a preprocessor has refused. The line and column are in the template's text, and count from 1.
 */
export type HtmlError = { message: string, line: number, column: number,
/**
 * The file that the template includes, if the place is in that one.
 */
file?: string, };

/**
 * The blocks of one component that have a `src`.
 */
export type SourcesNeed = {
/**
 * The component id.
 */
id: string, sources: Array<SourceRequest>, };

/**
 * The request for a block's `src` file.
 */
export type SourceRequest = { type: string, src: string,
/**
 * It names the component's id already.
 */
isScoped: boolean,
/**
 * No other component can use the module. If one has it, the request names the id too.
 */
isExclusive: boolean, };

/**
 * A template for users' transforms.
 */
export type TransformsNeed = { tree: TemplateTree, settings: TemplateSettings, };

/**
 * What a template is compiled with, as far as that depends on the rest of its component.
 */
export type TemplateSettings = { id: string, scoped: boolean, slotted: boolean, vapor: boolean, inline: boolean, isTypeScript: boolean, cssVars: Array<string>,
/**
 * Vue's `bindingMetadata`, as JSON that is parsed only if it is read.
 */
bindings?: string,
/**
 * What stands in for the template block. Places are then in this, and not in the component's source.
 */
html?: string,
/**
 * The template's `src` file.
 */
file?: string, };

/**
 * What users' transforms have made of a template. It is empty where they changed nothing.
 */
export type Transformed = { edits?: UserChanges,
/**
 * Why only Vue's own compiler can give the right result.
 */
handOver?: string, };

/**
 * What Vue's compiler has to make, and what Vuelo has found out for it.
 */
export type VueCompilerNeed = { cause: Cause,
/**
 * `<script setup>`, with the template if that is inlined.
 */
makesScript: boolean, makesRender: boolean, settings: TemplateSettings,
/**
 * The files that types were read from.
 */
dependencies: Array<string>, };

/**
 * Why Vue compiles a component.
 */
export type Cause = { "type": "uncomparedVapor" } | { "type": "vaporTransforms" } | { "type": "handOver", reason: string, };

/**
 * What Vue's compiler has made.
 */
export interface VueOutput extends Partial<{
/**
 * It declares `_sfc_main`.
 */
script?: VueCode,
/**
 * A module, or an arrow function where the template is inlined.
 */
render?: VueCode, errors: Array<VueError>, }> {}

/**
 * A script or a render function from Vue's compiler.
 */
export type VueCode = { code: string,
/**
 * The imports and hoisted constants of an inlined template.
 */
preamble?: string,
/**
 * They lead to the `.vue` source or, for a render function, to the HTML that stands in for the template.
 */
mappings?: string, };

/**
 * An error in the template, at these indexes of its text.
 */
export type VueError = { message: string, code?: number, start: number, end: number, };

/**
 * The names that a component mentions and does not declare.
 */
export type ImportsNeed = { tags: Array<string>,
/**
 * The file's own name, where a tag with it may be a recursion.
 */
recursiveName: string | null,
/**
 * Without their `v-`.
 */
directives: Array<string>,
/**
 * The variables of the template and of the styles' `v-bind()`.
 */
template: Array<string>, script: Array<string>, };

/**
 * Those of an `ImportsNeed` that the plugin knows, each with its import.
 */
export type Imports = { tags: Array<[string, Import]>, directives: Array<[string, Import]>, template: Array<[string, Import]>, script: Array<[string, Import]>,
/**
 * The tags that name the file itself.
 */
ownTags: Array<string>,
/**
 * The tags to warn about.
 */
unknownTags: Array<string>,
/**
 * Each name that could not be looked up, and why.
 */
failures: Array<[string, string]>, };

/**
 * Where a name comes from.
 */
export type Import = { from: string,
/**
 * The export: `default`, `*` or its name.
 */
name: string,
/**
 * Modules to load with it, such as its styles.
 */
sideEffects?: Array<string>,
/**
 * Its import attributes.
 */
with?: { [key in string]: string }, };

/**
 * Tells a running component what an update does to it.
 */
export type HotVersions = {
/**
 * Stands for the component's text.
 */
version: string,
/**
 * The version whose instances can keep their state.
 */
keepsStateOf: string | null, };

/**
 * How two versions of a component differ.
 */
export type Changes = {
/**
 * The script has to run again.
 */
script: boolean,
/**
 * The render function differs, the script aside.
 */
template: boolean,
/**
 * The indexes of the style blocks that differ.
 */
styles: Array<number>,
/**
 * The indexes of the custom blocks that differ.
 */
customBlocks: Array<number>,
/**
 * The main module requests other blocks than before.
 */
imports: boolean,
/**
 * A new render function is not enough, so instances lose their state.
 */
remount: boolean, };

/**
 * A module's free names, requests and exports, or why they are not known.
 */
export type ScannedModule = { errors: Array<Report>,
/**
 * The values that it uses and does not declare.
 */
free: Array<string>, lookUps: Array<LookUp>, exports: Array<Export>, stars: Array<Export>, requests: Requests, };

/**
 * A name that a module exports, or an `export *`.
 */
export type Export = { name: string | null,
/**
 * The module that it is re-exported from.
 */
from: string | null,
/**
 * Its name there.
 */
imported: string | null, isValue: boolean, isType: boolean, };

/**
 * A call of `resolveComponent` or `resolveDirective`.
 */
export type LookUp = { name: string, isDirective: boolean,
/**
 * Whether a compiled template or JSX makes the call, and not the author.
 */
isCompiled: boolean,
/**
 * Whether it is a compiled template's.
 */
isInTemplate: boolean,
/**
 * Where the call starts, in bytes.
 */
start: number,
/**
 * Where it ends.
 */
end: number, };

/**
 * What a module asks a bundler for.
 */
export type Requests = {
/**
 * Of its imports and re-exports, static or not. `import type` is left out.
 */
specifiers: Array<string>,
/**
 * The fixed parts of each template literal that is imported.
 */
templates: Array<Array<string>>,
/**
 * The patterns of each `import.meta.glob` that gives modules or workers.
 */
globs: Array<Array<string>>,
/**
 * The path of each `new URL(path, import.meta.url)`.
 */
urls: Array<string>, };

/**
 * What an ordinary module lacks.
 */
export type ModuleImports = { variables: Array<[string, Import]>,
/**
 * In the order of the text.
 */
lookUps: Array<[LookUp, Import]>, };

/**
 * How far a version of Vue is supported.
 */
export type VueSupport = {
/**
 * The version whose compiler is the model for the output.
 */
followed: string,
/**
 * Whether ordinary components are known to run on it.
 */
isCompared: boolean,
/**
 * Whether it has Vapor components.
 */
hasVapor: boolean,
/**
 * Whether those are known to run on it.
 */
isVaporCompared: boolean, };

/**
 * A parsed template as one flat list, since `JSON.parse` takes several times as long over objects. Offsets count
 * UTF-16 units.
 *
 * ```text
 * nodes   = count (type start end (element | value))*
 * element = tag tagType ns isSelfClosing count prop* nodes
 * prop    = start end name isDirective argument:value count modifier* value isLoop (source:value value value value)?
 * value   = null | text | start end (expressionText | null)
 * ```
 *
 * An expression without a text of its own is that range of the source.
 */
export type TemplateTree = (number | string | null)[];

/**
 * Text, a comment or an interpolation.
 */
export type LeafRecord = {
/**
 * Vue's `NodeTypes`.
 */
type: number, start: number, end: number, value: ValueRecord, };

/**
 * An attribute or a directive.
 */
export type PropRecord = { start: number, end: number, name: string, value?: ValueRecord, isDirective?: boolean, argument?: ValueRecord, modifiers?: Array<string>,
/**
 * A `v-for` has this in place of a value.
 */
loop?: LoopRecord, };

/**
 * `(value, key, index) in source`
 */
export type LoopRecord = { source: ExpressionRecord, value?: ExpressionRecord, key?: ExpressionRecord, index?: ExpressionRecord, };

/**
 * Plain text, or JavaScript.
 */
export type ValueRecord = string | ExpressionRecord;

/**
 * A piece of JavaScript. Only those that come back from the transforms have more than a text and a range.
 */
export type ExpressionRecord = { text: string, start: number, end: number,
/**
 * Present for finished code, which is printed as it stands. Otherwise the names are yet to be rewritten.
 */
constType?: number,
/**
 * Whether Vue holds the finished code in pieces.
 */
isCompound?: boolean,
/**
 * In place of a text: the value is what the compiler makes of the element's prop at this index, such as a URL.
 */
fromProp?: number, };

/**
 * What the transforms have done to one template.
 */
export type UserChanges = {
/**
 * Absent if they left the tree alone.
 */
tree?: TreeRecord, reports: Array<TransformReport>,
/**
 * Every import, the assets' included.
 */
imports: Array<TransformImport>,
/**
 * The helpers that they asked for.
 */
helpers: Array<RequestedHelper>,
/**
 * Absent if they never looked.
 */
components?: LookUps,
/**
 * Absent if they never looked.
 */
directives?: LookUps, };

/**
 * What a transform gave to `context.onError` or `context.onWarn`.
 */
export type TransformReport = { message: string, start: number, end: number, isError: boolean, };

/**
 * An entry of `context.imports`.
 */
export type TransformImport = {
/**
 * What follows `import`.
 */
clause: string,
/**
 * What follows `from`.
 */
path: string,
/**
 * For an asset: its path before any transform saw it.
 */
asset?: string, };

/**
 * A runtime helper that a transform has asked for.
 */
export type RequestedHelper = {
/**
 * Its name in `vue`.
 */
name: string,
/**
 * Whether the code that transforms wrote uses it.
 */
isMentioned: boolean, };

/**
 * `context.components` or `context.directives`.
 */
export type LookUps = {
/**
 * What it holds in the end. A component that may be the file's own has `__self` after its name.
 */
kept: Array<string>,
/**
 * Every name that it has held.
 */
seen: Array<string>, };

/**
 * The tree that the transforms left. Children come before their parents, which name them by their index.
 */
export type TreeRecord = { nodes: Array<NodeRecord>,
/**
 * The root's children.
 */
top: Array<number>, };

export type NodeRecord = { "leaf": LeafRecord } | { "element": ElementRecord };

/**
 * An element as Vue's own steps entered it, with how the users' transforms left it.
 */
export type ElementRecord = { start: number, end: number, tag: string,
/**
 * Vue's `ElementTypes`.
 */
tagType: number,
/**
 * Vue's `Namespaces`.
 */
ns?: number, props: Array<EnteredProp>, children: Array<number>, left?: LeftElement,
/**
 * In place of `left` where nothing changed: how many of `props` the transforms saw.
 */
keptProps?: number,
/**
 * It is compiled, for the imports and cache slots that it takes, and not printed.
 */
isRemoved?: boolean,
/**
 * It is a `<template>` around what became of an element with `v-if` or `v-for`.
 */
isStandIn?: boolean, text?: TextMerging,
/**
 * On the server: a `<template>` around the content of each slot's vnode branch.
 */
vnodeBranches?: Array<number>, };

/**
 * Vue merges the text in the list of children that a node had on entry, which a transform may since have swapped.
 */
export type TextMerging = "merged" | "bare" | "apart" | "shadowed";

/**
 * A prop, or the index of one among all those of the parsed template.
 */
export type EnteredProp = number | PropRecord;

/**
 * An element as the transforms left it.
 */
export type LeftElement = { tag: string, tagType: number, props: Array<LeftProp>, };

/**
 * A prop, or the index of one among those that its element was entered with.
 */
export type LeftProp = number | PropRecord | CompiledDirective;

/**
 * A directive, and what a `directiveTransform` returned for it.
 */
export type CompiledDirective = { directive: PropRecord, properties: Array<CompiledProperty>, needsRuntime: boolean, };

export type CompiledProperty = { key: ValueRecord, value: ValueRecord, };

/**
 * What `askTemplate` takes.
 */
export type Question = { "identifiers": { text: string, grammar: Grammar, } } | { "style": string } | { "assets": AssetsQuestion };

/**
 * What a piece of JavaScript is expected to be.
 */
export type Grammar = "expression" | "handler" | "parameters";

export type IdentifiersAnswer = { identifiers: Array<IdentifierRecord>,
/**
 * The variables that a parameter list declares.
 */
declared: Array<string>, isConstant: boolean, };

export type IdentifierRecord = { start: number, end: number, usage: IdentifierUsage, isShorthand: boolean, };

/**
 * `name` is no reference to a variable, as with the `b` of `a.b`.
 */
export type IdentifierUsage = "name" | "global" | "read" | "constructed" | "assigned" | "destructured";

/**
 * Which of an element's attributes are URLs of assets.
 */
export type AssetsQuestion = { base?: string, includeAbsolute: boolean,
/**
 * The attributes of this tag that hold a URL, if not the standard ones.
 */
covered?: Array<string>, tag: string, attributes: Array<AssetAttribute>,
/**
 * The paths of the imports so far. Null for one that a transform added.
 */
imports: Array<string | null>, };

export type AssetAttribute = {
/**
 * Among the element's props.
 */
index: number, name: string, value: string, };

export type AssetsAnswer = { values: Array<AssetValue>,
/**
 * The paths to import.
 */
added: Array<string>, };

/**
 * What becomes of the attribute at `index`: another text, or the code of a binding.
 */
export type AssetValue = { index: number, kind: AssetKind, text: string, };

export type AssetKind = "text" | "file" | "srcset";
