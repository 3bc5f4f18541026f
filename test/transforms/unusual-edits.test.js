// Edits to the less obvious members that Vue's own transforms read. Each is followed or hands the file over, and either
// way the render function is the official plugin's.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import official from '@vitejs/plugin-vue'
import { createSimpleExpression } from '@vue/compiler-dom'
import { build } from 'vite'
import { loadCompiler, loadTools } from '../../cli/comparer/tools.js'
import { verdictOn } from '../../cli/comparer/verdict.js'
import vuelo from '../../index.js'
import { project, recordingLogger } from '../plugin/support/project.js'

const [ROOT, INTERPOLATION, BRANCH] = [0, 5, 10]
const SCRIPT = `<script setup>import { ref } from 'vue'; const a = ref(''), b = ref('')</script>`
const tools = await loadTools(import.meta.dirname)

/** Edits the first prop of `<input>` or `<template>` in that element's visit. */
const onVisit = (edit) => (node) => void (/^(input|template)$/.test(node.tag) && edit(node.props[0], node))
/** Edits the first prop of the root's first child before Vue's steps see it. */
const beforeVisit = (edit) => (node) => void (node.type === ROOT && node.source && edit(node.children[0].props[0]))
/** Edits the `<p>` within a `<div>` once the `<p>` has been left. */
const afterVisit = (edit) => (node) => (node.tag === 'div' ? () => edit(node.children[0]) : undefined)
const code = (content, constType, loc) => createSimpleExpression(content, false, loc, constType)

const MODEL = '<input v-model="a" />'
const HANDLER = '<input @click="stay" />'
const BINDING = '<input :title="c + d" />'
const LOOP = '<input v-for="item in list" />'
const MANY = `<div><svg>${'<g cx="1" />'.repeat(6)}</svg></div>`

/** The template, the transform, and the reason for the hand-over if there is one. */
const CASES = {
  "v-model's loc.source": [MODEL, onVisit(({ exp }) => (exp.loc.source = 'b')), '`loc.source`'],
  "v-model's loc.source, before the visit": [MODEL, beforeVisit(({ exp }) => (exp.loc.source = 'b')), '`loc.source`'],
  "v-model's content without its loc": [MODEL, beforeVisit(({ exp }) => (exp.content = 'b')), '`loc.source`'],
  "v-model's content with its loc": [MODEL, beforeVisit(({ exp }) => (exp.content = exp.loc.source = 'b'))],
  'a v-model without a loc, for no variable of the script': [
    BINDING,
    beforeVisit((prop) => Object.assign(prop, { name: 'model', arg: undefined, exp: code('c') })),
  ],
  "v-model's constType": [
    '<Field v-model="a" />',
    (node) => void (node.tag && (node.props[0].exp.constType = 3)),
    '`v-model` finished code',
  ],
  'a new handler with a constType': [HANDLER, onVisit((prop) => (prop.exp = code('go', 3, prop.loc))), '`constType`'],
  "a handler's constType": [HANDLER, onVisit(({ exp }) => (exp.constType = 3)), '`constType`'],
  "a name's constType, before the visit": ['<input :title="c" />', beforeVisit(({ exp }) => (exp.constType = 3))],
  "a static argument's constType": [
    '<div><input :title="1" /></div>',
    onVisit(({ arg }) => (arg.constType = 0)),
    '`constType`',
  ],
  "an argument's isStatic": [BINDING, onVisit(({ arg }) => Object.assign(arg, { isStatic: false, constType: 0 }))],
  "a binding's isStatic": ['<input :title="c" />', onVisit((prop) => (prop.exp = createSimpleExpression('c', true)))],
  "an interpolation's isStatic": [
    '<p>{{ c }}</p>',
    (node) => void (node.type === INTERPOLATION && (node.content = createSimpleExpression('c', true))),
    'static expression',
  ],
  isHandlerKey: ['<input :[c]="d" />', onVisit(({ arg }) => (arg.isHandlerKey = true)), '`isHandlerKey`'],
  'an expression as a string': [BINDING, onVisit((prop) => (prop.exp = '_ctx.c')), 'as a string'],
  'ast: false': [BINDING, beforeVisit(({ exp }) => (exp.ast = false)), '`ast`'],
  'ast: false on a name': [HANDLER, onVisit(({ exp }) => (exp.ast = false)), '`ast`'],
  'ast: null': [BINDING, beforeVisit(({ exp }) => (exp.ast = null))],
  'ast: undefined': [BINDING, beforeVisit(({ exp }) => (exp.ast = undefined))],
  rawName: [HANDLER, onVisit((prop) => (prop.rawName = '@keyup'))],
  "a modifier's content": ['<input @click.stop="c" />', onVisit(({ modifiers }) => (modifiers[0].content = 'once'))],
  'forParseResult.finalized': [
    LOOP,
    beforeVisit(({ forParseResult }) => (forParseResult.finalized = true)),
    '`v-for` finished code',
  ],
  "the constType of a loop's source": [
    LOOP,
    beforeVisit(({ forParseResult }) => (forParseResult.source.constType = 3)),
    '`v-for` finished code',
  ],
  "the source of a slot's loop": [
    '<List><template v-for="item in list" #[item]>x</template></List>',
    onVisit(({ forParseResult }) => forParseResult && (forParseResult.source = code('_ctx.other'))),
    '`v-for` finished code',
  ],
  isTemplateIf: [
    '<template v-if="c"><!-- note --><p /></template>',
    (node) => void (node.type === BRANCH && (node.isTemplateIf = false)),
    '`isTemplateIf`',
  ],
  ns: [MANY, (node) => void (node.tag === 'g' && (node.ns = 0))],
  'ns, after the visit': [MANY, afterVisit(({ children }) => (children[0].ns = 0)), 'that it has left'],
  'the pieces of merged text': [
    '<div><p>x {{ c }}</p></div>',
    afterVisit(({ children }) => children[0].children?.push(' + "!"')),
    'merged',
  ],
}

async function compile(plugin, transform, root, ssr) {
  const modules = new Map()
  const keep = { name: 'keep', transform: (text, id) => void (id.endsWith('App.vue') && modules.set('main', text)) }
  const plugins = [plugin({ template: { compilerOptions: { nodeTransforms: [transform] } } }), keep]
  const customLogger = recordingLogger()
  const rolldownOptions = { input: `${root}/App.vue`, external: [/^vue/] }
  // The official plugin keeps the tree that it has parsed, edits and all.
  loadCompiler(import.meta.dirname).parseCache.clear()
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    customLogger,
    plugins,
    build: { ssr, write: false, rolldownOptions },
  })
  assert.ok(modules.has('main'))
  return { modules, log: customLogger.messages.filter((line) => line.startsWith('Vuelo')).join() }
}

for (const [name, [template, transform, reason]] of Object.entries(CASES)) {
  test(name, async () => {
    const root = project({ 'App.vue': `${SCRIPT}<template>${template}</template>` })
    for (const ssr of [false, true]) {
      const ours = await compile(vuelo, transform, root, ssr)
      const verdict = await verdictOn(tools, await compile(official, transform, root, ssr), ours, [])
      assert.deepEqual(verdict, { status: 'same' })
      if (!reason) assert.equal(ours.log, '')
      else if (!ssr) assert.ok(ours.log.includes(reason), ours.log || 'It was not handed over.')
    }
  })
}
