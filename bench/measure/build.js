// One minified production build of all the components. Whatever else they import stays external.
import fs from 'node:fs'
import path from 'node:path'
import { build } from 'vite'
import { corpusFolder } from '../corpus.js'
import { configFor } from './vite.js'

/** @param {{ contender: string, files: string[] }} job */
export async function measure({ contender, files }) {
  const input = path.join(corpusFolder, 'entry.js')
  const imports = files.map((file, index) => `import c${index} from ${JSON.stringify(file)}\nregister(c${index})`)
  fs.writeFileSync(input, imports.join('\n'))
  // Only the entry and the plugins import by an absolute path or a virtual id.
  const external = new RegExp(`^(?!\\0|${corpusFolder.replace(/\W/g, '\\$&')})`)
  const rolldownOptions = { input, external, makeAbsoluteExternalsRelative: false }
  const options = { write: false, cssMinify: false, reportCompressedSize: false, rolldownOptions }
  const start = performance.now()
  await build({ ...(await configFor(contender, corpusFolder)), build: options })
  return { milliseconds: performance.now() - start }
}
