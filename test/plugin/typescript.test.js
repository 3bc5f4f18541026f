// TypeScript settings as each version of Vite applies them, with the official plugin on that Vite as the oracle.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { describe, test } from 'node:test'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { project, vue } from './support/project.js'

/** The official plugin imports `vite` by name, so each version needs a copy that imports that one. */
async function officialOn(vite) {
  const code = fs.readFileSync(fileURLToPath(import.meta.resolve('@vitejs/plugin-vue')), 'utf8')
  const root = project({ 'official.js': code.replaceAll('"vite"', `"${vite}"`) })
  return (await import(pathToFileURL(`${root}/official.js`))).default
}

const tsconfig = (compilerOptions, include = ['**/*.ts', '**/*.vue']) => JSON.stringify({ compilerOptions, include })
const FIELDS = `class Base { constructor() { Object.assign(this, { age: 3 }) } }
  class User extends Base { age!: number }
  seen.push(new User().age ?? 'lost')`
const DECORATED = `const mark = (...all: any[]) => void seen.push(typeof all[1])
  class A { @mark method() {} }`
const IMPORTS = `import { unused } from './first'\nimport { type Shape } from './second'`
const LOGGING = {
  'first.ts': `globalThis.seen.push('first'); export const unused = 1`,
  'second.ts': `globalThis.seen.push('second'); export interface Shape {}`,
}

const CASES = {
  'class fields without a tsconfig': { script: FIELDS },
  'a tsconfig that includes a folder': {
    script: DECORATED,
    files: { 'tsconfig.json': tsconfig({ experimentalDecorators: true }, ['.']) },
    only: 'vite7',
  },
  'a tsconfig that only references others': {
    script: `${IMPORTS}\n${FIELDS}`,
    files: {
      ...LOGGING,
      'tsconfig.json': '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
      'tsconfig.app.json': tsconfig({ verbatimModuleSyntax: true, target: 'esnext' }, ['**/*', '**/*.vue']),
    },
  },
  'decorator metadata': {
    script: `import { Shape } from './second'\nconst mark = () => {}\nclass A { @mark shape!: Shape }`,
    files: { ...LOGGING, 'tsconfig.json': tsconfig({ experimentalDecorators: true, emitDecoratorMetadata: true }) },
  },
  preserveValueImports: {
    script: IMPORTS,
    files: { ...LOGGING, 'tsconfig.json': tsconfig({ preserveValueImports: true }) },
  },
  importsNotUsedAsValues: {
    script: IMPORTS,
    files: { ...LOGGING, 'tsconfig.json': tsconfig({ importsNotUsedAsValues: 'preserve' }) },
  },
  'standard decorators': { script: DECORATED, config: { esbuild: { target: 'es2022' } }, only: 'vite7' },
  "tsconfigRaw's target": {
    script: FIELDS,
    config: { esbuild: { tsconfigRaw: { compilerOptions: { target: 'es2022' } } } },
    only: 'vite7',
  },
  'tsconfigRaw as text with comments': {
    script: DECORATED,
    config: { esbuild: { tsconfigRaw: '{ /* legacy */ "compilerOptions": { "experimentalDecorators": true } }' } },
    only: 'vite7',
  },
  'the tsconfig option': {
    script: DECORATED,
    files: { 'app.json': tsconfig({ experimentalDecorators: true }) },
    config: { tsconfig: 'app.json' },
    only: 'vite',
  },
  define: { script: 'declare const FLAG: string\nseen.push(FLAG)', config: { esbuild: { define: { FLAG: '"on"' } } } },
  drop: {
    script: 'console.assert(seen.push("kept"))\nseen.push("end")',
    config: { esbuild: { drop: ['console'] } },
    only: 'vite7',
  },
  'a declared constant enum': {
    script: 'declare const enum E { A = 4 }\nseen.push(E.A)',
    files: { 'tsconfig.json': tsconfig({}) },
    only: 'vite',
  },
}

let runs = 0

/** What the component's script saw when it ran. For a build, what it leaves external comes first. */
async function run(vite, plugin, mode, root, config) {
  const shared = {
    root,
    configFile: false,
    logLevel: 'silent',
    cacheDir: `${root}/.cache`,
    plugins: [plugin()],
    ...config,
  }
  const seen = (globalThis.seen = [])
  process.env.NODE_ENV = mode === 'dev' ? 'development' : 'production'
  try {
    if (mode === 'dev') {
      const options = { middlewareMode: true, ws: false, watch: null }
      const server = await vite.createServer({ ...shared, server: options, optimizeDeps: { noDiscovery: true } })
      await server.ssrLoadModule('/App.vue').finally(() => server.close())
    } else {
      const outDir = `${root}/dist-${runs++}`
      const { output } = await vite.build({ ...shared, build: { ssr: 'App.vue', outDir } })
      seen.push(...output[0].imports)
      await import(pathToFileURL(`${outDir}/${output[0].fileName}`))
    }
    return seen
  } catch {
    return 'fails'
  }
}

for (const name of ['vite7', 'vite']) {
  describe(`TypeScript on ${name === 'vite' ? 'Vite 8' : 'Vite 7'}`, async () => {
    const [vite, official] = [await import(name), await officialOn(name)]
    for (const [title, { script, files, config, only = name }] of Object.entries(CASES)) {
      if (only !== name) continue
      test(title, async () => {
        const root = project({ 'App.vue': `<script lang="ts">\n${script}\nexport default {}\n</script>`, ...files })
        const expected = {
          dev: await run(vite, official, 'dev', root, config),
          build: await run(vite, official, 'build', root, config),
        }
        const actual = {
          dev: await run(vite, vue, 'dev', root, config),
          build: await run(vite, vue, 'build', root, config),
        }
        assert.deepEqual(actual, expected)
        assert.notEqual(expected.dev, 'fails')
      })
    }
  })
}

test("an error of Vite's transformer is at the file's line", async (t) => {
  const source = `<template><p /></template>\n<script lang="ts">\nclass A {\n  method(@mark a) {}\n}\nexport default {}\n</script>`
  const server = await (
    await import('vite7')
  ).createServer({
    root: project({ 'App.vue': source }),
    configFile: false,
    logLevel: 'silent',
    plugins: [vue()],
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  })
  t.after(() => server.close())
  await assert.rejects(
    server.transformRequest('/App.vue'),
    (error) => /decorators/.test(error.message) && error.loc.line === 4,
  )
})
