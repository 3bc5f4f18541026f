// Small applications that give a wrong page under the official plugin. Each is one text file, in which a line
// `-- path --` starts each of its files. Its main.js exports `result`, which must equal its expected.json.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { open, openBuilt } from '../../plugin/support/browser.js'
import { eventually, project, serve, vue } from '../../plugin/support/project.js'
import { modulesWith } from '../../vapor/support.js'

const PAGE = `<!doctype html><div id="app"></div>
<script type="module">import('./main.js').then(async (main) => (window.outcome = [await main.result]))</script>`

function filesOf(archive) {
  const [, ...parts] = fs.readFileSync(archive, 'utf8').split(/^-- (.+) --\n/m)
  return Object.fromEntries(parts.flatMap((part, index) => (index % 2 ? [] : [[part, parts[index + 1]]])))
}

for (const [folder, modules] of [['apps'], ['vapor-apps', await modulesWith()]]) {
  for (const name of fs.readdirSync(`${import.meta.dirname}/${folder}`)) {
    for (const mode of ['dev', 'build']) {
      test(`${folder}/${name}, ${mode}`, async (t) => {
        const files = filesOf(`${import.meta.dirname}/${folder}/${name}`)
        const root = project({ 'index.html': PAGE, ...files }, modules)
        const { vite = {} } = files['options.mjs'] ? await import(pathToFileURL(`${root}/options.mjs`)) : {}
        const config = { ...vite, plugins: [vue(), ...(vite.plugins ?? [])] }
        const page = await (mode === 'dev' ? open(t, (await serve(t, root, config)).url) : openBuilt(t, root, config))
        await eventually(async () => assert.ok(await page.evaluate('window.outcome'), page.problems.join('\n')))
        assert.deepEqual(await page.evaluate('window.outcome[0]'), JSON.parse(files['expected.json']))
      })
    }
  }
}
