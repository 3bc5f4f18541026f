// Runs Vitest over a folder of components, and gives its coverage of each.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { write } from './project.js'

// Some components import what is not installed, or cannot render without props. They count as far as they get.
const MOUNT_ALL = `import { test } from 'vitest'
import { createApp } from 'vue'
for (const [name, load] of Object.entries(import.meta.glob('./src/**/*.vue'))) {
  test(name, () => load().then(({ default: component }) => {
    const app = createApp(component)
    app.config.errorHandler = app.config.warnHandler = () => {}
    app.mount(document.createElement('div'))
  }).catch(() => {}), 60_000)
}`

const config = (plugin, provider) => `import vue from '${import.meta.resolve(plugin)}'
const missing = {
  name: 'missing',
  resolveId: { order: 'post', handler: (id) => '\\0missing' },
  load: (id) => (id === '\\0missing' ? 'export default {}' : null),
  transform: (code, id) => (/type=(?!script|template|style)/.test(id) ? 'export default {}' : null),
}
const coverage = { enabled: true, provider: '${provider}', include: ['src/**/*.vue'], reporter: ['json', 'json-summary'] }
export default {
  cacheDir: '.cache',
  plugins: [vue(), missing],
  test: { environment: 'happy-dom', dangerouslyIgnoreUnhandledErrors: true, silent: true, coverage },
}`

/** For each component in `src`, what is covered and what there is, as in `{ lines: '2/3', … }`. */
export function coverageOf(root, plugin, provider) {
  write(root, { 'vitest.config.js': config(plugin, provider), 'mount.test.js': MOUNT_ALL })
  const run = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'], { cwd: root, encoding: 'utf8' })
  assert.equal(run.status, 0, run.stdout + run.stderr)
  const { total: _, ...files } = JSON.parse(fs.readFileSync(`${root}/coverage/coverage-summary.json`))
  const figures = (file) =>
    ['statements', 'branches', 'functions', 'lines'].map((kind) => [kind, `${file[kind].covered}/${file[kind].total}`])
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [path.relative(`${root}/src`, name), Object.fromEntries(figures(file))]),
  )
}
