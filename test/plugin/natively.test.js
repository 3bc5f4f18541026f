// Other tests rely on `natively` to fail when their page is right only because Vue's compiler made it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { rolldown } from 'rolldown'
import { rollup } from 'rollup'
import { build, handOverWatcher, natively, project, serve, vue } from './support/project.js'

const app = () => project({ 'App.vue': '<template><p>a</p></template>' })
const using = (transform) => [vue({ template: { compilerOptions: { nodeTransforms: [transform] } } })]
const staysNative = () => {}
const needsVue = (_node, context) => void context.temps

const bundleWith = (bundler) => (_t, plugins) =>
  natively(async () => {
    const options = { input: `${app()}/App.vue`, external: ['vue'], onwarn() {} }
    const bundle = await bundler({ ...options, plugins: [...plugins, handOverWatcher] })
    await bundle.generate({}).finally(() => bundle.close())
  })

const WAYS = {
  'a Vite build': (_t, plugins) => build(app(), { plugins }),
  'the dev server': async (t, plugins) => {
    const server = await serve(t, app(), { plugins })
    await natively(() => server.ssrLoadModule('/App.vue'))
  },
  Rollup: bundleWith(rollup),
  Rolldown: bundleWith(rolldown),
}

for (const [name, compile] of Object.entries(WAYS)) {
  test(`a template that goes to Vue's compiler fails in ${name}, and a native one passes`, async (t) => {
    await assert.rejects(compile(t, using(needsVue)), /a template went to Vue's compiler:\n.*App\.vue.*context\.temps/)
    await compile(t, using(staysNative))
  })
}

test('work that compiles nothing fails', () =>
  assert.rejects(
    natively(async () => {}),
    /the native compiler did not run/,
  ))
