// Transforms inside Vite: what stays native, what is handed over, and what the user is told.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import official from '@vitejs/plugin-vue'
import { build as bundle } from 'vite'
import * as vueCompiler from 'vue/compiler-sfc'
import swap from 'vuelo/swap'
import { isDebugging, readSummary } from '../../plugin/core/summary.js'
import {
  build,
  emptyFolder,
  project,
  recordingLogger,
  renderBuilt,
  repository,
  serve,
  vue,
  write,
} from '../plugin/support/project.js'

const using = (...nodeTransforms) => ({ template: { compilerOptions: { nodeTransforms } } })
const dropTestIds = (node) => void (node.props &&= node.props.filter(({ name }) => name !== 'data-test'))
const OPTIONS_SCRIPT = '<script>export default { mixins: [{}], data: () => ({ own: "own" }) }</script>'
const onTag = (tag, edit) => (node, context) => (node.tag === tag ? edit(node, context) : undefined)

const HANDS_OVER = { mayHandOver: true }

async function render(files, options, { mayHandOver } = {}) {
  const customLogger = recordingLogger()
  const html = await renderBuilt(project(files), {
    plugins: [vue(options)],
    customLogger,
    logLevel: 'warn',
    mayHandOver,
  })
  return { html, log: customLogger.messages.filter((line) => /Vuelo|App\.vue/.test(line)) }
}

/** The client module for `App.vue`, and the lines that say why it was handed over. */
async function compiled(plugin, source) {
  const customLogger = recordingLogger()
  let code
  const keep = { name: 'keep', transform: (text, id) => void (id.endsWith('App.vue') && (code = text)) }
  const root = project({ 'App.vue': source, 'a.png': '' })
  const rolldownOptions = { input: `${root}/App.vue`, external: ['vue'] }
  await bundle({
    root,
    configFile: false,
    logLevel: 'warn',
    customLogger,
    plugins: [plugin, keep],
    build: { write: false, rolldownOptions },
  })
  return { code, log: customLogger.messages.filter((line) => line.startsWith('Vuelo')) }
}

