// Inputs far past each limit, and large ones within the limits. A case is its files, and the code of its refusal.
const N = 100_000

export const nest = (open, inner, close, depth = N) => open.repeat(depth) + inner + close.repeat(depth)
const many = (count, make, separator = '\n') => Array.from({ length: count }, (_, index) => make(index)).join(separator)
const template = (html) => `<template>${html}</template>`
const script = (code) => `<script>${code}</script>`
const setup = (code, html = '<p />') => `<script setup lang="ts">${code}</script>${template(html)}`
const style = (css) => `${template('<p />')}<style scoped>${css}</style>`
const imported = (types) => ({
  'App.vue': setup(`import type { P } from './types'; defineProps<P>()`),
  'types.ts': types,
})

const DEEP = 'nesting-too-deep'
const LONG = 'chain-too-long'

/** Expressions of a given depth, with the refusal that they get and the depth that is still within the limit. */
const EXPRESSIONS = {
  parentheses: [(n) => nest('(', 'a', ')', n), DEEP, 990],
  arrays: [(n) => nest('[', 'a', ']', n), DEEP, 990],
  objects: [(n) => nest('{ a:', 'a', ' }', n), DEEP, 990],
  calls: [(n) => nest('f(', 'a', ')', n), DEEP, 990],
  templates: [(n) => nest('`${', 'a', '}`', n), DEEP, 990],
  functions: [(n) => nest('function(){return ', 'a', ' }', n), DEEP, 990],
  negations: [(n) => nest('!', 'a', '', n), LONG, 9990],
  arrows: [(n) => nest('a=>', 'a', '', n), LONG, 9990],
  members: [(n) => nest('', 'a', '.b', n), LONG, 9990],
  'optional members': [(n) => nest('', 'a', '?.b', n), LONG, 9990],
  'chained calls': [(n) => nest('', 'a', '()', n), LONG, 9990],
  sums: [(n) => nest('', 'a', '+b', n), LONG, 9990],
  powers: [(n) => nest('', 'a', '**b', n), LONG, 9990],
  conditions: [(n) => nest('a?b:', 'c', '', n), LONG, 4990],
  assignments: [(n) => nest('a=', 'a', '', n), LONG, 9990],
  keywords: [(n) => nest('typeof ', 'a', '', n), LONG, 9990],
}
const PLACES = {
  'a script': (code) => script(`x = ${code}`),
  'a setup script': (code) => setup(`const { p } = defineProps(['p']); const x = ${code}`),
  'a binding': (code) => template(`<p :a="${code}" />`),
  'a typed handler': (code) => setup('const a = ref()', `<p @click="${code}" />`),
}

export const cases = {}
const add = (name, make, code, options) => (cases[name] = { make, code, options })

for (const [kind, [make, code, within]] of Object.entries(EXPRESSIONS)) {
  for (const [place, wrap] of Object.entries(PLACES)) {
    add(`too many ${kind} in ${place}`, () => wrap(make(N)), code)
    add(`${within} ${kind} in ${place}`, () => wrap(make(within)))
  }
}

