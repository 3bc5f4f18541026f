// The README and the docs say true things: samples run, links lead somewhere, commands and versions exist.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { globSync } from 'tinyglobby'
import { compile } from 'vuelo'
import { project, repository } from './plugin/support/project.js'
import { pages, read, samples } from './plugin/support/samples.js'

const manifest = JSON.parse(read('package.json'))

const APP =
  '<script setup lang="ts">const word: string = "from the sample"</script><template><p>{{ word }}</p></template>'

function runSample(code) {
  const root = project({
    'App.vue': APP,
    'sample.js': code.replace("'vuelo'", JSON.stringify(import.meta.resolve('vuelo'))),
  })
  const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8', stdio: 'pipe' })
  if (!code.includes('export default')) {
    const promised = [...code.matchAll(/\/\/ => (.*)/g)].map(([, text]) => text)
    return assert.deepEqual(node('sample.js').split('\n').slice(0, -1), promised)
  }
  if (code.includes('input:')) node('node_modules/rollup/dist/bin/rollup', '--config', 'sample.js')
  else
    node(
      'node_modules/vite/bin/vite.js',
      'build',
      '--config',
      'sample.js',
      '--configLoader',
      'native',
      '--assetsDir',
      '.',
    )
  const bundle = fs.readdirSync(`${root}/dist`).find((file) => file.endsWith('.js'))
  assert.match(fs.readFileSync(`${root}/dist/${bundle}`, 'utf8'), /from the sample/)
}

const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

function runCommands(code) {
  const root = project({
    'src/App.vue': APP,
    'main.js': "import './src/App.vue'",
    'vite.config.js': `import vue from ${JSON.stringify(import.meta.resolve('vuelo'))}\nexport default { plugins: [vue()] }`,
  })
  for (const [, command] of code.matchAll(/^npx vuelo (.*)/gm)) {
    execFileSync(process.execPath, [`${repository}/cli/vuelo.js`, ...command.split(' ')], { cwd: root, stdio: 'pipe' })
  }
}

const tests = globSync('test/**/*.js', { cwd: repository, ignore: '**/node_modules' })
  .map((file) => read(file))
  .join()

for (const { place, lang, name, code } of samples) {
  const runs = (check) => test(`the sample at ${place} runs`, check)
  // A framework's or a bundler's config runs in that tool's own test.
  if (name) runs(() => assert.ok(tests.includes(`sample('${name}')`), `no test takes ${name}`))
  else if (/[jt]s$/.test(lang)) runs(() => runSample(code))
  else if (lang === 'vue') runs(() => assert.deepEqual(compile(code, { vue: '3.6' }).errors, []))
  else if (lang === 'sh' && code.includes('npx vuelo')) runs(() => runCommands(code))
}

test('the docs name the tarball that `npm pack` makes', () => {
  const names = new Set(pages.flatMap((page) => read(page).match(/vuelo-\d[\w.-]*\.tgz/g) ?? []))
  assert.deepEqual([...names], [`vuelo-${manifest.version}.tgz`])
})

for (const page of pages) {
  const text = read(page)
  test(`the links and npm scripts in ${page} exist`, () => {
    for (const [, target, anchor] of text
      .replace(/^```[^]*?^```|`.*?`/gm, '')
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const file = target ? path.join(path.dirname(page), target) : page
      assert.ok(fs.existsSync(path.join(repository, file)), `no ${file}`)
      if (anchor) assert.ok(anchorsOf(read(file)).includes(anchor), `no #${anchor} in ${file}`)
    }
    for (const [, script] of text.matchAll(/npm run ([\w:]+)/g))
      assert.ok(script in manifest.scripts, `no script ${script}`)
  })
}

test('the docs list the versions that the tests install', () => {
  const folders = ['.', 'test/slow/frameworks', 'test/slow/majors', 'test/slow/libraries']
  const installed = folders.map((folder) => JSON.parse(read(`${folder}/package.json`)))
  const rows = [...read('docs/internals/tested.md').matchAll(/^\| `([^`]+)` \| (\d[^|]*) \|/gm)]
  assert.ok(rows.length > 10)
  for (const [, name, versions] of rows) {
    const wanted = installed.flatMap((it) => it.devDependencies?.[name] ?? it.dependencies?.[name] ?? [])
    const isListed = (version) => versions.split(/[,; ]+/).includes(version)
    assert.ok(wanted.length ? wanted.every(isListed) : tests.includes(`${name}@${versions}`), name)
  }
})
