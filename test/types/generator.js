// Random projects whose component takes its props, events and model from types spread over several files.
import { Random } from '../differential/generator/random.js'

const KEYS = 'a b c size 1 onClick'
const ATOMS = `string number boolean object symbol bigint null undefined any unknown never void true 'x' 1 -1 2n \`t\`
  Date Function Error Promise<1> Map<1,1> ReadonlySet<1> RegExp HTMLElement PropertyKey`.split(/\s+/)

class Writer {
  /** The declarations that are in scope, by what they are good for. */
  names = { object: [], value: [], keys: [], generic: [] }
  parameters = []

  constructor(random) {
    this.random = random
  }

  known(kind, otherwise) {
    return this.names[kind].length ? this.random.pick(...this.names[kind]) : otherwise
  }

  ignore() {
    return this.random.maybe(0.03, '/* @vue-ignore */ ')
  }

  keys(depth) {
    const { random } = this
    const literal = () => `'${random.word(KEYS)}'`
    if (depth <= 0 || random.chance(0.5)) return random.pick(literal, () => this.known('keys', literal()))
    const keys = () => this.keys(depth - 1)
    return random.pick(
      () => `${keys()} | ${keys()}`,
      () => `${keys()} | ${keys()}`,
      () => `\`on\${${keys()}}-\${${keys()}}\``,
      () => `${random.word('Capitalize Uncapitalize Uppercase Lowercase')}<${keys()}>`,
      () => `${random.word('Exclude Extract')}<${keys()}, ${keys()}>`,
    )
  }

  members(depth) {
    const { random } = this
    const member = () => {
      const key = this.ignore() + random.pick(random.word(KEYS), `'${random.word(KEYS)}'`) + random.maybe(0.4, '?')
      if (random.chance(0.85)) return `${key}: ${this.value(depth - 1)}`
      return random.pick(
        `${key}(): ${this.value(0)}`,
        `[key: string]: 1`,
        `(e: ${this.keys(1)}): void`,
        'new (): 1',
        key,
      )
    }
    return `{ ${random.times(0, 4, member).join('; ')} }`
  }

  object(depth) {
    const { random } = this
    if (depth <= 0) return this.known('object', '{ a: 1 }')
    const object = () => this.object(depth - 1)
    return random.pick(
      () => this.members(depth),
      () => this.members(depth),
      () => this.known('object', '{}'),
      () => this.instance(depth),
      () => `${this.ignore()}${object()} ${random.word('& & |')} ${this.ignore()}${object()}`,
      () => `(${object()})`,
      () => `${random.word('Partial Required Readonly')}<${object()}>`,
      () => `${random.word('Omit Omit Omit Pick')}<${object()}, ${this.keys(2)}>`,
      () =>
        `{ [K in ${this.keys(2)}${random.maybe(0.3, ' as `x${K}`')}]${random.pick('', '?', '-?')}: ${random.pick('K', this.value(1))} }`,
      () => (random.chance(0.3) ? `{ inner: ${object()} }['inner']` : object()),
    )
  }

  instance(depth) {
    const name = this.known('generic')
    return name ? `${name}<${this.random.times(1, 2, () => this.value(depth - 1)).join(', ')}>` : '{}'
  }

  value(depth) {
    const { random } = this
    const atom = () => random.pick(...ATOMS, ...this.parameters, ...this.parameters, ...this.parameters)
    const named = () => this.known(random.word('object value value keys'), 'boolean')
    if (depth <= 0) return random.pick(atom, named)
    const value = () => this.value(depth - 1)
    return random.pick(
      atom,
      named,
      () => this.object(depth - 1),
      () => this.instance(depth),
      () => `${this.ignore()}${value()} ${random.word('| | &')} ${value()}`,
      () => random.pick(`(${value()})[]`, `readonly [${value()}]`, '(() => void)', '(new () => 1)'),
      () =>
        `keyof ${random.pick(
          named,
          atom,
          () => `(${value()})`,
          () => `Record<${value()}, 1>`,
        )}`,
      () => `${named()}[${random.pick(() => this.keys(1), 'number', 'string')}]`,
      () => `[${value()}, ${value()}][number]`,
      () => `${random.word('NonNullable MaybeRef MaybeRefOrGetter Ref Array OmitThisParameter')}<${value()}>`,
      () => `${random.word('Exclude Extract')}<${value()}, ${value()}>`,
      () => random.pick('typeof declared', '{ [K in keyof T]: T[K] }', '(1 extends 1 ? 1 : 2)'),
    )
  }

