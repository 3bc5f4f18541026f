// Script blocks that declare the names which templates use.
import { PROPS, STATE } from './expressions.js'
import { STATEMENTS, TYPED_STATEMENTS } from './rarities.js'

const VUE_IMPORT = "import { ref, reactive, computed, shallowRef, toRef, useSlots, watch, defineComponent } from 'vue'"
const INITIAL_VALUES = [
  ...`ref(0) ref(0) computed(()=>1) shallowRef() reactive({}) toRef(x) useThing() useSlots() 1 'text' \`t\` null -1 1+2
    [1] {} ()=>{} function(){} x.y x?.y() x||1 x?1:2 new(X)() /r/ class{} (1,2) !x 10n`.split(/\s+/),
  'await load()',
  '`a${1}`',
]
const TYPED_VALUES = ['ref<T>()', 'ref(0) as Ref<number>', '1 as const', 'x!', '{} satisfies T', '<T,>(v: T): T => v']
const TYPES = [
  ...`string number boolean any unknown object symbol bigint null Date Function T T[] Local Alias Kind Foo.Bar 'a'|'b' 1|true
    string|undefined boolean|string string|boolean Record<string,1> Partial<Local> Array<1> Set<1> Promise<1> [1,2] {a:1}
    Local['x'] Local&{y:1} NonNullable<Alias> Uppercase<'a'> ReturnType<F> Extract<Alias,string> (()=>void)`.split(
    /\s+/,
  ),
  'keyof Local',
  'typeof x',
  'readonly string[]',
  '`a${string}`',
]
const LOCAL_TYPES = 'interface Local { x: number }\ntype Alias = string | number | null\ntype F = () => string'
const RUNTIME_PROPS = [
  'String',
  '[Boolean, Number]',
  '{ type: Object, default: () => ({}) }',
  '{ required: true }',
  'null',
]

export class Script {
  constructor(random, isTypeScript) {
    this.random = random
    this.isTypeScript = isTypeScript
  }