describe('a file that needs more than the view has', () => {
  const SOURCE = '<template><div><p :a="b" title="t">x</p><img src="./a.png" /></div></template>'
  const leaving = (edit) => onTag('div', (node, context) => () => edit(node, context))
  const swallowing = (work) => {
    try {
      work()
    } catch {
      // As a careful transform might.
    }
  }
  for (const [need, transform] of [
    ['reads `codegenNode`', leaving(({ children }) => void (children[0].codegenNode.tag = '"b"'))],
    ['reads `codegenNode`', leaving(({ children }) => swallowing(() => (children[0].codegenNode.tag = '"b"')))],
    ['writes `codegenNode`', leaving(({ children }) => void (children[0].codegenNode = '"text"'))],
    ['calls `context.hoist`', onTag('p', (node, { hoist }) => void (node.props[0].exp = hoist('[1]')))],
    ['reads `context.hoists`', onTag('p', (_, context) => void context.hoists.length)],
    ['writes `context.inline`', onTag('p', (_, context) => void (context.inline = false))],
    [
      'writes to `context.bindingMetadata`',
      onTag('p', (_, context) => swallowing(() => (context.bindingMetadata.b = 'props'))),
    ],
    ['uses `context.helpers.size`', leaving((_, context) => void context.helpers.size)],
    [
      'edits the `tag` or `props` of an element that it has left',
      leaving(({ children }) => void children[0].props.pop()),
    ],
    ['edits the `children` of a node that it has left', leaving(({ children }) => void (children[0].children = []))],
    ['adds or moves an element', leaving(({ children }) => void children.reverse())],
    [
      'supplies an `ast`',
      onTag(
        'div',
        ({ children }) =>
          void Object.assign(children[0].props[0].exp, {
            content: 'c',
            ast: { type: 'Identifier', name: 'c', start: 1, end: 2 },
          }),
      ),
    ],
    [
      "removes or moves an asset's entry",
      leaving((_, context) => void context.imports.unshift({ exp: 'x', path: 'vue' })),
    ],
  ]) {
    test(need, async () => {
      const ours = await compiled(vue(using(transform)), SOURCE)
      assert.equal(ours.log.length, 1)
      assert.match(ours.log[0], /the template of App\.vue, because nodeTransforms\[0\]/)
      assert.ok(ours.log[0].includes(need), ours.log[0])
      const body = ({ code }) => /_sfc_render\([^]*?\n\}/.exec(code)[0]
      assert.equal(body(ours), body(await compiled(official(using(transform)), SOURCE)))
    })
  }

  test('is the only one that is handed over, and the line names the transform', async () => {
    const peek = (node) => (node.tag === 'nav' ? () => void node.children[0].codegenNode : undefined)
    const files = {
      'App.vue': `<script setup>import Menu from './Menu.vue'</script><template><p data-test="a"><Menu /></p></template>`,
      'Menu.vue': '<template><nav data-test="b"><i /></nav></template>',
    }
    const { html, log } = await render(files, using(dropTestIds, peek), HANDS_OVER)
    assert.equal(html, '<p><nav><i></i></nav></p>')
    assert.deepEqual(log, [
      'Vuelo: vue/compiler-sfc compiles the template of Menu.vue, because nodeTransforms[1] (peek) reads `codegenNode`.',
    ])
  })

  test('keeps the line of an error after which Vue fails', async () => {
    const source = '<template>\n<A v-slot="a">\n<template #b>b</template></A></template>'
    const needy = (node, context) => void context.temps
    for (const transform of [dropTestIds, needy]) {
      await assert.rejects(render({ 'App.vue': source }, using(transform)), /App\.vue:3:11/)
    }
  })

  test("gives the transform's own exception", async () => {
    const failing = () => assert.fail('no tags today')
    await assert.rejects(render({ 'App.vue': '<template><p /></template>' }, using(failing)), /no tags today/)
  })

  test("an option that only Vue's compiler has sends every template there", async () => {
    const options = { template: { compilerOptions: { nodeTransforms: [dropTestIds], isNativeTag: () => true } } }
    const { html, log } = await render({ 'App.vue': '<template><own data-test="a" /></template>' }, options, HANDS_OVER)
    assert.equal(html, '<own></own>')
    assert.match(log.join(), /every template, because only it takes the option template\.compilerOptions\.isNativeTag/)
  })
})

