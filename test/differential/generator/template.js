// Templates.
import { Attributes } from './attributes.js'
import { Expressions } from './expressions.js'
import { NODES } from './rarities.js'

const ELEMENTS = 'div div div span p ul li button a section h1 label b table tr td pre'
const COMPONENTS = 'Child Child child my-widget MyWidget ui.Button Unknown router-link Generated A Fn'
const TEXTS = [
  'text',
  ' ',
  '\n  ',
  ' two  words ',
  '&lt;&amp;&nbsp;&copy &#x1F600;',
  '"q" \'r\' `s` ${t} \\',
  '日本語',
  '\n',
]

export class Template {
  constructor(random, isTypeScript) {
    this.random = random
    this.expressions = new Expressions(random, isTypeScript)
    this.attributes = new Attributes(random, this.expressions)
    /** How many more nodes may have children. */
    this.budget = random.between(1, 9)
  }

  root() {
    const { random } = this
    return random.pick(
      () => this.#tag(),
      () => this.#node(),
      () => this.#children(1),
      () => `<div>${this.#children(1)}</div>`,
    )
  }

  #children(least = 0) {
    const { random } = this
    if (this.budget-- <= 0) return random.times(least, 2, () => this.#text()).join('')
    return random.times(least, 3, () => this.#node()).join(random.pick('', '', ' ', '\n  '))
  }

  #text() {
    const interpolation = () => `{{ ${this.expressions.any()} }}`
    return this.random.pick(...TEXTS.slice(0, 2), () => this.random.pick(...TEXTS), interpolation, interpolation)
  }

