// Source text to JavaScript and scoped CSS, each file once, without a bundler.
import fs from 'node:fs'

/** @typedef {(source: string, filename: string) => unknown} Compile Throws where the file is refused. */

const id = '0badcafe'

/** @param {{ errors: unknown[] }} result */
function check({ errors }) {
  if (errors.length) throw errors[0]
}

/** @type {Record<string, (dev: boolean, given?: import('vue/compiler-sfc').CompilerOptions) => Promise<Compile>>} */
export const COMPILERS = {
  async vuelo(dev) {
    const { createCompiler } = await import('../../index.js')
    const compiler = createCompiler({ isProduction: !dev, sourceMap: dev })
    return (source, filename) => check(compiler.compile(source, { filename }))
  },
  async vize(dev) {
    const { createRequire } = await import('node:module')
    const { compileSfc } = createRequire(import.meta.url)('@vizejs/native')
    const options = { scopeId: `data-v-${id}`, isProd: !dev, inlineTemplate: !dev, sourceMap: dev }
    return (source, filename) => check(compileSfc(source, { filename, ...options }))
  },
  // The calls that the official plugin makes, and then the TypeScript removal that Vite does for it.
  async official(dev, given) {
    const sfc = await import('vue/compiler-sfc')
    const { transformSync } = await import('rolldown/utils')
    return (source, filename) => {
      const parsed = sfc.parse(source, { filename, sourceMap: dev })
      check(parsed)
      const { descriptor } = parsed
      const { template, styles, slotted, scriptSetup } = descriptor
      const block = scriptSetup ?? descriptor.script
      const shared = { id, filename, isProd: !dev }
      const forTemplate = { ...shared, compilerOptions: given, slotted, scoped: styles.some(({ scoped }) => scoped) }
      const inlineTemplate = !!scriptSetup && !dev
      const forScript = {
        ...shared,
        inlineTemplate,
        sourceMap: dev,
        genDefaultAs: '_sfc_main',
        templateOptions: forTemplate,
      }
      const script = block ? sfc.compileScript(descriptor, forScript) : undefined
      const parts = [script?.content]
      if (template && !inlineTemplate) {
        /** @type {import('vue/compiler-sfc').CompilerOptions} */
        const compilerOptions = { ...given, sourceMap: dev, bindingMetadata: script?.bindings }
        if (block?.lang?.startsWith('ts')) compilerOptions.expressionPlugins = ['typescript']
        const render = sfc.compileTemplate({
          ...forTemplate,
          compilerOptions,
          source: template.content,
          ast: template.ast,
          inMap: template.map,
        })
        check(render)
        parts.push(render.code)
      }
      for (const { lang, content, scoped } of styles)
        if (!lang) sfc.compileStyle({ ...shared, source: content, scoped })
      if (block?.lang === 'ts') transformSync('main.ts', parts.join('\n'), { sourcemap: dev, tsconfig: false })
    }
  },
}

/** @param {{ contender: string, files: string[], dev?: boolean }} job */
export async function measure({ contender, files, dev = false }) {
  const sources = files.map((file) => fs.readFileSync(file, 'utf8'))
  const beforeImport = performance.now()
  const compile = await COMPILERS[contender](dev)
  const importMilliseconds = performance.now() - beforeImport
  /** @type {string[]} */
  const refused = []
  const start = performance.now()
  files.forEach((file, index) => {
    try {
      compile(sources[index], file)
    } catch {
      refused.push(file)
    }
  })
  return { milliseconds: performance.now() - start, importMilliseconds, refused }
}