describe('on the native path', () => {
  test("naming Vue's own compiler changes nothing", async () => {
    const options = { ...using(dropTestIds), compiler: vueCompiler }
    assert.deepEqual(await render({ 'App.vue': '<template><p data-test="a" /></template>' }, options, HANDS_OVER), {
      html: '<p></p>',
      log: [],
    })
  })

  test('warnings and errors have their place', async () => {
    const files = { 'App.vue': '<template>\r\n  😀<p>\r\n 😀<u /></p></template>' }
    const telling = (method) =>
      onTag('u', ({ loc }, context) => void context[method](Object.assign(new Error('No underlining.'), { loc })))
    assert.match((await render(files, using(telling('onWarn')))).log.join(), /App\.vue:3:4: No underlining\./)
    await assert.rejects(render(files, using(telling('onError'))), /App\.vue:3:4[^]*No underlining\./)
  })

  test('code from a transform that is not JavaScript is refused at its element', async () => {
    const breaking = onTag('p', ({ props }) => void (props[0].exp.content = 'a +'))
    await assert.rejects(
      render({ 'App.vue': '<template>\n<p :a="b" /></template>' }, using(breaking)),
      /App\.vue:2:[^]*not valid JavaScript/,
    )
  })

  test("the template's own invalid JavaScript gives the same error, whatever a transform does with it", async () => {
    const files = { 'App.vue': '<template>\n<p :a="b +" /></template>' }
    const refusal = (options) =>
      render(files, options).then(assert.fail, ({ message }) => message.match(/App\.vue:\d.*/g))
    const expected = await refusal({})
    assert.match(expected[0], /App\.vue:2:/)
    const edits = [
      (node) => void (node.props = []),
      (node) => void (node.props[0].name = 'show'),
      (node) => void node.props[0].exp.content,
      (node) => void node.props[0].exp.ast,
    ]
    for (const edit of edits) assert.deepEqual(await refusal(using(onTag('p', edit))), expected)
  })

  test("`exp.ast` is Babel's, with the names that Vue has rewritten", async () => {
    const trees = (plugin) => {
      const seen = []
      const reading = (node) => {
        for (const { exp } of node.type === 0 ? node.children[0].props : (node.props ?? []))
          seen.push(JSON.stringify(exp.ast))
      }
      const source = '<template><p :a="{ b, c: d.e(1) }" :f="g" @h="i(); j()" /></template>'
      return compiled(plugin(using(reading)), source).then(({ log }) => ({ seen, log }))
    }
    const [ours, theirs] = [await trees(vue), await trees(official)]
    assert.equal(ours.seen.length, 6)
    assert.deepEqual(ours, {
      ...theirs,
      seen: theirs.seen.map((tree) => tree.replace(/,"prefix":"b: "/, '').replaceAll(',"isConstant":true', '')),
    })
  })

  test('`components` imports the tags that a transform makes, and leaves those that it imports', async () => {
    const files = {
      'App.vue': '<template><div><old-card /><Kit /></div></template>',
      'src/components/NewCard.vue': '<template><b data-test="b">card</b></template>',
      'src/components/Kit.vue': '<template>not this one</template>',
      'Kit.vue': '<template><i>kit</i></template>',
    }
    const rename = onTag('div', ({ children }) => void (children[0].tag = 'new-card'))
    const importKit = (node, context) => {
      if (node.type !== 0) return
      return () =>
        context.components.delete('Kit') && context.imports.push({ exp: '_component_Kit', path: './Kit.vue' })
    }
    const result = await render(files, { components: {}, ...using(dropTestIds, rename, importKit) })
    assert.deepEqual(result, { html: '<div><b>card</b><i>kit</i></div>', log: [] })
  })

  for (const script of ['<script setup lang="ts">const own: string = "own"</script>', OPTIONS_SCRIPT]) {
    test(`a template that is handed over gets its auto-imports, beside ${script}`, async () => {
      const files = {
        'App.vue': `${script}<template>
          <the-card v-mark :title="own" /><component is="TheCard" /><Nowhere v-if="!word" />
          <i v-for="shout in ['local']">{{ shout }}</i>{{ shout(word) }} {{ new Box().size }}
        </template>`,
        'src/components/TheCard.vue': '<template><b>card</b></template>',
        'use/all.js': `export const shout = (text) => text.toUpperCase(), word = ref('word'), own = 'other'
          export class Box { size = 3 }`,
        'kit.js': `export const Mark = { getSSRProps: () => ({ id: 'marked' }) }`,
      }
      const resolve = (name) => name === 'Mark' && { from: '/kit.js', name }
      const imports = { presets: ['vue'], dirs: ['use'] }
      const auto = { components: { resolvers: [{ type: 'directive', resolve }] }, imports }
      const native = await render(files, auto)
      const handedOver = await render(files, { ...auto, ...using((node, context) => void context.temps) }, HANDS_OVER)
      assert.match(native.html, /<b title="own" id="marked">card<\/b><b>card<\/b>.*<i>local<\/i>.*WORD 3/)
      assert.equal(handedOver.html, native.html)
      assert.match(handedOver.log[0], /compiles the template of App\.vue/)
      // A mixin may register the unknown tag.
      assert.equal(/App\.vue:2[^]*<Nowhere>/.test(handedOver.log.join()), script !== OPTIONS_SCRIPT)
    })
  }

  test('an edited template maps to its source', async (t) => {
    const source = '<template>\n  <p data-test="a">😀\n    <b :title="first">{{ a.second }}</b>\n  </p>\n</template>'
    const server = await serve(t, project({ 'App.vue': source }), { plugins: [vue(using(dropTestIds))] })
    const { code, map } = await server.transformRequest('/App.vue')
    assert.doesNotMatch(code.split('sourceMappingURL')[0], /data-test/)
    const lines = code.split('\n')
    for (const [text, written] of [
      ['_ctx.first', 'first'],
      ['second', 'second'],
    ]) {
      const line = lines.findIndex((one) => one.includes(text))
      const found = originalPositionFor(new TraceMap(map), { line: line + 1, column: lines[line].indexOf(text) })
      assert.ok(source.split('\n')[found.line - 1].slice(found.column).startsWith(written), text)
    }
  })
})

