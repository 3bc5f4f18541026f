import path from 'node:path'
import { test } from 'node:test'
import { open, openFolder } from './support/browser.js'
import { useExample } from './support/example.js'
import { build, emptyFolder, repository, serve } from './support/project.js'

const root = path.join(repository, 'examples/departures')
// The example's own config brings the plugin.
const ownConfig = () => ({ configFile: path.join(root, 'vite.config.js'), plugins: [], cacheDir: emptyFolder() })

test('the example works when built', async (t) => {
  const outDir = emptyFolder()
  await build(root, { ...ownConfig(), build: { outDir } })
  await useExample(await openFolder(t, root, outDir))
})

test('the example works on the dev server', async (t) => {
  const server = await serve(t, root, ownConfig())
  await useExample(await open(t, server.url))
})
