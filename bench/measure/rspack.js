// One minified production build of all the components under Rspack. Whatever else they import stays external.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { rspack } from '@rspack/core'
import { corpusFolder } from '../corpus.js'

const require = createRequire(import.meta.url)

/** @param {{ contender: string, files: string[] }} job */
export async function measure({ contender, files }) {
  const entry = path.join(corpusFolder, 'entry.js')
  // A request that is computed at run time cannot be left external.
  const plain = files.filter((file) => !/(require|import)\(\s*`|require\.context/.test(fs.readFileSync(file, 'utf8')))
  const imports = plain.map((file, index) => `import c${index} from ${JSON.stringify(file)}\nregister(c${index})`)
  fs.writeFileSync(entry, imports.join('\n'))
  const output = fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-'))
  const start = performance.now()
  const loader = require.resolve(contender === 'vuelo' ? '../../plugin/webpack/index.cjs' : 'vue-loader')
  const compiler = rspack({
    mode: 'production',
    context: corpusFolder,
    entry,
    devtool: false,
    performance: false,
    output: { path: output },
    // Only the entry imports by an absolute path, and only the loaders by a query or a loader's own file.
    externals: [/^(?!\/|\w:|.*(\?vue|!|exportHelper))/],
    externalsType: 'commonjs',
    module: {
      rules: [
        { test: /\.vue$/, loader, options: { experimentalInlineMatchResource: true } },
        {
          test: /\.ts$/,
          loader: 'builtin:swc-loader',
          options: { jsc: { parser: { syntax: 'typescript' }, target: 'esnext' } },
        },
        { test: /\.css$/, type: 'css', parser: { url: false } },
      ],
    },
    plugins: [new (require(loader).VueLoaderPlugin)()],
  })
  const stats = await promisify(compiler.run.bind(compiler))()
  const milliseconds = performance.now() - start
  fs.rmSync(output, { recursive: true })
  const errors = stats?.toJson({ all: false, errors: true }).errors ?? []
  if (errors.length) throw new Error(`${errors.length} errors, such as: ${errors[0].message}`)
  return { milliseconds }
}
