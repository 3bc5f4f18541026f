// Random templates for what only Vapor does: locals for repeated reads, paths, anchors, end tags and flags. Few names
// are used, so that they repeat.
import { Random } from '../differential/generator/random.js'

const SCRIPT = `import { ref, reactive } from 'vue'
import Card from './Card.vue'
import { maybe, vTip, child } from './shared.js'
const { size, label: title } = defineProps(['size', 'label'])
const a = ref(), b = ref(), box = reactive({}), LIMIT = 3
let loose = 1
function run() {}`

const TAGS = 'div div div p span span b a ul li button table tr td section select option textarea pre svg g h1 template'

class Generator {
  constructor(seed) {
    this.random = new Random(seed)
    this.isTypeScript = this.random.chance(0.25)
  }

  name = () => this.random.word('a a a b b box maybe loose size title LIMIT item item i child a_b')

  path = () => {
    const { random, name } = this
    const step = () => random.word(`.b .b .id .id ?.b ?.[a] [0] ['k'] [${name()}] [${name()}.id]`)
    const steps = random.times(1, random.pick(1, 1, 2, 3), step)
    // Vue garbles what follows a repeated `a[b][c]`, and Vuelo does not.
    const last = steps.findIndex((step, index) => index > 0 && /\[\w+\]/.test(step))
    return name() + random.maybe(this.isTypeScript ? 0.1 : 0, '!') + steps.slice(0, last + 1 || 3).join('')
  }

  literal = () =>
    this.random.pick('1', '0', "'x'", "''", 'true', 'false', 'null', 'undefined', '`t`', '-1', '[1]', "'a b'")

  expression = (depth = 2) => {
    const { random, name, path, literal } = this
    const inner = () => this.expression(depth - 1)
    if (this.last && random.chance(0.25)) return this.last
    if (depth <= 0 || random.chance(0.45)) return random.pick(name, name, path, path, literal, 'item.id')
    const made = random.pick(
      () => `${inner()} + ${inner()}`,
      () => `${inner()} === ${inner()}`,
      () => `item.id === ${name()}`,
      () => `!${path()}`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () => `run(${inner()})`,
      () => `${path()}(${inner()})`,
      () => `Math.max(${inner()})`,
      () => `[${inner()}, ${inner()}]`,
      () => `({ k: ${inner()}, ${name()} })`,
      () => `(${inner()} || ${inner()}).id`,
      () => `${name()}.map((x) => x.id + ${inner()})`,
      () => `\`a\${${inner()}}\``,
      () => (this.isTypeScript ? `(${inner()} as any)` : inner()),
    )
    return (this.last = made)
  }

  classes = () => {
    const { random, expression } = this
    return random.pick(
      expression,
      () => `{ on: ${expression()}, 'a b': ${expression()} }`,
      () => `{ ${this.name()} }`,
      () => `${expression()} ? ${random.pick("'on' : ''", "null : 'off'", "'on' : 'off'")}`,
      '{ on: true, off: false }',
    )
  }

  handler = () =>
    this.random.pick(
      'run',
      'maybe',
      this.path,
      'a++',
      'loose = $event',
      'loose++',
      'run(a); b = 1',
      '() => run(item)',
      '',
    )

  prop = (isComponent) => {
    const { random, expression, handler } = this
    const modifiers = () =>
      random.times(0, 2, () => `.${random.word('stop prevent enter once right delegate delegate')}`).join('')
    return random.pick(
      () =>
        `${random.word('id title class style key ref value disabled data-x')}="${random.word('x a top:0 &amp;&quot; ')}"`,
      ...Array(4).fill(
        () => `:${random.word('id title value disabled hidden data-x width form innerHTML')}="${expression()}"`,
      ),
      () => `:${random.word('foo-bar [a] value')}.${random.word('prop attr camel')}="${expression()}"`,
      () => `:class="${this.classes()}"`,
      () => `:style="${random.pick(expression, "{ top: 0, marginTop: '1px' }")}"`,
      () => `:${random.word('key ref [a] [box.id]')}="${expression()}"`,
      () => `:${random.word('key size a')}`,
      () => `@${random.word('click click keyup my-event [a] update:modelValue')}${modifiers()}="${handler()}"`,
      () => `v-${random.word('bind on')}="${random.pick(expression, () => `{ id: ${expression()}, click: 'x' }`)}"`,
      () => random.pick('v-once', `v-show="${expression()}"`, 'v-tip', `v-other:x.y="${expression()}"`),
      () => (isComponent ? `v-model${random.word(' :title :[a] .trim :model.lazy')}="${this.target()}"` : ''),
    )
  }

