// The addon's threads start on demand, and nothing that happens to their caller ends or holds the process.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { test } from 'node:test'
import { emptyFolder, write } from '../plugin/support/project.js'

const onLinux = { skip: process.platform !== 'linux' }

const PRELUDE = `import fs from 'node:fs'
  import { compile, compileAsync } from ${JSON.stringify(import.meta.resolve('vuelo'))}
  const source = (n) => '<template>' + '<p>{{ a }}</p>'.repeat(20) + n + '</template>'
  const many = (length) => Promise.all(Array.from({ length }, (_, n) => compileAsync(source(n))))
  const threads = () =>
    fs.readdirSync('/proc/self/task').filter((id) => fs.readFileSync('/proc/self/task/' + id + '/comm', 'utf8') === 'vuelo\\n').length
`

/** What the program prints. It has to end by itself, and cleanly. */
function run(program, { env, before = 'true' } = {}) {
  const command = `${before} && exec "$0" --input-type=module --eval "$1"`
  const options = { encoding: 'utf8', timeout: 60_000, env: { ...process.env, ...env } }
  const child = spawnSync('sh', ['-c', command, process.execPath, PRELUDE + program], options)
  assert.deepEqual([child.signal ?? child.status, child.stderr], [0, ''])
  return child.stdout.trim()
}

test('a thread starts only when the others are busy, and there are no more than cores', onLinux, () => {
  const counts = run(`compile(source(0))
    const counts = [threads()]
    for (let n = 0; n < 20; n++) await compileAsync(source(n))
    counts.push(threads())
    await many(600)
    console.log(...counts, threads())`)
  const [afterSync, afterSerial, afterMany] = counts.split(' ').map(Number)
  assert.deepEqual([afterSync, afterSerial], [0, 1])
  assert.ok(afterMany >= 1 && afterMany <= Math.min(availableParallelism(), 8), counts)
})

test('under a limit on memory there are at most two threads', onLinux, () => {
  assert.match(run('await many(600); console.log(threads())', { before: 'ulimit -d 3500000' }), /^[12]$/)
})

test("compiles go on while libuv's threads are all busy", onLinux, () => {
  const pipe = `${emptyFolder()}/pipe`
  execFileSync('mkfifo', [pipe])
  const program = `const read = fs.promises.readFile(${JSON.stringify(pipe)}, 'utf8')
    fs.writeFileSync(${JSON.stringify(pipe)}, String((await many(40)).length))
    console.log(await read)`
  assert.equal(run(program, { env: { UV_THREADPOOL_SIZE: '1' } }), '40')
})

test('where no thread can start, the calling thread compiles', onLinux, () => {
  const program = `const results = await many(100)
    console.log(threads(), results.every(({ code }, n) => code === compile(source(n), { cache: false }).code))`
  // The system refuses a thread with this stack as it does one past `ulimit -u`, which does not bind root.
  assert.equal(run(program, { env: { RUST_MIN_STACK: String(2 ** 50) } }), '0 true')
})

test('pending compiles keep the process alive, and do not stand in the way of an exit', onLinux, () => {
  assert.equal(run('many(100).then(({ length }) => console.log(length))'), '100')
  assert.equal(run('many(5000).then(() => console.log("done")); process.exit()'), '')
})

test('a worker may end while its compiles run', onLinux, () => {
  const root = emptyFolder()
  write(root, {
    'worker.mjs': `${PRELUDE}
      import { parentPort, workerData } from 'node:worker_threads'
      many(300)
      if (workerData === 'exit') process.exit()
      if (workerData === 'throw') throw new Error('expected')
      parentPort.postMessage('started')`,
  })
  const program = `const { Worker } = await import('node:worker_threads')
    for (const workerData of ['exit', 'throw', 'terminate']) {
      const worker = new Worker(${JSON.stringify(`${root}/worker.mjs`)}, { workerData, execArgv: [] })
      await new Promise((resolve) => worker.on('message', () => worker.terminate()).on('error', () => {}).on('exit', resolve))
    }
    console.log((await many(100)).length)`
  assert.equal(run(program), '100')
})

test('`vuelo check` compiles on them', onLinux, () => {
  const root = emptyFolder()
  write(root, { 'A.vue': '<template><p /></template>' })
  const program = `const { run } = await import(${JSON.stringify(import.meta.resolve('../../cli/check.js'))})
    process.chdir(${JSON.stringify(root)})
    await run(['.'], {})
    console.log(threads())`
  assert.match(run(program), /Checked 1 file.*\n1$/)
})
