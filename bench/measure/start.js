// From starting a dev server until it has transformed every component once, as for a first page load.
import path from 'node:path'
import { createServer } from 'vite'
import { corpusFolder } from '../corpus.js'
import { configFor } from './vite.js'

/** @type {import('vite').Plugin} */
const otherImportsAreAbsent = {
  name: 'other-imports-are-absent',
  enforce: 'pre',
  resolveId: { filter: { id: { exclude: /^[/\0]/ } }, handler: () => '\0absent' },
}

/** @param {{ contender: string, files: string[] }} job */
export async function measure({ contender, files }) {
  const start = performance.now()
  const config = await configFor(contender, corpusFolder)
  const server = await createServer({ ...config, plugins: [otherImportsAreAbsent, ...config.plugins] })
  await Promise.all(files.map((file) => server.transformRequest(`/${path.relative(corpusFolder, file)}`)))
  return { milliseconds: performance.now() - start }
}
