// Runs compiled components with the real Vue: in a DOM, and on the server.
import assert from 'node:assert/strict'
import { Window } from 'happy-dom'
import { compile } from 'vuelo'

const window = new Window()
const { document, Element, SVGElement, Document, ShadowRoot } = window
Object.assign(globalThis, { window, document, Element, SVGElement, Document, ShadowRoot })
// Vue takes the document as it loads.
export const vue = await import('vue')
const { renderToString } = await import('vue/server-renderer')

export const MODES = { development: {}, production: { isProduction: true } }

/** The URL of the module for `source`. `files` has the source of each component that it imports. */
function moduleOf(source, options, files) {
  const { code, errors } = compile(source, { filename: '/App.vue', linker: 'standalone', ...options })
  assert.deepEqual(errors, [])
  const resolve = (path) => (path in files ? moduleOf(files[path], options, files) : import.meta.resolve(path))
  const linked = code.replace(/from ['"]([^'"]+)['"]/g, (_, path) => `from ${JSON.stringify(resolve(path))}`)
  return `data:text/javascript,${encodeURIComponent(linked)}`
}

async function appOf(create, source, options, { files = {}, state = {}, components = {} }) {
  const app = create((await import(moduleOf(source, options, files))).default)
  app.config.globalProperties.s = vue.reactive(state)
  app.config.throwUnhandledErrorInProduction = true
  for (const [name, component] of Object.entries(components)) app.component(name, component)
  return app
}

/** Mounts `source`, whose templates see the state as `s`. */
export async function mount(source, options, setting = {}) {
  const app = await appOf(vue.createApp, source, options, setting)
  const root = document.createElement('div')
  app.mount(root)
  const change = async (edit) => {
    edit(app.config.globalProperties.s)
    await vue.nextTick()
    return root.textContent
  }
  return { root, change }
}

/** The server's HTML, without comments. */
export async function serve(source, options, setting = {}) {
  const app = await appOf(vue.createSSRApp, source, { ...options, ssr: true }, setting)
  return (await renderToString(app)).replace(/<!--.*?-->/g, '')
}
