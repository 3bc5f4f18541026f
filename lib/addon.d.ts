// What crates/napi exports. Data crosses as JSON, in the types of boundary.d.ts, and long texts cross as they are.
import type { Description } from './boundary.js'

type Json = string

export type NativeInput = [source: string, filename: string, fileOptions: Json]

/** A result with its code and mappings, or else a `Need` and the compile that waits for its answer. */
export type Reply = [data: Json, code: string, mappings: string | null, waiting?: NativeUnit | null]

export interface NativeUnit {
  supply(answer: Json): Reply
  close(): void
}

export interface NativeCompiler {
  withOptions(options: Json): NativeCompiler
  invalidate(path?: string): void
  open(...input: NativeInput): Reply
  /** A component that has a need gives that. */
  compileBatch(inputs: NativeInput[]): Promise<(Reply | Json)[]>
  split(...input: NativeInput): Json
  changes(before: string, after: string, fileOptions: Json): Json
  tokenize(template: string): Json
  parse(...input: [...NativeInput, transforms: boolean]): Json
  compileTemplate(...input: [...NativeInput, mode: Json]): Json
}

export const addon: {
  Compiler: new (options: Json, workspaceBytes?: number) => NativeCompiler
  describe(): Json
  compileStyle(css: string, options: Json, component?: string): Reply
  scanModule(source: string, filename: string): Json
  completeModule(source: string, imports: Json): string
  nearestNames(tags: string[], names: string[]): (string | null)[]
  askTemplate(question: Json): Json
  vueSupport(version: string): Json
  LARGE_SOURCE: number
  releaseMemory(): void
  cacheStats(): Json
  setCacheLimit(bytes: number): void
}

export const description: Description
