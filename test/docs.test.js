// The README and the docs say true things: samples run, links lead somewhere, commands and versions exist.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { project, repository } from './plugin/support/project.js'

const read = (file) => fs.readFileSync(path.join(repository, file), 'utf8')
const pages = [
  'README.md',
  ...fs.readdirSync(`${repository}/docs`).flatMap((file) => (file.endsWith('.md') ? `docs/${file}` : [])),
]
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

for (const page of pages) {
  const text = read(page)
  for (const { 1: code, index } of text.matchAll(/^```js\n([^]*?)^```/gm)) {
    const line = text.slice(0, index).split('\n').length
    if (code.includes("from 'vuelo'")) test(`the sample at ${page}:${line} runs`, () => runSample(code))
  }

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

test('the migration page lists the versions that the tests install', () => {
  const installed = {
    'create-vue': /create-vue@(\S+)/.exec(read('test/slow/create-vue.test.js'))[1],
    ...JSON.parse(read('test/slow/frameworks/package.json')).dependencies,
    ...manifest.devDependencies,
  }
  const rows = [...read('docs/migration.md').matchAll(/^\| `([^`]+)` \| (\d[^|]*) \|/gm)]
  assert.ok(rows.length > 10)
  for (const [, name, versions] of rows) assert.ok(versions.split(', ').includes(installed[name]), name)
})