const PARENTHESES = () => nest('(', 'a', ')')
add('parentheses in an interpolation', () => template(`{{ ${PARENTHESES()} }}`), DEEP)
add('parentheses in statements', () => template(`<p @click="a; ${PARENTHESES()}" />`), DEEP)
add('a deep v-for pattern', () => template(`<p v-for="${nest('[', 'a', ']')} in b" />`), DEEP)
add('a deep slot pattern', () => template(`<A #default="${nest('[', 'a', ']')}" />`), DEEP)
add('a deep dynamic argument', () => template(`<p :[${PARENTHESES()}]="a" />`), DEEP)
add('parentheses in v-bind()', () => setup('let a') + `<style>a { b: v-bind("${PARENTHESES()}") }</style>`, DEEP)
// Each is written twice, but only in an inlined template.
add('assignments to a let', () => setup('let a', `<p @click="${nest('a=', '1', '', 9990)}" />`), DEEP, {
  inlineTemplate: true,
  ssr: false,
})
add('blocks', () => script(nest('{', '', '}')), DEEP)
add('else branches', () => script(nest('if (a) b; else ', 'c', '')), LONG)
add('labels', () => script(many(N, (n) => `l${n}:`, '') + ';'), LONG)
add('casts', () => setup(`a${' as b'.repeat(N)}`), LONG)
add('type arguments', () => setup(`let a: ${nest('A<', 'B', '>')}`), DEEP)
add('brackets that could be type arguments', () => setup(nest('(a=b<', '1', ')', 100)), DEEP)
add('JSX elements', () => `<script lang="tsx">${nest('<a>', '', '</a>')}</script>`, LONG)
add('an enum of shifts', () => setup(`enum E { ${many(5000, (n) => `A${n} = 1 << 0`, ',')} }`))
add('an object of comparisons', () => setup(`x = { ${many(5000, (n) => `a${n}: v => v < 0`, ',')} }`))
add('a list of comparisons in JavaScript', () => script(`x = [${many(5000, () => 'a < b', ',')}]`))
add('comparisons in nested conditions', () => setup(`x = ${nest('v < 0 ? 0 : (', '1', ')', 200)}`))
add('call signatures without semicolons', () => setup(`interface F { ${many(20_000, (n) => `(e: ${n}): string`)} }`))
add(
  'an enum of doubled strings',
  () => setup(`enum E { A0 = 'ab', ${many(40, (n) => `A${n + 1} = A${n} + E.A${n}`, ',')} }`),
  'enum-too-large',
)
add('an enum of doubled numbers', () =>
  setup(`enum E { A0 = 1, ${many(40, (n) => `A${n + 1} = A${n} + A${n}`, ',')} }`),
)
add('a chain that the scan takes for a list', () => setup(`x = a${'|b'.repeat(3 * N)}`))

add('tags', () => template(nest('<div>', '', '</div>')), DEEP)
add('tags that are never closed', () => template('<div>'.repeat(N)), DEEP)
add('990 tags', () => template(nest('<div :a="a">', '', '</div>', 990)))
add('990 static tags', () => template(nest('<div>', '', '</div>', 990)))
add('990 loops', () => template(nest('<div v-for="a in a">', '{{ a }}', '</div>', 990)))
add('490 scoped slots', () => template(nest('<A><template #a="{ a }">', '{{ b }}', '</template></A>', 490)))
add('v-else-if branches', () => template(`<p v-if="a" />${'<p v-else-if="b" />'.repeat(N)}`), LONG)
add('990 v-else-if branches', () => template(`<p v-if="a" />${many(990, (n) => `<p v-else-if="b" :key="${n}" />`)}`))

add('CSS rules', () => style(nest('a{', '', '}')), DEEP)
add('selectors', () => style(`${nest(':is(', 'a', ')')}{}`), DEEP)
add('a file of 17 MiB', () => template('a'.repeat(17 << 20)), 'file-too-large')

add(
  'a type that is its own base',
  () => imported('export interface P extends Q {}\ninterface Q extends P {}'),
  'type-too-complex',
)
add(
  'a long chain of aliases',
  () => imported(`export type P = T0\n${many(N, (n) => `type T${n} = T${n + 1}`)}`),
  'type-too-complex',
)
add(
  'a template literal type with a billion keys',
  () => imported(`type D = ${many(10, (n) => `'${n}'`, '|')}\nexport type P = { [K in \`${'${D}'.repeat(9)}\`]: 1 }`),
  'type-too-complex',
)
add('parentheses in a type file', () => imported(`export type P = ${nest('(', '{}', ')')}`), 'unresolved-type')
add('990 parentheses in a type file', () => imported(`export type P = ${nest('(', '{}', ')', 990)}`))
add(
  'a deep generic attribute',
  () => `<script setup lang="ts" generic="P extends ${nest('(', '{}', ')')}">defineProps<P>()</script>`,
  'unresolved-type',
)
add('a barrel that exports itself', () => imported(`export * from './types'`), 'unresolved-type')