  /** A declaration's kind, its text, and what follows its name in a reference. */
  declaration(name) {
    const { random } = this
    const base = this.known('object', 'Object')
    const bases = () => random.maybe(base.startsWith('import(') ? 0 : 0.5, ` extends ${this.ignore()}${base}`)
    const generic = (write) => {
      this.parameters = ['T', 'U']
      const text = write(`${name}<T, U = ${random.pick('T', 'T[]', 'boolean')}>`)
      this.parameters = []
      return ['generic', [text], '']
    }
    return random.pick(
      () => ['object', random.times(1, 2, () => `interface ${name}${bases()} ${this.members(3)}`), ''],
      () => ['object', [`type ${name} = ${this.object(3)}`], ''],
      () => ['value', [`type ${name} = ${this.value(3)}`], ''],
      () => ['keys', [`type ${name} = ${this.keys(2)}`], ''],
      () => generic((head) => random.pick(`interface ${head} ${this.members(2)}`, `type ${head} = ${this.object(2)}`)),
      () => generic((head) => `type ${head} = ${random.pick(this.members(2), this.value(2))}`),
      () => [
        'value',
        [random.pick(`class ${name} {}`, `enum ${name} { A${random.pick('', " = 'a'", ' = -1')}, B = 2 }`)],
        '',
      ],
      () => [
        'object',
        [
          `${random.maybe(0.5, 'declare ')}namespace ${name} { ${random.maybe(0.9, 'export ')}type In = ${this.object(2)} }`,
        ],
        '.In',
      ],
    )
  }
}

/** The files of a project. `App.vue` is the component. */
export function generateProject(seed) {
  const random = new Random(seed)
  const files = {}
  const exported = []
  let count = 0
  const script = (isLast) => {
    const writer = new Writer(random)
    const lines = [`declare const declared: ${writer.value(1)}`]
    for (const { kind, name, suffix, source } of exported.filter(() => random.chance(0.6))) {
      const from = random.pick(source, source, './barrel')
      if (!isLast && from !== source) continue
      if (random.chance(0.15)) writer.names[kind].push(`import('${from}').${name}${suffix}`)
      else {
        lines.unshift(`import type { ${name} as Imported${name} } from '${from}'`)
        writer.names[kind].push(`Imported${name}${suffix}`)
      }
    }
    const own = random.times(1, 4, () => {
      const name = `T${count++}`
      const [kind, texts, suffix] = writer.declaration(name)
      const isInline = !isLast && random.chance(0.7)
      lines.push(...texts.map((text) => (isInline ? `export ${text}` : text)))
      if (!isInline && !isLast) lines.push(`export type { ${name} }`)
      writer.names[kind].push(name + suffix)
      return { kind, name, suffix }
    })
    return { writer, own, text: lines.join(';\n') }
  }
  const barrel = random.times(1, 3, (index) => {
    const { own, text } = script(false)
    const [file, source] = random.pick(
      [`f${index}.ts`, `./f${index}`],
      [`f${index}/index.ts`, `./f${index}/index.js`],
      [`F${index}.vue`, `./F${index}.vue`],
    )
    const code = file.includes('/') ? text.replaceAll("'./", "'../") : text
    files[file] = file.endsWith('.vue') ? `<script lang="ts">\n${code}\n</script>` : code
    exported.push(...own.map((declaration) => ({ ...declaration, source })))
    const names = own.map(({ name }) => name).join(', ')
    return random.pick(
      `export * from '${source}'`,
      `export type { ${names} } from '${source}'`,
      `import type { ${names} } from '${source}'\nexport type { ${names} }`,
    )
  })
  files['barrel.ts'] = barrel.join('\n')
  const { writer, text } = script(true)
  const events = random.pick(
    writer.object(1),
    `(e: ${writer.keys(1)}) => void`,
    `{ (e: ${writer.keys(0)}): void; (e: 'z'): void }`,
  )
  files['App.vue'] = `<script setup lang="ts">
${text};
defineProps<${random.pick(writer.object(3), writer.members(3))}>()
${random.maybe(0.3, `defineEmits<${events}>()`)}
defineModel<${writer.value(2)}>()
</script>`
  return files
}
