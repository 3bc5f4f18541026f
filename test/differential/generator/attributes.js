// Attributes and the directives that do not change the shape of the tree.
import { ATTRIBUTES } from './rarities.js'

const URLS = `./a.png ../b.svg#icon @/c.png ~pkg/d.png ~/e.png /f.png https://h.test/g.png //h.test/g.png #frag
  data:image/png;base64,AA h.png ./i%20j.png ./k.png?url #alias/l.png`.split(/\s+/)
const STATIC = [
  'id="x"',
  'title="a &amp; &quot;b&quot; <c>"',
  'alt=\'say "hi"\'',
  'data-n=1',
  'aria-label=""',
  'disabled',
  'hidden="hidden"',
  'class="a  b\n c"',
  'class="one"',
  'class=""',
  'style="color: red; background: url(a;b); /* c */ --x:1"',
  'style=""',
  'ref="el"',
  'ref="a"',
  'key="k"',
  'foo-bar="`${x}` \\"',
  'tabindex="0"',
  'value="v"',
  'onclick="go()"',
]
const BOUND =
  `id title foo-bar fooBar value disabled checked data-x aria-hidden key ref onClick onVnodeMounted innerHTML
  textContent for readonly hidden draggable view-box xlink:href modelValue`.split(/\s+/)
const EVENTS = `click click input keyup keydown.enter foo-bar fooBar update:modelValue update:foo-bar vue:mounted
  vue:before-update contextmenu`.split(/\s+/)
const EVENT_MODIFIERS = 'stop prevent self once capture passive ctrl exact left right middle esc page-down native'

export class Attributes {
  constructor(random, expressions) {
    this.random = random
    this.expressions = expressions
  }

  /** Attributes without repeats, which Vue refuses. */
  join(attributes) {
    const byName = new Map(attributes.filter(Boolean).map((attribute) => [attribute.split(/ ?=/)[0], attribute]))
    return this.random
      .shuffled([...byName.values()])
      .map((attribute) => ` ${attribute}`)
      .join('')
  }

  /** One that leaves its element static. */
  constant() {
    const { random } = this
    return random.pick(
      () => random.pick(...STATIC.filter((attribute) => !attribute.startsWith('ref'))),
      () => random.pick(...STATIC.slice(0, 3), () => random.pick(...ATTRIBUTES)),
      () => `:${random.word('id title disabled data-x hidden')}="${this.expressions.literal()}"`,
      () => random.pick(`:class="['a', { b: true }]"`, `:style="{ fontSize: '1px', top: 0 }"`, ':id="a"'),
    )
  }

  any() {
    const { random, expressions } = this
    const value = () => expressions.any()
    return random.pick(
      () => random.pick(...STATIC),
      () => random.pick(...STATIC),
      () => random.pick(...ATTRIBUTES),
      () => this.#binding(),
      () => this.#binding(),
      () => this.#listener(),
      () => this.#listener(),
      () =>
        `:${random.word('class style')}="${random.pick(
          value,
          () => expressions.object(1),
          () => `[${value()}]`,
        )}"`,
      () => `${random.word('v-bind v-bind v-on')}="${random.pick('$attrs', value, () => expressions.object(1))}"`,
      () =>
        random.pick(
          () => `v-show="${value()}"`,
          () => this.#custom(),
          () => this.#rare(),
        ),
    )
  }

  #rare() {
    const { random, expressions } = this
    return random.pick('v-once', 'v-cloak', `v-memo="[${expressions.name()}]"`, ':a', ':foo-bar', '.p', '@click.stop')
  }

  #dynamicArgument() {
    return `[${this.random.pick(() => this.expressions.name(), 'obj.x', '`a${b}`', "'x'")}]`
  }

  #binding() {
    const { random } = this
    const name = random.chance(0.1) ? this.#dynamicArgument() : random.pick(...BOUND)
    const modifier = random.maybe(0.12, () => random.word('.camel .prop .attr .camel.prop'))
    return `${random.word(': : : : v-bind:')}${name}${modifier}="${this.expressions.any()}"`
  }

  #listener() {
    const { random } = this
    const name = random.chance(0.1) ? this.#dynamicArgument() : random.pick(...EVENTS)
    const modifiers = random.maybe(0.35, () => random.times(1, 3, () => `.${random.word(EVENT_MODIFIERS)}`).join(''))
    return `${random.word('@ @ @ v-on:')}${name}${modifiers}="${this.expressions.handler()}"`
  }

  #custom() {
    const { random } = this
    const argument = random.maybe(0.4, () => `:${random.pick('arg', () => this.#dynamicArgument())}`)
    const value = random.maybe(0.7, () => `="${this.expressions.any()}"`)
    return `v-${random.word('focus my-dir other')}${argument}${random.maybe(0.3, '.m.n-o')}${value}`
  }

  model(isComponent) {
    const { random } = this
    const argument = random.maybe(
      isComponent ? 0.5 : 0,
      () => `:${random.pick('x', 'foo-bar', this.#dynamicArgument())}`,
    )
    const modifiers = random.maybe(0.3, () => random.word('.lazy .trim .number .trim.my-own'))
    return `v-model${argument}${modifiers}="${this.expressions.target()}"`
  }

  inputType() {
    const type = () => `type="${this.random.word('text checkbox checkbox radio number')}"`
    return this.random.pick('', type, type, ':type="a"', 'v-bind="obj"')
  }

  controlValue() {
    return this.random.pick('', 'value="v"', ':value="b"', 'true-value="y"', ':true-value="c"', 'multiple')
  }

  /** A tag that can hold a URL, and attributes for it. */
  asset() {
    const { random } = this
    const url = () => random.pick(...URLS)
    const candidates = () =>
      random.times(1, 3, () => url() + random.pick('', ' 2x', '  640w')).join(random.pick(', ', ',\n'))
    return random.pick(
      () => ['img', `src="${url()}"`],
      () => ['img', `src="${url()}"`, `srcset="${candidates()}"`],
      () => ['source', `srcset="${candidates()}"`],
      () => ['video', `poster="${url()}"`, `src="${url()}"`],
      () => [random.word('use image'), `${random.word('href xlink:href')}="${url()}"`],
    )
  }
}
