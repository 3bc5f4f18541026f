// No input ends the process, and none holds it for long. A crash would take the test runner too, so children compile.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { test } from 'node:test'
import { cases } from './extremes.js'

// Processor time, which other work on the machine does not stretch. These catch a wrong order of growth, not a slow day.
const SECONDS_TO_REFUSE = 1
const SECONDS_TO_COMPILE = 5
const MEGABYTES = 1500

for (const [how, where] of Object.entries({
  sync: 'on the main thread',
  async: 'in compileAsync',
  worker: 'in a worker thread',
})) {
  test(`extreme inputs are refused or compiled ${where}`, () => {
    const child = spawnSync(process.execPath, [`${import.meta.dirname}/run-extremes.js`, how], {
      encoding: 'utf8',
      timeout: 120_000,
    })
    const results = child.stdout.split('\n').slice(0, -1).map(JSON.parse)
    assert.equal(child.signal ?? child.status, 0, `ended after "${results.at(-1)?.name}"\n${child.stderr}`)
    assert.deepEqual([...new Set(results.map(({ name }) => name))], Object.keys(cases))
    const wrong = results.filter(({ name, code, seconds, megabytes }) => {
      const limit = typeof cases[name].code === 'string' ? SECONDS_TO_REFUSE : SECONDS_TO_COMPILE
      return code !== cases[name].code || seconds > limit || megabytes > MEGABYTES
    })
    assert.deepEqual(wrong, [])
  })
}

test('the stages survive the deepest templates on a small stack', () => {
  const inWorker = `const { workerData } = require('node:worker_threads')
    import(workerData.url).then(({ compileTemplate, inspect, parse, tokenize }) => {
      for (const depth of [990, 100000]) {
        const html = '<p v-if="a" v-for="a in a">'.repeat(depth) + '</p>'.repeat(depth)
        const source = '<template>' + html + '</template>'
        const results = [parse(source), inspect(source), compileTemplate(html)]
        console.log(tokenize(html).length > 0, results.map(({ errors }) => errors[0]?.code ?? 'ok').join())
      }
    })`
  const options = {
    eval: true,
    workerData: { url: import.meta.resolve('../../../lib/stages.js') },
    resourceLimits: { stackSizeMb: 0.5 },
  }
  const start = `new (require('node:worker_threads').Worker)(${JSON.stringify(inWorker)}, ${JSON.stringify(options)})`
  const child = spawnSync(process.execPath, ['--eval', start], { encoding: 'utf8', timeout: 60_000 })
  assert.equal(
    child.stdout,
    'true ok,ok,ok\ntrue nesting-too-deep,nesting-too-deep,nesting-too-deep\n',
    `${child.signal} ${child.stderr}`,
  )
})

test('compiles with 2 GB of address space', { skip: process.platform !== 'linux' }, () => {
  const program = `const { compile, compileAsync } = await import(${JSON.stringify(import.meta.resolve('vuelo'))})
    const source = (n) => '<template>' + '<p>{{ a }}</p>'.repeat(n * 100) + '</template>'
    const results = await Promise.all(Array.from({ length: 40 }, (_, n) => compileAsync(source(n), { filename: 'A.vue' })))
    results.push(compile(source(100), { filename: 'A.vue' }))
    console.log(JSON.stringify(results.flatMap(({ errors }) => errors.map(({ code }) => code))))`
  const command = 'ulimit -v 2000000 && exec "$0" --input-type=module --eval "$1"'
  const child = spawnSync('sh', ['-c', command, process.execPath, program], { encoding: 'utf8', timeout: 60_000 })
  assert.deepEqual([child.stdout, child.stderr], ['[]\n', ''])
})

/** Four compiles of 3 MB at once. It prints their errors, and the megabytes that stay resident after them. */
const LARGE_COMPILES = `const { compileAsync, setCacheLimit } = await import(${JSON.stringify(import.meta.resolve('vuelo'))})
  setCacheLimit(0)
  const source = (n) => '<script setup lang="ts">const p = 1</script><template>' + \`<p :id="a\${n}">text {{ p }}</p>\`.repeat(100000) + '</template>'
  const before = process.memoryUsage.rss()
  const errors = await Promise.all([1, 2, 3, 4].map((n) => compileAsync(source(n), { sourceMap: true }).then((it) => it.errors)))
  for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(resolve, 400)).then(gc)
  console.log(JSON.stringify({ errors: errors.flat(), kept: (process.memoryUsage.rss() - before) / 1e6 }))`

for (const cap of ['3500000', '5500000', '7000000', 'unlimited']) {
  test(
    `large compiles fit \`ulimit -d ${cap}\`, and give their memory back`,
    { skip: process.platform !== 'linux' },
    () => {
      const command = `ulimit -d ${cap} && exec "$0" --expose-gc --input-type=module --eval "$1"`
      const child = spawnSync('sh', ['-c', command, process.execPath, LARGE_COMPILES], {
        encoding: 'utf8',
        timeout: 120_000,
      })
      assert.equal(child.signal ?? child.status, 0, child.stderr)
      const { errors, kept } = JSON.parse(child.stdout)
      assert.deepEqual(errors, [])
      assert.ok(kept < 60, `${kept} MB stay resident`)
    },
  )
}

test(
  'a large compile reuses the pages of the one before, which go back when no other follows',
  { skip: process.platform !== 'linux' },
  () => {
    const program = `const { createCompiler } = await import(${JSON.stringify(import.meta.resolve('vuelo'))})
    const rows = Array.from({ length: 30000 }, (_, n) => \`<p :class="c\${n}" @click="go(\${n})">{{ v\${n} }}</p>\`)
    const [compiler, source] = [createCompiler(), '<template>' + rows.join('') + '</template>']
    const faults = Array.from({ length: 4 }, () => {
      const before = process.resourceUsage().minorPageFault
      compiler.compile(source)
      return process.resourceUsage().minorPageFault - before
    })
    gc()
    const held = process.memoryUsage.rss()
    await new Promise((resolve) => setTimeout(resolve, 1200))
    console.log(JSON.stringify({ faults, released: (held - process.memoryUsage.rss()) / 1e6 }))`
    const child = spawnSync(process.execPath, ['--expose-gc', '--input-type=module', '--eval', program], {
      encoding: 'utf8',
    })
    const { faults, released } = JSON.parse(child.stdout)
    assert.ok(Math.min(...faults) < faults[0] / 4, `page faults: ${faults}`)
    assert.ok(released > 50, `${released} MB went back`)
  },
)
