// Vuelo's other ways to compile a list of files: all at once on the thread pool, and again from the cache.
import fs from 'node:fs'
import { cacheStats, compile, compileAsync } from '../../index.js'

/** @param {{ contender: 'async' | 'cached', files: string[] }} job */
export async function measure({ contender, files }) {
  const jobs = files.map((filename) => ({
    source: fs.readFileSync(filename, 'utf8'),
    options: { filename, isProduction: true },
  }))
  const compileAll = () => jobs.forEach(({ source, options }) => compile(source, options))
  if (contender === 'cached') compileAll()
  const start = performance.now()
  if (contender === 'cached') compileAll()
  else await Promise.all(jobs.map(({ source, options }) => compileAsync(source, options).then(() => {})))
  const milliseconds = performance.now() - start
  if (cacheStats().hits !== (contender === 'cached' ? files.length : 0))
    throw new Error('The cache was not used as meant.')
  return { milliseconds }
}