  #node() {
    const tag = () => this.#tag()
    return this.random.pick(
      tag,
      tag,
      tag,
      tag,
      () => this.#text(),
      () => this.#text(),
      () => this.random.pick(...NODES),
      () => this.#branches((directive) => this.#carrier([directive])),
      () => this.#loop((directive) => this.#carrier([directive, this.#key()])),
      () =>
        this.random.pick(
          '<!-- note -->',
          () => this.#staticRun(),
          () => this.#static(1),
        ),
    )
  }

  #key() {
    return this.random.maybe(0.6, () => `:key="${this.expressions.any(2)}"`)
  }

  /** What a structural directive is put on. */
  #carrier(directives) {
    if (this.random.chance(0.3)) return this.#write('template', directives, this.#children())
    const isLoop = directives[0].startsWith('v-for')
    if (!isLoop && this.random.chance(0.1)) return this.#loop((loop) => this.#tag([...directives, loop, this.#key()]))
    return this.#tag([...directives, this.random.maybe(isLoop ? 0.1 : 0, 'v-memo="[a, item]"')])
  }

  #branches(make) {
    const { random, expressions } = this
    const directives = [
      `v-if="${expressions.any(1)}"`,
      ...random.times(0, 1, () => `v-else-if="${expressions.any(2)}"`),
    ]
    if (random.chance(0.5)) directives.push('v-else')
    return directives.map(make).join(random.pick('', '\n', '\n', ' <!-- between --> '))
  }

  #loop(make) {
    const { random, expressions } = this
    const [value, names] = expressions.pattern()
    const extra = random.pick([], [], ['i'], ['k', 'i'])
    const alias = extra.length || random.chance(0.1) ? `(${[value, ...extra].join(', ')})` : value
    const source = random.pick('list', '3', '[1, 2]', () => expressions.any(1).trim())
    return expressions.within([...names, ...extra], () => make(`v-for="${alias} ${random.word('in in of')} ${source}"`))
  }

  #write(tag, attributes, children) {
    const open = `<${tag}${this.attributes.join(attributes)}`
    if (/^(input|img|br|source)$/.test(tag)) return open + this.random.pick('>', ' />')
    return children || this.random.chance(0.5) ? `${open}>${children}</${tag}>` : `${open} />`
  }

  #tag(directives = []) {
    const { random, attributes, expressions } = this
    const given = [...random.times(0, random.pick(0, 1, 2, 4), () => attributes.any()), ...directives]
    const element = () => this.#write(random.word(ELEMENTS), given, this.#children())
    const component = () => this.#component(random.word(COMPONENTS), given)
    const asset = ([tag, ...urls]) => this.#write(tag, [...given, ...urls], '')
    return random.pick(
      element,
      element,
      element,
      component,
      component,
      () => this.#control(given),
      () => this.#outlet(given),
      () => this.#builtIn(given),
      () =>
        random.pick(
          () => asset(attributes.asset()),
          () => this.#write('p', [...given, `v-${random.word('html text')}="${expressions.any()}"`], ''),
          () => this.#write('div', directives, `<p v-pre :a="b" @c>{{ d }}<Child v-if="e" /></p>`),
          () => this.#write('svg', given, `<path d="M0" /><foreignObject>${this.#children()}</foreignObject>`),
          () => this.#write(random.word('svg math'), given, this.#write(random.word('g mi a'), [attributes.any()], '')),
          () => this.#write(random.word('pre textarea'), given, `\n a\n  ${this.#text()}\n`),
        ),
    )
  }

  #control(given) {
    const { random, attributes } = this
    const model = random.maybe(0.85, () => attributes.model(false))
    const option = (...more) => this.#write('option', [...more, attributes.controlValue()], this.#text())
    const options = () =>
      random.pick(
        option,
        () => this.#loop(option),
        () => `<optgroup>${option()}</optgroup>`,
      )
    const rest = [...given.filter((attribute) => !/^(:|v-bind:)value/.test(attribute)), model]
    const type = attributes.inputType()
    const value = /checkbox|radio/.test(type) ? attributes.controlValue() : ''
    return random.pick(
      () => this.#write('input', [...rest, type, value], ''),
      () => this.#write('input', [...rest, type, value], ''),
      () => this.#write('textarea', rest, ''),
      () => this.#write('select', rest, random.times(1, 2, options).join('')),
    )
  }

  #outlet(given) {
    const name = this.random.pick(
      '',
      '',
      'name="header"',
      ':name="a"',
      ':name',
      () => `:name="${this.expressions.any(1)}"`,
    )
    const allowed = given.filter((attribute) => !/^v-(show|focus|my-dir|other)/.test(attribute))
    return this.#write(
      'slot',
      [...allowed, name],
      this.random.maybe(0.4, () => this.#children()),
    )
  }

  #builtIn(given) {
    const { random } = this
    const single = () =>
      random.pick(
        () => this.#tag(),
        () => this.#branches((branch) => this.#tag([branch])),
      )
    const is = random.pick('is="div"', 'is="Child"', ':is="Child"', ':is', () => `:is="${this.expressions.any(1)}"`)
    const tag = random.pick('', 'tag="ul"', ':tag="a"')
    return random.pick(
      () => this.#component(random.word('component component Component'), [...given, is]),
      () =>
        this.#write(random.word('button tr'), [...given, random.pick('is="vue:Child"', 'is="x-y"')], this.#children()),
      () => this.#write(random.word('Transition transition'), [...given, random.maybe(0.3, 'appear')], single()),
      () => this.#write(random.word('TransitionGroup transition-group'), [...given, tag], this.#children()),
      () => this.#write(random.word('KeepAlive keep-alive'), given, single()),
      () =>
        this.#write(
          random.word('Teleport teleport'),
          [...given, random.pick('to="body"', ':to="a"')],
          this.#children(),
        ),
      () => this.#component(random.word('Suspense suspense'), given),
    )
  }

  #component(tag, given) {
    const { random, attributes } = this
    const all = [...given, random.maybe(0.2, () => attributes.model(true))]
    const named = () => random.shuffled(['default', 'header', 'foo-bar', 'item.x']).slice(0, random.between(1, 3))
    return random.pick(
      () => this.#write(tag, all, ''),
      () => this.#write(tag, all, this.#children()),
      () => this.#slot(random.word('default header'), (slot) => this.#write(tag, [...all, slot], this.#children())),
      () => {
        const names = named()
        const implicit = random.maybe(names.includes('default') ? 0 : 0.4, () => this.#children())
        return this.#write(
          tag,
          all,
          names.map((name) => this.#slotTemplate(name)).join(random.pick('', '\n')) + implicit,
        )
      },
    )
  }

  #slotTemplate(name) {
    const write = (...more) => this.#slot(name, (slot) => this.#write('template', [slot, ...more], this.#children()))
    return this.random.pick(
      write,
      write,
      write,
      () => this.#branches((branch) => write(branch)),
      () => this.#loop(write),
    )
  }

  #slot(name, make) {
    const { random, expressions } = this
    const [pattern, names] = random.chance(0.5) ? expressions.pattern() : ['', []]
    const head = random.pick(`#${name}`, `#${name}`, `v-slot:${name}`, () => `#[${expressions.name()}]`)
    const type = random.maybe(expressions.isTypeScript ? 0.2 : 0, ': { a: T }')
    const slot = (name === 'default' && random.chance(0.3) ? 'v-slot' : head) + (pattern && `="${pattern}${type}"`)
    return expressions.within(names, () => make(slot))
  }

  #static(depth) {
    const { random, attributes, expressions } = this
    const constants = random.times(0, 2, () => attributes.constant())
    const text = () => random.pick(...TEXTS, '<!-- c -->', () => `{{ ${expressions.literal()} }}`)
    const children = () =>
      random.times(0, 3, () => (depth && random.chance(0.5) ? this.#static(depth - 1) : text())).join('')
    if (random.chance(0.9)) return this.#write(random.word('div span p li b br svg a i em'), constants, children())
    const [tag, ...urls] = attributes.asset()
    return random.pick(
      () => this.#write(tag, urls, ''),
      () => this.#write(random.word('td option pre select'), [...constants, attributes.controlValue()], children()),
      () => this.#write('p', [`v-${random.word('html text')}="${expressions.literal()}"`], ''),
    )
  }

  /** Enough static siblings to come near the thresholds at which they become one string of HTML. */
  #staticRun() {
    const { random } = this
    const plain = random.pick('<i class="n">n</i>', '<b>n</b>')
    const sibling = () => (random.chance(0.3) ? this.#static(1) : plain)
    const run = random.times(3, plain.includes('class') ? 7 : 14, sibling).join(random.pick('', ' '))
    return random.pick(run, `<div>${run}</div>`)
  }
}
