// Imports lead to the file that TypeScript finds, under each kind of `moduleResolution` and under Yarn's Plug'n'Play.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { crc32, deflateRawSync } from 'node:zlib'
import ts from 'typescript'
import { compile } from 'vuelo'
import { emptyFolder, write } from '../plugin/support/project.js'

const json = JSON.stringify
const propsOf = (root, specifier) =>
  compile(`<script setup lang="ts">import type { P } from ${json(specifier)}\ndefineProps<P>()</script>`, {
    filename: `${root}/src/App.vue`,
  })

/** Each file of types declares one prop, which has the file's name. */
const named = (...files) => Object.fromEntries(files.map((file) => [file, `export type P = { ${json(`<${file}>`)}: 1 }`]))
const kit = (name, manifest, ...files) => ({
  [`node_modules/${name}/package.json`]: json({ name, ...manifest }),
  ...named(...files.map((file) => `node_modules/${name}/${file}`)),
})

const FILES = {
  'package.json': json({
    name: 'app',
    imports: { '#built/*': './dist/*.js', '#declared': './dist/t.d.ts', '#kit': 'split', '#own': './src/t.ts' },
    exports: { './t': './dist/t.js' },
  }),
  ...named('src/t.ts', 'src/a.ios.ts', 'src/b.ts', 'src/b.ios.ts', 'src/c/index.ios.d.ts', 'src/near.ts', 't.ts'),
  ...named('typings/rooted/index.d.ts', 'typings/flat.d.ts', 'config/typings/rooted/index.d.ts', 'other/d.ts'),
  ...named('node_modules/.prisma/client/index.d.ts', 'node_modules/@types/at__scope/index.d.ts'),
  ...kit('bounded', { types: 'i.d.ts', typesVersions: { '<5': { '*': ['4/*'] }, '<6': { '*': ['5/*'] } } }, 'i.d.ts', '4/i.d.ts', '5/i.d.ts', '5/sub.d.ts'),
  ...kit('versioned', { exports: { 'types@>=6': './6.d.ts', 'types@<6': './5.d.ts', types: './i.d.ts' } }, '6.d.ts', '5.d.ts', 'i.d.ts'),
  ...kit('split', { types: 'old.d.ts', exports: { import: './esm.js', require: './cjs.js' } }, 'old.d.ts', 'esm.d.ts', 'cjs.d.ts'),
  ...kit('hosts', { exports: { mine: './mine.js', node: './node.js', default: './web.js' } }, 'mine.d.ts', 'node.d.ts', 'web.d.ts'),
  ...kit('mapped', { exports: { './sub': './new.js' }, typesVersions: { '*': { sub: ['old.d.ts'] } } }, 'new.d.ts', 'old.d.ts'),
  ...kit('native', {}, 'index.d.ts', 'index.ios.d.ts'),
}
const SPECIFIERS = `#built/t #declared #kit #own app/t ./a ./c ./d @/a @/b @/c @/t near rooted flat .prisma/client @at/scope
  bounded bounded/sub versioned split hosts mapped/sub native`.split(/\s+/)

const SETTINGS = [
  { paths: { '@/*': ['.\\src\\*'] }, customConditions: ['mine'] },
  { paths: { '@/*': ['./src/*'] }, moduleSuffixes: ['.ios', ''], rootDirs: ['src', 'other'] },
  { rootDir: 'src', outDir: 'dist', typeRoots: ['./typings'] },
  { outDir: 'dist', baseUrl: '.\\src' },
]
const KINDS = [
  ...['Bundler', 'node', 'node16', 'NodeNext', 'classic'].map((moduleResolution) => ({ moduleResolution })),
  ...['preserve', 'nodenext', 'commonjs'].map((module) => ({ module })),
  {},
]

test('an import leads to the file that TypeScript finds', () => {
  const root = emptyFolder()
  write(root, {
    ...FILES,
    'config/first.json': json({ compilerOptions: { moduleResolution: 'node' } }),
    'config/second.json': json({ extends: './third.json' }),
    'config/third.json': '\ufeff{ "compilerOptions": { "moduleResolution": "node16", "typeRoots": ["typings"], } } // Last.',
  })
  const configs = KINDS.flatMap((kind) => SETTINGS.map((settings) => ({ compilerOptions: { ...kind, ...settings } })))
  configs.push({ extends: ['./config/first.json', './config/second.json'] })
  const [wrong, found] = [[], new Set()]
  for (const config of configs) {
    const file = `${root}/tsconfig.json`
    fs.writeFileSync(file, json(config))
    const { options } = ts.parseJsonConfigFileContent(config, { ...ts.sys, readDirectory: () => [] }, root, undefined, file)
    for (const specifier of SPECIFIERS) {
      const { resolvedModule } = ts.resolveModuleName(specifier, `${root}/src/App.vue`, options, ts.sys)
      if (!resolvedModule) continue
      found.add(specifier)
      const expected = path.posix.relative(root, resolvedModule.resolvedFileName)
      const actual = /<(.*)>/.exec(propsOf(root, specifier).code)?.[1]
      if (actual !== expected) wrong.push(`${specifier} is ${expected}, not ${actual}, with ${json(config)}`)
    }
  }
  assert.deepEqual(wrong, [])
  assert.deepEqual(found, new Set(SPECIFIERS))
})

