// An application from a seed: three components, a first state and the steps that change it.
import { Random } from '../../../differential/generator/random.js'
import { attributes } from './attributes.js'
import { flag, SHARED, widen } from './expressions.js'
import { CHOICES, drawState, drawSteps, NAMES } from './state.js'
import { Template } from './template.js'
import { element, print, smaller } from './tree.js'

/** Each is another kind of binding to the compiler. */
const declare = (random, name) =>
  name === 'form' && random.chance(0.5)
    ? 'const form = reactive(state.form)'
    : random.pick(
        `const ${name} = toRef(state, '${name}')`,
        `const ${name} = toRef(state, '${name}')`,
        `const { ${name} } = toRefs(state)`,
        `let ${name} = toRef(state, '${name}')`,
      )

const CONSTANTS = {
  LIMIT: 'const LIMIT = 2',
  TITLE: `const TITLE = '<i>&amp;'`,
  CHOICES: `const CHOICES = ${JSON.stringify(CHOICES)}`,
  double: 'const double = computed(() => state.count * 2)',
  bump: 'function bump() { state.count++ }',
  wrap: 'const wrap = (text) => `[${text}]`',
  Box: `import { Box } from 'store'`,
}

const PROPS = `{ label: { type: String, default: 'none' }, maxSize: { type: Number, default: 1 }, active: Boolean }`

function component(random, name, children) {
  const isChild = name !== 'App'
  const declarations = {
    ...Object.fromEntries(NAMES.map((variable) => [variable, declare(random, variable)])),
    ...CONSTANTS,
    ...Object.fromEntries(children.map((child) => [child.name, `import ${child.name} from '${child.name}'`])),
  }
  const isTyped = random.chance(0.4)
  const script = []
  let scope = SHARED
  if (isChild) {
    script.push(
      isTyped
        ? `const { label = 'none', maxSize = 1, active } = defineProps<{ label?: string; maxSize?: number; active?: boolean }>()`
        : `${random.pick('', 'const props = ', 'const { label, maxSize, active } = ')}defineProps(${PROPS})`,
      `const model = defineModel(); defineEmits(['pick'])`,
    )
    scope = widen(scope, { text: ['label', 'model'], number: ['maxSize'], flag: ['active'], assignableText: ['model'] })
  }

  const template = new Template(random, { children, isChild }, isChild ? 4 : 9)
  const content = () => [
    ...template.nodes('flow', scope, 4),
    ...(isChild ? [template.outlet('flow', scope)] : []),
    ...(isChild && random.chance(0.3) ? [`<button data-use @click="$emit('pick', label)" />`] : []),
  ]
  // `<Child v-show="a">` with `v-show="b"` on its root: `vShow` lets whichever changed last decide.
  // Where both set one class or declaration, Vapor's `setClassIncremental` and `setStyleIncremental` do likewise.
  const rootAttributes = () =>
    attributes(random, scope, 2).filter((it) => !isChild || !/^v-show|extra|color|top:/.test(it))
  const root = (...needs) =>
    element('div', { needs, attributes: rootAttributes(), children: content(), isWrapper: !isChild })
  const shape = random.word('one one branches several forwards')
  if (shape === 'forwards') script.push('defineOptions({ inheritAttrs: false })')
  const nodes = {
    one: () => [root()],
    branches: () => [root(`v-if="${flag(random, scope)}"`), root('v-else')],
    several: content,
    forwards: () => [element('p', { needs: ['v-bind="$attrs"'] }), ...content()],
  }[shape]()
  // Vue does not hydrate an empty page.
  if (nodes.every((node) => typeof node === 'string')) nodes.push('end')
  const hasOneRoot = shape === 'one' || shape === 'branches'
  const isScoped = random.chance(0.3)
  return {
    name,
    declarations,
    script,
    isTyped,
    nodes,
    isScoped,
    hasOneRoot,
    hasVnodes: template.hasVnodes,
    takesAttributes: shape !== 'several',
  }
}

export function application(seed) {
  const random = new Random(seed)
  const leaf = component(random, 'Leaf', [])
  const branch = component(random, 'Branch', [leaf])
  const components = [component(random, 'App', [branch, leaf]), branch, leaf]
  return { components, state: drawState(random), steps: drawSteps(random) }
}

const mentions = (text, name) => new RegExp(`\\b${name}\\b|<${name.toLowerCase()}\\b`).test(text)

function source({ declarations, script, isTyped, nodes, isScoped }) {
  const template = nodes.map(print).join('')
  const used = Object.keys(declarations).filter((name) => mentions(template, name))
  return [
    `<script setup${isTyped ? ' lang="ts"' : ''}>`,
    `import { computed, reactive, toRef, toRefs } from 'vue'`,
    `import { state } from 'store'`,
    ...script,
    ...used.map((name) => declarations[name]),
    '</script>',
    `<template>${template}</template>`,
    ...(isScoped ? ['<style scoped>b { top: 0 }</style>'] : []),
  ].join('\n')
}

/** The source of each component that the application uses, by its name. */
export function sources({ components }) {
  const files = {}
  for (const one of components) {
    if (one.name === 'App' || mentions(Object.values(files).join(), one.name)) files[one.name] = source(one)
  }
  return files
}

/** Each application that lacks one part of `app`. */
export function* smallerApplications(app) {
  const used = sources(app)
  for (const [at, one] of app.components.entries()) {
    if (!used[one.name]) continue
    const changed = (change) => ({ ...app, components: app.components.with(at, { ...one, ...change }) })
    for (const nodes of smaller(one.nodes)) yield changed({ nodes })
    if (one.isScoped) yield changed({ isScoped: false })
  }
  for (const at of app.steps.keys()) yield { ...app, steps: app.steps.toSpliced(at, 1) }
}
