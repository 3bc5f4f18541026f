// All that the core knows of a bundler.
import type { Alias } from '../../lib/boundary.js'
import type { SourceMap, TypeScriptOptions } from '../../lib/compile.js'

export interface Log {
  message: string
  /** The file that the message is about. */
  id?: string
  plugin?: string
  pluginCode?: number | string
  loc?: { file: string; line: number; column: number }
  frame?: string
}

export interface Module {
  code: string
  map: SourceMap | null
}

/** What a bundler's own configuration means for a compile. */
export interface Settings {
  /** A dev server, which waits for one file at a time and keeps templates apart from scripts. */
  serves: boolean
  /** Browsers take hot updates. */
  hot: boolean
  /** The same text may be compiled again, so results are worth keeping. */
  repeats: boolean
  /** The bundler loads a block again only if it is told to watch the component's file for it. */
  watchesBlocks?: boolean
  /** The bundler keeps a module until a path that it was told of changes, even one where nothing is yet. */
  watchesMissingFiles?: boolean
  sourceMap: boolean
  /** A style block comes with a map into its file. */
  styleSourceMap: boolean
  /** Where a dev server serves the root: its origin, if it has a fixed one, and its base path. */
  rootUrl?: { origin: string; base: string }
  /** The bundler can import a URL that starts at the site's root. */
  importsAbsoluteUrls: boolean
  /** Styles come back as plain CSS, whatever their language. */
  preprocessesStyles: boolean
  /** The bundler's side sets Vue's compile-time flags from `features`. */
  definesFlags: boolean
  /** Where a dev server keeps the packages that it has bundled. */
  packageCache?: string
  typescript?: TypeScriptOptions
  aliases?: Alias[]
}

/** A bundler, for the length of one request. */
export interface Host {
  settings: Settings
  warn(log: Log): void
  error(log: Log): never
  /** Prints a line about the whole project. */
  announce(message: string): void
  /** The module id that an import leads to. */
  resolve(specifier: string, importer: string): Promise<string | undefined>
  /** Makes the request's result depend on a file. */
  watch(file: string): void
  /** Reads a file whose name came with a request, and so may be one that the asker must not see. */
  read(file: string): Promise<string>
  /** The text that this build compiled a component from, where several builds may share the plugin. */
  sourceOf?(filename: string): string | undefined
  /** The bundler's own transformer. It is there wherever `settings.typescript` leaves work to one. */
  removeTypes?(filename: string, module: Module): Promise<Module>
}
