// What Vue's Vapor compiler gets wrong, in Chromium, beside the same components on the virtual DOM.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { open, openFolder } from '../../plugin/support/browser.js'
import { build, project, renderBuilt, serve, vue } from '../../plugin/support/project.js'
import { FORMS, PARTS, sourceOf } from '../../vapor/forms.js'
import { modulesWith } from '../../vapor/support.js'

const forms = Object.entries(FORMS)

const SHARED = `import { reactive } from 'vue'
export const components = import.meta.glob('./*/Form*.vue', { eager: true, import: 'default' })
export function withGlobals(app) {
  const globals = app.config.globalProperties
  Object.assign(globals, { $mark: '!', $store: reactive({ n: 0 }) })
  globals.$t = globals.shout = function (text) { return text.toUpperCase() + this.$mark }
  Object.defineProperty(globals, '$n', { get: () => globals.$store.n })
  return app
}`

const SERVER = `import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import { components, withGlobals } from './shared.js'
export async function render() {
  const pages = {}
  for (const [file, form] of Object.entries(components)) {
    pages[file] = await renderToString(withGlobals(createSSRApp(form))).catch(String)
  }
  return pages
}`

const MAIN = `import { createApp, createSSRApp, createVaporApp, createVaporSSRApp, vaporInteropPlugin } from 'vue'
import { components, withGlobals } from './shared.js'
const settled = () => new Promise((resolve) => setTimeout(resolve))
function shown(node) {
  const copy = node.cloneNode(true)
  for (const element of copy.querySelectorAll('*')) {
    element.style.cssText &&= element.style.cssText
    if (element.getAttribute('class') === '' && element instanceof HTMLElement) element.removeAttribute('class')
    if (element.localName === 'input') element.removeAttribute('value')
    for (const name of element.getAttributeNames().sort()) {
      element.setAttributeNode(element.removeAttributeNode(element.getAttributeNode(name)))
    }
  }
  return copy.innerHTML.replace(/<!--.*?-->/g, '')
}
window.run = async (file, html) => {
  const [form, node] = [components[file], document.body.appendChild(document.createElement('div'))]
  node.innerHTML = html ?? ''
  const create = form.__vapor ? [createVaporApp, createVaporSSRApp] : [createApp, createSSRApp]
  withGlobals(create[html ? 1 : 0](form)).use(vaporInteropPlugin).mount(node)
  await settled()
  const shows = shown(node)
  for (const control of node.querySelectorAll('button, input')) {
    if (control.type === 'text') Object.assign(control, { value: 'new' }).dispatchEvent(new Event('input'))
    else control.click()
  }
  await settled()
  return [shows, shown(node)]
}`

const files = { 'main.js': MAIN, 'server.js': SERVER, 'shared.js': SHARED }
const sources = [...Object.entries(PARTS), ...forms.map(([, form], index) => [`Form${index}.vue`, sourceOf(form)])]
for (const [name, source] of sources) {
  files[`vdom/${name}`] = source
  files[`vapor/${name}`] = source.replace('<template>', '<template vapor>')
}
const root = project(files, await modulesWith())

const config = (features) => ({
  plugins: [
    vue({
      features: { prodHydrationMismatchDetails: true, ...features },
      template: { compilerOptions: { isCustomElement: (tag) => tag === 'x-a' } },
    }),
  ],
})

async function check(t, page, kinds, pages) {
  for (const [index, [name, form]] of forms.entries()) {
    if (pages && form.hydrates === false) continue
    await t.test(name, async () => {
      for (const kind of form.vaporOnly ? ['vapor'] : kinds) {
        const file = `./${kind}/Form${index}.vue`
        page.problems.length = 0
        const seen = await page.evaluate((given) => window.run(...given), [file, pages?.[file]])
        const problems = page.problems.filter((text) => !(form.warns && text.includes('is not defined on instance')))
        const expected = [form.shows, form.becomes ?? form.shows]
        assert.deepEqual({ kind, seen, problems }, { kind, seen: expected, problems: [] })
      }
    })
  }
}

test('in a build', async (t) => {
  await build(root, config())
  const page = await openFolder(t, root)
  await check(t, page, ['vdom', 'vapor'])
  await t.test('hydrated', async (t) => check(t, page, ['vapor'], await renderBuilt(root, config())))
})

test('in a build for devtools, where templates are not inlined', async (t) => {
  await build(root, config({ prodDevtools: true }))
  await check(t, await openFolder(t, root), ['vapor'])
})

test('on the dev server', async (t) => {
  const page = await open(t, (await serve(t, root, config())).url)
  await page.waitForFunction(() => window.run)
  await check(t, page, ['vdom', 'vapor'])
})