describe('DEBUG=vuelo', () => {
  function buildIn(nav, DEBUG) {
    const root = emptyFolder()
    write(root, {
      'A.vue': '<template><p data-test="a" :b="c.d" /></template>',
      'B.vue': `<template>${nav}</template>`,
    })
    const script = `import { createRequire } from 'node:module'
      import { rolldown } from 'rolldown'
      import vue from '${pathToFileURL(`${repository}/index.js`)}'
      process.chdir(${JSON.stringify(root)})
      const peek = (node, context) => void (node.tag === 'nav' ? context.temps : [context.components, node.props?.[0]?.exp?.children])
      const plugins = [vue({ template: { compilerOptions: { nodeTransforms: [${dropTestIds}, peek] } } })]
      await (await rolldown({ input: ['A.vue', 'B.vue'], external: ['vue'], plugins })).generate()
      console.log(Object.keys(createRequire(import.meta.url).cache).some((file) => /@vue.compiler-|@babel/.test(file)))`
    const options = { cwd: repository, env: { ...process.env, DEBUG }, encoding: 'utf8' }
    return { root, ...spawnSync(process.execPath, ['--input-type=module', '-e', script], options) }
  }

  test('prints what was compiled where, and keeps it', () => {
    const { root, stderr } = buildIn('<nav />', 'vite:none,vuelo')
    assert.match(
      stderr,
      /Vuelo: 1 compiled natively, 1 handed over to Vue's compiler, \d+ from the cache\.\n {2}Time: \d+ ms native/,
    )
    const reason = 'nodeTransforms[1] (peek) reads `context.temps`'
    assert.ok(stderr.includes(`  B.vue: ${reason}`))
    assert.deepEqual(readSummary(root).handedOver, [{ file: 'B.vue', reason }])
  })

  test("without it nothing is printed, and native transforms load none of Vue's compiler", () => {
    const { root, stdout, stderr } = buildIn('<div />', '')
    assert.deepEqual([stdout, stderr, readSummary(root)], ['false\n', '', undefined])
  })

  test('is read as the `debug` package reads it', () => {
    assert.deepEqual(['vuelo', 'a, vuelo', '*', 'vuelo:*', 'vue', '*,-vuelo'].map(isDebugging), [
      true,
      true,
      true,
      true,
      false,
      false,
    ])
  })
})

describe('vuelo/swap', () => {
  const files = {
    'App.vue': `<script setup>import A from './A.md'</script><template><A /></template>`,
    'A.md': '<template><p data-test="a" /></template>',
  }

  test("takes the official plugin's place and options", async (t) => {
    const info = t.mock.method(console, 'info', () => {})
    const framework = [Promise.resolve([official({ include: /\.(vue|md)$/, ...using(dropTestIds) })])]
    assert.equal(await renderBuilt(project(files), { plugins: [framework, swap()] }), '<p></p>')
    assert.match(info.mock.calls.map((call) => call.arguments).join(), /^Vuelo \S+ compiles the Vue components\.$/)
  })

  test('fails where there is none', () =>
    assert.rejects(build(project(files), { plugins: [swap()] }), /found no Vue plugin/))
})
