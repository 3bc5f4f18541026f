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
 * Compiles that it could not answer.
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
 * A plugin's options for a whole project.
 */
export interface HostOptions extends Partial<{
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
 * Give `scriptLang` in place of the blocks, where a component's module holds them all and requests none.
 */
omitsBlocks: boolean,
/**
 * How the bundler would remove TypeScript.
 */
typescript: TypeScriptOptions, }> {}

/**
 * A plugin's options for one file.
 */
export interface HostFileOptions extends Partial<{
/**
 * Replaces `assetUrls.base`.
 */
assetBase?: string,
/**
 * HTML that stands in for the template block: Pug's output, or the `src` file.
 */
templateSource?: string,
/**
 * Stands in for the compiled template.
 */
render?: ForeignRender,
/**
 * Stands in for the compiled script, with the template if that is inlined. It declares `_sfc_main`.
 */
compiledScript?: ForeignRender,
/**
 * What users' transforms have done to the template, as JSON.
 */
edits?: string,
/**
 * What the plugin offers to import for this component.
 */
autoImport?: AutoImport,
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
 * The transformer gets every script, because of a setting that only it knows.
 */
leavesAll: boolean,
/**
 * A script that is left to the transformer becomes a module of its own. Otherwise `holdsTypeScript` is set.
 */
isBuild: boolean, }> {}

/**
 * A render function that Vue's own compiler made.
 */
export interface ForeignRender extends Partial<{
/**
 * The `code` of `compileTemplate`: a module, or an arrow function where the template is inlined.
 */
code: string,
/**
 * The imports and hoisted constants of an inlined template.
 */
preamble: string,
/**
 * Mappings from `code` into the `.vue` source.
 */
mappings?: string, }> {}

/**
 * How a style block is compiled after the bundler's preprocessors.
 */
export interface StyleOptions extends Partial<{ filename: string, id: string, scoped: boolean, isProduction: boolean, trim?: boolean, sourceMap: boolean, }> {}

/**
 * The parts of a result that most components lack, under their names in the JavaScript API.
 */
export interface Extras extends Partial<{ scriptModule?: Module, cssVars: Array<string>, slotted: boolean, vapor: boolean, bindings?: Record<string, unknown>, unlinked?: Unlinked, holdsTypeScript: boolean, errors: Array<Report>, warnings: Array<Report>, }> {}

/**
 * What the caller offers to import.
 */
export type AutoImport = {
/**
 * The component of any tag that nothing else explains.
 */
tags: boolean,
/**
 * Likewise any directive.
 */
directives: boolean,
/**
 * Variables, so it wants to know the free ones.
 */
variables: boolean,
/**
 * The tags, and the directives with their `v-`, that it has no import for.
 */
declined: Array<string>,
/**
 * The template's variables that it has an import for.
 */
supplied: Array<string>, };

/**
 * What a component's requests are made of in webpack and Rspack. Paths are from the component's folder.
 */
export type WebpackModule = {
/**
 * The component.
 */
file: string,
/**
 * The query that it was imported with, starting with `&`.
 */
query: string,
/**
 * The loaders that lead from its file to a block.
 */
loaders: string,
/**
 * The module with the functions that every component calls.
 */
runtime: string,
/**
 * Add the code that accepts hot updates.
 */
hot?: HotVersions, };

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
 * What to make of a file.
 */
export type Part = "main" | "template" | "bindings" | "blocks" | "tree";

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
 * The names that a component's code mentions and does not declare.
 */
export type Unlinked = {
/**
 * Each tag, and the variable that the caller must declare for it.
 */
tags: Array<[string, string]>,
/**
 * Each directive without its `v-`, and its variable.
 */
directives: Array<[string, string]>,
/**
 * The free names of the template's expressions.
 */
template: Array<string>,
/**
 * The free names of the scripts.
 */
script: Array<string>,
/**
 * Whether the render function is part of the script.
 */
rendersInScript: boolean, };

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
 * The outside of a module.
 */
export type ModuleFacts = {
/**
 * The values that it uses and does not declare.
 */
free: Array<string>, exports: Array<Export>, stars: Array<Export>, };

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