/** The bytes of a zip archive. */
function zip(files) {
  const numbers = (size, ...values) =>
    Buffer.concat(values.map((value) => Buffer.from(Uint32Array.of(value).buffer, 0, size)))
  const [entries, directory] = [[], []]
  for (const [name, text] of Object.entries(files)) {
    const data = deflateRawSync(text)
    const header = [numbers(2, 20, 0, 8, 0, 33), numbers(4, crc32(text), data.length, text.length), numbers(2, name.length, 0)]
    const offset = Buffer.concat(entries).length
    directory.push(numbers(4, 0x02014b50), numbers(2, 20), ...header, numbers(2, 0, 0, 0), numbers(4, 0, offset), Buffer.from(name))
    entries.push(numbers(4, 0x04034b50), ...header, Buffer.from(name), data)
  }
  const [body, listing, count] = [Buffer.concat(entries), Buffer.concat(directory), Object.keys(files).length]
  const end = [numbers(4, 0x06054b50), numbers(2, 0, 0, count, count), numbers(4, listing.length, body.length), numbers(2, 0)]
  return Buffer.concat([body, listing, ...end])
}

test("types and tsconfigs are read from Yarn's archives, by each project's own manifest", () => {
  const top = emptyFolder()
  const archive = (name, files) =>
    zip(Object.fromEntries(Object.entries(files).map(([file, text]) => [`node_modules/${name}/${file}`, text])))
  fs.mkdirSync(`${top}/cache`)
  for (const [file, bytes] of Object.entries({
    kit: archive('@ui/kit', {
      'package.json': json({ exports: { '.': { types: './lib/index.d.ts' }, './base.json': './base.json' } }),
      'lib/index.d.ts': `export * from './inner'`,
      'lib/inner.d.ts': `export type { P } from 'core'`,
      'base.json': json({ compilerOptions: { moduleResolution: 'bundler', customConditions: ['mine'] } }),
    }),
    ...Object.fromEntries(
      ['1', '2'].map((version) => [
        `core-${version}`,
        archive('core', {
          'package.json': json({ exports: { mine: './a.js', default: './a.js' } }),
          'a.d.ts': `export type P = { v${version}: boolean }`,
        }),
      ]),
    ),
  }))
    fs.writeFileSync(`${top}/cache/${file}.zip`, bytes)

  for (const [name, version, holder] of [
    ['a', '1', '../cache'],
    ['b', '2', '../cache'],
    ['c', '1', './.yarn/__virtual__/kit-virtual-1/2/cache'],
  ]) {
    const at = (packageLocation, ...packageDependencies) => ({ packageLocation, packageDependencies, linkType: 'HARD' })
    const app = at('./', ['@ui/kit', 'npm:1'], ['local', 'workspace:local'])
    const data = json({
      dependencyTreeRoots: [{ name: 'app', reference: 'workspace:.' }],
      enableTopLevelFallback: false,
      ignorePatternData: null,
      fallbackExclusionList: [],
      fallbackPool: [],
      packageRegistryData: [
        [null, [[null, app]]],
        ['app', [['workspace:.', app]]],
        ['local', [['workspace:local', at('./local/')]]],
        ['@ui/kit', [['npm:1', at(`${holder}/kit.zip/node_modules/@ui/kit/`, ['core', `npm:${version}`])]]],
        ['core', [[`npm:${version}`, at(`../cache/core-${version}.zip/node_modules/core/`)]]],
      ],
    })
    const root = `${top}/${name}`
    write(root, {
      ...(name === 'b' ? { '.pnp.cjs': '', '.pnp.data.json': data } : { '.pnp.cjs': `const RAW_RUNTIME_STATE =\n'${data}';` }),
      'package.json': '{}',
      'tsconfig.json': json({ extends: '@ui/kit/base.json' }),
      'local/package.json': json({ exports: { mine: './mine.ts', default: './other.ts' } }),
      ...named('local/mine.ts', 'local/other.ts'),
    })
    assert.match(propsOf(root, '@ui/kit').code, new RegExp(`v${version}: { type: Boolean`), name)
    assert.match(propsOf(root, 'local').code, /<local\/mine.ts>/)
    assert.equal(propsOf(root, 'core').errors[0].code, 'unresolved-type')
  }
})

test('a prop whose import is not found gets one warning, outside node_modules', () => {
  const root = emptyFolder()
  write(root, { 'types.ts': `import type { Far } from 'far'\nexport interface Base { far?: Far }`, 'barrel.ts': `export * from './lost'` })
  const warnings = (script, file = 'App.vue') => {
    const result = compile(`<script setup lang="ts">\n${script}\n</script>`, { filename: `${root}/${file}` })
    assert.deepEqual(result.errors, [])
    return result.warnings.map(({ code, line, message }) => `${code} ${line} ${message}`).join('\n')
  }
  const imports = `import type { Flag, Ref } from '@/gone'\n`
  const twice = `${imports}defineProps<{ list: Flag[], ref: Ref<1>,\n a?: Flag, b?: Flag }>()`
  assert.match(warnings(twice), /^unresolved-prop-type 4 The prop `a` .*"@\/gone".*$/)
  assert.equal(warnings(twice, 'node_modules/kit/App.vue'), '')
  assert.equal(warnings(`${imports}defineProps<{ /* @vue-ignore */ a: Flag, b: HTMLElement }>()`), '')
  assert.match(warnings(`${imports}defineModel<Flag>()`), /^unresolved-prop-type 3 This model/)
  assert.match(warnings(`${imports}defineProps<Record<'a', Flag>>()`), /^unresolved-prop-type 3 The prop `a`/)
  assert.match(warnings(`import type { Base } from './types'\ndefineProps<Base>()`), /3 The prop `far` .*types\.ts/)
  assert.match(warnings(`import type { A } from './barrel'\ndefineProps<{ a: A }>()`), /"\.\/lost"/)
})
