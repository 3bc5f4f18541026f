// Stylesheets.

const SIMPLE = String.raw`.a .b .a.b #id div a[href] [x="a,b"] [y=z] * & &.on .sm\:p-1\/2 svg|a .日本`.split(' ')
const PSEUDO = ':hover ::before :root :nth-child(2n+1) :lang("a") ::-webkit-scrollbar :first-child:focus ::part(x)'
const COMBINATORS = [' ', ' ', ' ', ' > ', '>', ' + ', '~ ', '\n  ', ' /* c */ ']
const DECLARATIONS = [
  'color: red',
  'color: v-bind(a)',
  `width: calc(v-bind('obj.x + "px"') * v-bind( p )) !important`,
  'top: v-bind("fn(b)") /* v-bind(c) */',
  'background: url(//h.test/a;b.png)',
  'content: "};/*"',
  '--custom: { a: b }',
  'animation: 1s  fade, spin 2s !important',
  '-webkit-animation-name: other , fade',
  '*zoom: 1',
  '@apply p-1 hover:p-2',
]

export class Style {
  constructor(random) {
    this.random = random
  }

  /** Each module has a name of its own: under TypeScript, Vite drops the CSS of one that a later one replaces. */
  block(index) {
    const attributes = this.random.pick(
      '',
      ' scoped',
      ' scoped',
      ' scoped',
      index ? ' module="other"' : ' module',
      ' scoped lang="css"',
    )
    return `<style${attributes}>\n${this.sheet()}\n</style>`
  }

  sheet() {
    return this.random.times(1, 3, () => this.#rule(0)).join(this.random.pick('', '\n', '\n\n  '))
  }

  #rule(depth) {
    const { random } = this
    const rule = () => `${this.#list(0)}${random.pick('', ' ')}{${this.#body(depth)}}`
    return random.pick(
      rule,
      rule,
      rule,
      rule,
      () => `@${random.pick('media (a: 1)', 'supports (b)', 'layer c')} {${depth ? this.#body(depth) : this.#rule(1)}}`,
      () => `@${random.word('keyframes -moz-keyframes')} ${random.word('fade spin')} { from { top: 0 } 50.5%, to {} }`,
    )
  }

  #body(depth) {
    const { random } = this
    const declaration = () => `${random.pick(...DECLARATIONS)};`
    const nested = () => (depth < 2 ? this.#rule(depth + 1) : '')
    const items = random.times(0, 3, () => random.pick(declaration, declaration, declaration, '/* note */', nested))
    return items.join(random.pick('', '\n  ')).replace(/;$/, random.pick(';', '', ' '))
  }

  #list(depth) {
    return this.random.times(1, 2, () => this.#selector(depth)).join(this.random.pick(',', ', ', ' ,\n'))
  }

  #selector(depth) {
    const { random } = this
    const combinator = () =>
      random.chance(0.06) ? random.pick(' >>> ', ' /deep/ ', ' ::v-deep ', '::v-deep ') : random.pick(...COMBINATORS)
    return random
      .times(1, depth ? 2 : 3, (index) => (index ? combinator() : random.maybe(0.05, '> ')) + this.#compound(depth))
      .join('')
  }

  #compound(depth) {
    const { random } = this
    const padding = random.maybe(0.15, ' ')
    const name = random.word(':is :is :where :not :has :deep :deep :deep ::v-deep :slotted :global :host')
    const functional = () => (depth < 2 ? `${name}(${padding}${this.#list(depth + 1)}${padding})` : ':empty')
    const pseudo = () => random.pick(() => random.word(PSEUDO), functional)
    const simple = random.pick(...SIMPLE, String.raw`.\31 0`)
    return random.pick(
      simple,
      simple,
      () => simple + pseudo(),
      pseudo,
      () => pseudo() + random.pick('.c', pseudo),
    )
  }
}