  blocks() {
    const { random } = this
    const lang = this.isTypeScript ? ' lang="ts"' : ''
    const end = random.pick('\n', ';\n')
    const join = (lines) =>
      lines
        .filter(Boolean)
        .map((line) => (/^[[(`]/.test(line) ? `;${line}` : line) + end)
        .join('')
    const block = (attributes, lines) => `<script${attributes}${lang}>\n${join(lines)}</script>`
    const generic = random.maybe(this.isTypeScript ? 0.15 : 0, ' generic="T extends Foo<string>"')
    const names = random.shuffled(STATE).slice(random.between(0, 2))
    const setup = (declared) => block(` setup${generic}`, this.#setup(declared))
    const shared = () => [
      ...names.slice(0, 2).map((name) => this.#shared(name)),
      random.maybe(0.5, () => this.#default('')),
    ]
    return random.pick(
      () => [setup(names)],
      () => [setup(names)],
      () => [setup(names)],
      () => [block('', shared()), setup(names.slice(2))],
      () => [block('', [VUE_IMPORT, ...this.#imports(), this.#default(this.#options(names))])],
      () => (this.isTypeScript ? [block(random.pick('', ' setup'), ['type T = 1'])] : []),
    )
  }

  #typed(option, otherwise = '') {
    return this.random.pick(this.isTypeScript ? option : otherwise)
  }

  #some(items) {
    return items.filter(() => this.random.chance(0.7))
  }

  #imports() {
    const { random } = this
    return [
      random.pick('', "import Child from './Child.vue'", "import { Child } from './kit'", "import Child from 'kit'"),
      random.pick('', '', "import MyWidget, * as ui from './kit'", "import { widget as myWidget } from './kit'"),
      random.pick('', '', "import { vFocus, vMyDir, unused } from './directives'", "import './effect'"),
      random.maybe(0.3, () => this.#typed("import type { Ref } from 'vue'")),
      random.maybe(0.3, () => this.#typed("import { type Other, OnlyAType } from './kit'\nlet typed: OnlyAType")),
    ]
  }

  #shared(name) {
    const declaration = this.#declaration(name).replace('await ', '')
    return declaration.startsWith('import') ? declaration : this.random.maybe(0.4, 'export ') + declaration
  }

  #declaration(name) {
    const { random } = this
    const value = () =>
      this.isTypeScript && random.chance(0.2) ? random.pick(...TYPED_VALUES) : random.pick(...INITIAL_VALUES)
    const constant = () => `const ${name}${random.maybe(0.15, () => this.#typed(': T'))} = ${value()}`
    return random.pick(
      constant,
      constant,
      constant,
      `const ${name} = ref()`,
      () => `${random.word('let let var')} ${name}${random.maybe(0.8, () => ` = ${value()}`)}`,
      () => `const ${random.pick(`{ ${name} }`, `{ k: ${name} = 1 }`, `[${name}]`, `{ ...${name} }`)} = ${value()}`,
      () => `const ${name} = ${value()}, ${name}2 = ${value()}`,
      () =>
        random.pick(`function ${name}(p) { return p + q }`, `async function ${name}() { await q }`, `class ${name} {}`),
      () => `import ${random.pick(name, `{ ${name} }`, `* as ${name}`)} from '${random.word('./m ./M.vue pkg')}'`,
      () => this.#typed(() => random.pick(`enum ${name} { x, y = 'y' }`, constant, constant, constant), constant),
    )
  }

  #setup(names) {
    const { random } = this
    const statements = [
      ...names.map((name) => this.#declaration(name)),
      random.maybe(0.75, () => this.#props()),
      random.maybe(0.4, () => this.#emits()),
      random.maybe(0.3, () => this.#model('model', '')),
      random.maybe(0.15, () => this.#model('second', "'foo-baz'")),
      random.maybe(0.15, () => random.pick('defineExpose({ x })', 'defineExpose()')),
      random.maybe(0.15, "defineOptions({ name: 'Named', inheritAttrs: false })"),
      random.maybe(
        0.15,
        () => `${random.maybe(0.5, 'const slots = ')}defineSlots${this.#typed('<{ default(): any }>')}()`,
      ),
      random.maybe(0.15, 'const el = ref()'),
      ...random.times(0, 2, () => this.#statement()),
      random.maybe(0.5, () => random.pick(...STATEMENTS, ...(this.isTypeScript ? TYPED_STATEMENTS : []))),
    ]
    // Vue would join a leading `[` to the call that it adds for `v-bind()`, which throws. Vuelo does not.
    const first = statements.some((statement) => statement.startsWith('[')) ? ['begin();'] : []
    return [
      random.maybe(0.9, VUE_IMPORT),
      ...this.#imports(),
      this.#typed(LOCAL_TYPES),
      ...first,
      ...random.shuffled(statements),
    ]
  }

  #statement() {
    return this.random.pick(
      'watch(() => p, (q) => use({ p, q, fooBar }))',
      'await ready',
      'if (x) await one()\nelse { use(await two(await three)) }',
      'for (const q of x) { use(q); await q }',
      '// a comment',
      '[1].forEach(() => fooBar)',
      'use(function p() { return p }, class { q = q }, q.x, `${p}`)',
      () =>
        this.#typed(
          'export interface Exported { a: 1 }\ndeclare const ambient: 1'.replaceAll(
            /Exported|ambient/g,
            (name) => name + this.random.between(0, 999),
          ),
        ),
      () => this.#typed('use(x as T, <T>y, z!, class<T> { private a?: T })'),
    )
  }

  #props() {
    const { random } = this
    const names = this.#some(PROPS)
    const defaults = () => random.pick('1', "'d'", '() => []', 'undefined', 'outside', '{}', 'true')
    const runtime = random.pick(
      `defineProps(${JSON.stringify(names)})`,
      `defineProps({ ${names.map((name) => `${name}: ${random.pick(...RUNTIME_PROPS)}`)} })`,
      "defineProps({ ...outside, 'foo-bar': String, p: Number })",
    )
    const member = (name) => `${random.pick(name, name, `'${name}'`)}${random.pick(':', '?:')} ${random.pick(...TYPES)}`
    const shape = `{ ${names.map(member).join('; ')} }`
    const [declared, type] = random.pick(
      ['', shape],
      ['', shape],
      [`interface Props extends Local ${shape}\n`, 'Props'],
      [
        `type Props = ${shape}\n`,
        random.pick('Props & Local', 'Partial<Props>', "Omit<Props, 'q'>", 'Required<Props>'),
      ],
    )
    const isTyped = this.isTypeScript && random.chance(0.8)
    const call = isTyped ? `defineProps<${type}>()` : runtime
    const given = this.#some(names).map((name) => random.pick(`${name}: ${defaults()}`, `${name}() { return 1 }`))
    const entries = this.#some(names).map((name) =>
      random.pick(name, name, `${name} = outside`, `${name}: ${name}Alias`),
    )
    const literalDefaults = this.#some(names).map((name) => `${name} = ${defaults()}`)
    const withDefaults = `withDefaults(${call}, ${random.pick(`{ ${given} }`, `{ ${given} }`, '{ ...outside }', 'outside')})`
    const statement = random.pick(
      call,
      `const props = ${call}`,
      `const { ${[...entries, random.maybe(0.3, '...others')].filter(Boolean)} } = ${call}`,
      `const { ${literalDefaults} } = ${call}`,
      isTyped ? random.maybe(0.7, 'const props = ') + withDefaults : call,
    )
    return (isTyped ? declared : '') + statement
  }

  #emits() {
    const { random } = this
    const runtime = () => random.pick("(['go', 'update:p'])", '({ go: null, stop: (x) => !!x })')
    const typed = () =>
      random.pick(
        "<{ (e: 'go' | 'a-b', x: 1): void; (e: 'c'): void }>()",
        "<{ go: [x: 1]; 'a:b': [] }>()",
        "<(e: 'go') => void>()",
        runtime,
      )
    return `${random.maybe(0.7, 'const emit = ')}defineEmits${this.#typed(typed, runtime)}`
  }

  #model(variable, name) {
    const { random } = this
    const options = random.pick(
      '',
      '',
      '{ required: true }',
      '{ default: 1, set: (v) => v }',
      '{ get(v) { return v }, type: String }',
      '{ ...outside }',
    )
    const type = random.maybe(0.7, () => this.#typed(() => `<${random.pick(...TYPES)}>`))
    const target = random.pick(
      `const ${variable} = `,
      `const ${variable} = `,
      `const [${variable}, ${variable}Flags] = `,
      '',
    )
    return `${target}defineModel${type}(${[name, options].filter(Boolean).join(', ')})`
  }

  #options([first, second, third, fourth]) {
    const { random } = this
    return this.#some([
      random.pick(`props: ${JSON.stringify(PROPS)}`, "props: { p: String, 'foo-bar': Number }"),
      random.pick(`data() { return { ${first}: 1 } }`, `data: () => ({ ${first}: 1 })`),
      `computed: { ${second}() { return 1 }, ...more }`,
      random.pick(`methods: { ${third}() {} }`, `inject: ['${third}']`),
      `setup() { return { ${fourth}, Child } }`,
      'components: { Child }',
    ]).join(',\n')
  }

  #default(options) {
    const object = `{ ${options || "name: 'Shared'"} }`
    return this.random.pick(
      `export default ${object}`,
      `export default ${object}`,
      `export default defineComponent(${object})`,
      `const component = ${object}\nexport default component`,
      `const component = ${object}\nexport { component as default }`,
    )
  }
}
