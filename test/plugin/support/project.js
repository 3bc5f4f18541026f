// Throw-away projects on disk, and the ways to build and serve them.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { addon } from '../../../lib/addon.js'

export const repository = path.join(import.meta.dirname, '../../..')

// TEST_PLUGIN=@vitejs/plugin-vue runs a test against the official plugin, to see what it does there.
const tested = await import(process.env.TEST_PLUGIN ?? 'vuelo')
export const { default: vue, cacheStats } = tested

// TEST_VITE=vite5 runs it on another Vite.
const testedVite = await import(process.env.TEST_VITE ?? 'vite')

const roots = []
process.on('exit', () => roots.forEach((root) => fs.rmSync(root, { recursive: true, force: true })))

export function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
    fs.writeFileSync(path.join(root, name), text)
  }
}

export function emptyFolder() {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-'))).replaceAll('\\', '/')
  roots.push(root)
  return root
}

export const PAGE =
  '<!doctype html><meta charset="utf-8"><div id="app"></div><script type="module" src="./main.js"></script>'
export const MAIN = `import { createApp } from 'vue'\nimport App from './App.vue'\ncreateApp(App).mount('#app')`
const SERVER = `import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import App from './App.vue'
export const render = (context) => renderToString(createSSRApp(App), context)`

/** An app around `App.vue`, which sees the packages in `modules`. */
export function project(files, modules = path.join(repository, 'node_modules')) {
  const root = emptyFolder()
  write(root, {
    'package.json': '{"type":"module"}',
    'index.html': PAGE,
    'main.js': MAIN,
    'server.js': SERVER,
    ...files,
  })
  fs.symlinkSync(modules, path.join(root, 'node_modules'), 'junction')
  return root
}

/** The file of each component that the native compiler has opened in this process. */
export const opened = []
const { open, compileBatch } = addon.Compiler.prototype
Object.assign(addon.Compiler.prototype, {
  open(source, filename, options) {
    opened.push(filename)
    return open.call(this, source, filename, options)
  },
  compileBatch(inputs) {
    opened.push(...inputs.map(([, filename]) => filename))
    return compileBatch.call(this, inputs)
  },
})

/** Each line in which the plugin has said that it gives a template to Vue's compiler. */
const handOvers = []

function noteHandOver(message) {
  if (String(message).includes('vue/compiler-sfc compiles')) handOvers.push(message)
}

/** Lets `natively` see what the plugin says, at any log level. `build` and `serve` add it themselves. */
export const handOverWatcher = {
  name: 'hand-over-watcher',
  onLog: (_level, { message }) => noteHandOver(message),
  configResolved({ logger }) {
    const warn = logger.warn.bind(logger)
    logger.warn = (message, options) => {
      noteHandOver(message)
      warn(message, options)
    }
  },
}

/** Fails unless the native compiler runs during `work`, and no template goes to Vue's. */
export async function natively(work, { mayHandOver = false } = {}) {
  if (process.env.TEST_PLUGIN) return work()
  const [compilesBefore, handOversBefore] = [opened.length, handOvers.length]
  const result = await work()
  assert.ok(opened.length > compilesBefore, 'the native compiler did not run')
  const handedOver = handOvers.slice(handOversBefore)
  assert.ok(mayHandOver || !handedOver.length, `a template went to Vue's compiler:\n${handedOver.join('\n')}`)
  return result
}

/** Keeps the messages that Vite would print. */
export function recordingLogger() {
  const messages = []
  const record = (message) => void messages.push(message)
  return { ...testedVite.createLogger('silent'), info: record, warn: record, warnOnce: record, error: record, messages }
}

function withDefaults(root, { plugins = [vue()], ...config }) {
  const defaults = { root, configFile: false, logLevel: 'silent', cacheDir: `${root}/.cache` }
  return { ...defaults, ...config, plugins: [...plugins, handOverWatcher] }
}

/**
 * A production build into `dist`. Gives the output, and all of its JavaScript and CSS. It fails if a template goes to
 * Vue's compiler, unless the config has `mayHandOver`.
 */
export async function build(root, { mayHandOver, ...config } = {}, vite = testedVite) {
  process.env.NODE_ENV = 'production'
  const result = await natively(
    () => vite.build({ ...withDefaults(root, config), build: { minify: false, ...config.build } }),
    { mayHandOver },
  )
  return summary([result].flat().flatMap(({ output }) => output))
}

export function summary(output) {
  const text = (extension) =>
    output
      .filter(({ fileName }) => fileName.endsWith(extension))
      .map((file) => file.code ?? file.source)
      .join('\n')
  return { output, js: text('js'), css: text('.css') }
}

let builds = 0

/** Builds `server.js` and gives the HTML that it renders. */
export async function renderBuilt(root, config = {}, vite = testedVite) {
  const outDir = `dist-server-${builds++}`
  await build(root, { ...config, build: { ssr: 'server.js', outDir, ...config.build } }, vite)
  return (await import(pathToFileURL(`${root}/${outDir}/server.js`))).render()
}

/** A dev server on loopback, closed when the test `t` ends. */
export async function serve(t, root, config = {}, vite = testedVite) {
  process.env.NODE_ENV = 'development'
  const server = await vite.createServer({
    optimizeDeps: { noDiscovery: true, include: ['vue'] },
    ...withDefaults(root, config),
    server: { host: '127.0.0.1', port: 0, ...config.server },
  })
  t.after(() => server.close())
  await server.listen()
  return Object.assign(server, { url: `http://127.0.0.1:${server.httpServer.address().port}${server.config.base}` })
}

/** Retries `check` until it stops throwing. */
export async function eventually(check, patience = 20_000) {
  for (const deadline = Date.now() + patience; ; await new Promise((resolve) => setTimeout(resolve, 25))) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > deadline) throw error
    }
  }
}