  target = () => this.random.pick('a', 'loose', 'maybe', 'box.id', 'item.id', 'box[a]')

  loop = () => {
    const { random } = this
    const aliases = random.pick(
      'item',
      'item',
      '(item, i)',
      '(item, , i)',
      '{ id: item, b = a }',
      '[item, ...i]',
      '{ item, ...i }',
    )
    return `v-for="${aliases} in ${this.expression(1)}"${random.maybe(0.7, () => ` :key="${random.word('item.id item.id item i')}"`)}`
  }

  props(isComponent) {
    const props = this.random.times(0, this.random.pick(0, 0, 1, 2, 4), () => this.prop(isComponent))
    return [...new Map(props.map((prop) => [prop.split('=')[0], prop])).values()].join(' ')
  }

  slots(depth) {
    const { random } = this
    const slot = (name, directive = '') =>
      `<template #${name}${random.pick('', '', '="item"', '="{ item, i = 1 }"')} ${directive}>${this.children(depth)}</template>`
    return random.times(1, 3, (index) =>
      random.pick(
        () => slot(`s${index}`),
        () => slot(String(9 - index)),
        () => slot('[a]', random.maybe(0.5, this.loop)),
        () =>
          slot('x', 'v-if="a"') +
          random.maybe(0.5, () => slot('y', 'v-else-if="b"')) +
          random.maybe(0.5, () => slot('z', 'v-else')),
        () => this.node(depth),
      ),
    )
  }

  element(depth, directives = '') {
    const { random } = this
    const tag = (name, props, content) => `<${name} ${directives} ${props}>${content}</${name}>`
    const children = () => this.children(depth - 1)
    const plain = () => tag(random.word(TAGS), this.props(false), children())
    return random.pick(
      ...Array(7).fill(plain),
      () => `<input ${directives} ${random.pick('', 'type="checkbox"', ':type="a"')} v-model="${this.target()}">`,
      () => `<img ${directives} src="./a.png${random.maybe(0.3, '#x')}">`,
      () => tag(random.word('p div template'), `v-${random.word('text html')}="${this.expression()}"`, ''),
      () => tag(random.word('Card Card other-one Teleport Generated'), this.props(true), children()),
      () => tag(random.word('Card Another'), this.props(true), this.slots(depth - 1).join('')),
      () => tag('component', `${random.pick('is="p"', ':is="a"')} ${this.props(true)}`, children()),
      () => tag(random.word('Transition transition-group KeepAlive'), '', this.element(depth - 1)),
      () =>
        tag(
          'slot',
          random.pick('', 'name="x"', ':name="a" :foo-bar="b"', 'v-bind="a" @x="a++"'),
          random.maybe(0.5, children),
        ),
      () => (directives ? tag('template', '', children()) : plain()),
    )
  }

  node(depth) {
    const { random } = this
    const text = () =>
      random.pick('text', ' ', 'a &lt; b', '<!-- note -->', ...Array(3).fill(() => `{{ ${this.expression()} }}`))
    if (depth <= 0) return text()
    const branch = (directive) => this.element(depth, directive + random.maybe(0.1, () => ` ${this.loop()}`))
    const later = (directive) => random.maybe(0.5, () => random.pick('', '', ' ', '<!-- why -->') + branch(directive))
    return random.pick(
      text,
      text,
      ...Array(4).fill(() => this.element(depth)),
      () => this.element(depth, this.loop()),
      () => branch(`v-if="${this.expression()}"`) + later('v-else-if="b"') + later('v-else'),
    )
  }

  children(depth) {
    return this.random.times(0, this.random.pick(1, 2, 4), () => this.node(depth)).join('')
  }
}

export function generateVapor(seed) {
  const generator = new Generator(seed)
  const { random, isTypeScript } = generator
  const template = random.times(1, random.pick(1, 1, 2), () => generator.node(random.between(2, 4))).join('')
  return `<script setup vapor${isTypeScript ? ' lang="ts"' : ''}>\n${SCRIPT}\n</script>
<template>${template}</template>${random.maybe(0.2, '\n<style scoped>p { top: 0 }</style>')}\n`
}