// Each of these would take minutes if its cost grew with the square of its size.
const WIDE = 50_000
add('many siblings', () => template(many(WIDE, (n) => `<p :a="a${n}">{{ b }}</p>`)))
add('many static siblings', () => template(`<div>${many(WIDE, (n) => `<p id="a${n}">b</p>`)}</div>`))
add('many attributes', () => template(`<p ${many(WIDE, (n) => `a${n}="b"`)} />`))
add('many bindings on one tag', () => template(`<p ${many(WIDE, (n) => `:a${n}="b" @e${n}="c"`)} />`))
add('many declarations in a style attribute', () => template(`<p style="${many(WIDE, (n) => `a${n}: b;`)}" />`))
add('many listeners of one event', () => template(`<p ${many(WIDE, (n) => `@click.a${n}="b"`)} />`))
add('many fragments of one file', () => template(many(WIDE, (n) => `<use href="./a.svg#b${n}" />`)))
add('many comments before many conditions', () => template('<!---->'.repeat(WIDE) + '<p v-if="a" />'.repeat(WIDE)))
add('many models on one control', () => template(`<input ${many(WIDE, (n) => `v-model.a${n}="b"`)}>`), LONG)
add('many copies of one attribute', () => template(`<p ${many(WIDE, () => 'className="a"')} /><p />`), 2)
add('many modifiers', () => template(`<input @keyup${many(WIDE, (n) => `.m${n}`, '')}="a">`))
add('many components and directives', () => template(many(WIDE, (n) => `<C${n} v-d${n} />`)))
add('many conditions', () => template(many(WIDE, () => '<p v-if="a" /><!-- b --><p v-else />')))
add('many slots', () => template(`<A>${many(WIDE, (n) => `<template #s${n}>a</template>`)}</A>`))
add('many interpolations', () => template('{{ a }} '.repeat(WIDE)))
add('many images', () => template(many(WIDE, (n) => `<img src="./${n}.png">`)))
add('many loop variables', () =>
  template(`<p v-for="[${many(WIDE, (n) => `a${n}`, ',')}] in b">{{ [${many(WIDE, (n) => `a${n}`, ',')}] }}</p>`),
)
add('many setup bindings', () =>
  setup(
    many(WIDE, (n) => `const a${n} = ref(${n})`),
    many(WIDE, (n) => `{{ a${n} }}`),
  ),
)
add('many imports', () =>
  setup(
    many(WIDE, (n) => `import A${n} from './${n}'`),
    many(WIDE, (n) => `<A${n} />`),
  ),
)
add('many assignments', () => setup('let a', `<p @click="${'a = b!;'.repeat(WIDE)}" />`))
add('many awaits', () => setup(many(WIDE, () => 'await a')))
add('many models', () => setup(many(WIDE, (n) => `const m${n} = defineModel<string>('m${n}')`)))
add('many props with defaults', () =>
  setup(
    `withDefaults(defineProps<{ ${many(WIDE, (n) => `p${n}?: 1`)} }>(), { ${many(WIDE, (n) => `p${n}: 1`, ',')} })`,
  ),
)
add('many destructured props', () =>
  setup(
    `const { ${many(WIDE, (n) => `p${n} = 1`, ',')} } = defineProps<{ ${many(WIDE, (n) => `p${n}?: 1`)} }>()\n${many(WIDE, (n) => `f(p${n})`)}`,
  ),
)
add('a union of many icons', () => imported(`export type P = { icon: ${many(WIDE, (n) => `'i${n}'`, '|')} }`))
add('many rules', () =>
  style(many(WIDE, (n) => `.a${n} { color: v-bind(c${n}); animation: k${n} } @keyframes k${n} {}`)),
)
add('many blocks', () => template('<p />') + many(WIDE, () => '<style scoped>a {}</style><docs>a</docs>'))
add('many blocks of non-ASCII text on one line', () => template('<p />') + '<docs>日本語のテキスト</docs>'.repeat(WIDE))
add('many errors', () => template('<p a a /></b>'.repeat(WIDE)), 2)
add('many unclosed interpolations', () => template('{{ '.repeat(WIDE)), 24)
add('many warnings', () => template('<p><div /></p>'.repeat(WIDE)))
