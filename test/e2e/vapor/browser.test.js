// The example application in Chromium, as Vapor and mixed with ordinary components.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { open, openFolder, showsText } from '../../plugin/support/browser.js'
import { useExample } from '../../plugin/support/example.js'
import { build, renderBuilt, serve, vue } from '../../plugin/support/project.js'
import { edit, example, KINDS } from '../../vapor/example.js'
import { modulesWith } from '../../vapor/support.js'

const modules = await modulesWith()

for (const [name, kind] of Object.entries(KINDS)) {
  const config = () => ({ plugins: [vue({ features: { ...kind.features, prodHydrationMismatchDetails: true } })] })

  test(`the example ${name} hydrates the server's HTML, and works`, async (t) => {
    const root = example(kind, kind.start[1], modules)
    const html = await renderBuilt(root, config())
    assert.match((await build(root, config())).js, /template\("<(main|section)/)
    edit(root, 'dist/index.html', '<div id="app">', (tag) => tag + html)
    const page = await openFolder(t, root)
    await page.waitForFunction(() => document.title === 'mounted')
    await useExample(page)
    assert.ok(await page.evaluate(() => window.fromServer === document.querySelector('h1')))
  })

  test(`the example ${name} works on the dev server, and is hot-reloaded`, async (t) => {
    const root = example(kind, kind.start[0], modules)
    const page = await open(t, (await serve(t, root, config())).url)
    await useExample(page)
    await page.evaluate(() => (window.isSamePage = true))

    edit(root, 'App.vue', 'Nothing flies', 'No plane flies')
    await showsText(page, '.empty', 'No plane flies to “Atlantis” today.')
    edit(root, 'components/PanelCard.vue', '<header>', '<header><i>new</i>')
    await showsText(page, 'section i', ['new', 'new'])
    await showsText(page, 'h1', '¡Hola <b>mundo</b>!')
    edit(root, 'App.vue', 'Hello, Vuelo!', 'Hello again')
    await showsText(page, 'h1', 'Hello again')
    assert.ok(await page.evaluate(() => window.isSamePage))
    assert.deepEqual(page.problems, [])
  })
}
