// Vuelo's other ways to compile a list of files: all at once on its threads, and again from the cache.
import fs from 'node:fs'
import { cacheStats, compile, compileAsync, createCompiler } from '../../index.js'

/** @param {{ contender: 'one-thread' | 'threads' | 'async' | 'cached', files: string[] }} job */
export async function measure({ contender, files }) {
  const jobs = files.map((filename) => ({ source: fs.readFileSync(filename, 'utf8'), filename }))
  const isProduction = true
  const compiler = createCompiler({ isProduction })
  /** @type {Record<typeof contender, (source: string, filename: string) => unknown>} */
  const ways = {
    'one-thread': (source, filename) => compiler.compile(source, { filename }),
    threads: (source, filename) => compiler.compileAsync(source, { filename }),
    async: (source, filename) => compileAsync(source, { filename, isProduction }),
    cached: (source, filename) => compile(source, { filename, isProduction }),
  }
  const compileAll = () =>
    Promise.all(jobs.map(async ({ source, filename }) => void (await ways[contender](source, filename))))
  if (contender === 'cached') await compileAll()
  const start = performance.now()
  await compileAll()
  const milliseconds = performance.now() - start
  if (cacheStats().hits !== (contender === 'cached' ? files.length : 0))
    throw new Error('The cache was not used as meant.')
  return { milliseconds }
}
