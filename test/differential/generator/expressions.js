// Template expressions. They use single quotes only, so that they fit in an attribute.

/** The names that a script may declare, each as any kind of binding. */
export const STATE = ['a', 'b', 'c', 'list', 'fn', 'obj']
export const PROPS = ['p', 'q', 'fooBar']

const LITERALS = [
  ...`1 0 -1 1.5 1e3 0x10 true false null undefined 'x' '' '<b>&' '1' \`t\` [] {} [1,2] NaN  10n`.split(' '),
  "'a b'",
  "{ k: 1, 'l-m': true }",
  "'it\\'s'",
  '1 + 2',
  "'a' + 'b'",
  '`${1}px`',
]
const GLOBALS =
  'Math.PI Date.now() $attrs $slots.default $props.p $t(`k`) window JSON.stringify(1) this.a Infinity _u /a+/g.test(a)'

export class Expressions {
  /** The names that enclosing loops and slots declare. */
  locals = []

  constructor(random, isTypeScript) {
    this.random = random
    this.isTypeScript = isTypeScript
  }

  within(names, make) {
    this.locals.push(...names)
    const made = make()
    this.locals.length -= names.length
    return made
  }

  name() {
    const { random, locals } = this
    if (locals.length && random.chance(0.35)) return random.pick(...locals)
    return random.pick(...STATE, ...PROPS, 'unknown', 'model')
  }

  literal() {
    return this.random.pick(...LITERALS)
  }

  member() {
    const name = this.name()
    return this.random.pick(`${name}.x`, `${name}.x.y`, `${name}[0]`, `${name}['k']`, () => `${name}[${this.name()}]`)
  }

  /** Something that can be assigned to. */
  target() {
    const plain = () => this.random.pick(...STATE, 'unknown', 'model')
    const cast = () => (this.isTypeScript ? this.random.pick(`(${plain()} as any).x`, `${plain()}!`) : plain())
    return this.random.pick(
      plain,
      plain,
      plain,
      () => this.member(),
      () => this.member(),
      cast,
    )
  }

  any(depth = 0) {
    const { random } = this
    if (depth > 2 || random.chance(0.5)) {
      const name = () => this.name()
      return random.pick(
        name,
        name,
        name,
        () => this.literal(),
        () => this.member(),
      )
    }
    const inner = () => this.any(depth + 1)
    const operand = () =>
      random.pick(
        () => this.name(),
        () => this.member(),
        () => `(${inner()})`,
      )
    if (this.isTypeScript && random.chance(0.15)) return this.#typed(operand)
    return random.pick(
      () => random.word(GLOBALS),
      () => `${operand()} ${random.word('+ - * === !== < > && || ?? in instanceof | **')} ${operand()}`,
      () => `${random.pick('!', '!!', '-', 'typeof ', 'void ')}${operand()}`,
      () => `${operand()} ? ${inner()} : ${inner()}`,
      () => `${operand()}(${random.times(0, 2, inner).join(', ')})`,
      () => `${operand()}${random.word('?.x ?.[0] ?.() ?.x.y() .length')}`,
      () => `new ${random.pick('Date', this.name(), this.member())}(${inner()})`,
      () => `[${random.times(1, 3, () => random.maybe(0.2, '...') + inner()).join(', ')}]`,
      () => this.object(depth),
      () => `\`a \${${inner()}} b\``,
      () => `${this.name()}\`t\``,
      () => `${operand()}.map(${this.#callback(inner)})`,
      () => this.#callback(inner),
      () => random.pick(`(${inner()})`, `(${operand()}, ${operand()})`, `\n  ${inner()}\n`, `${inner()} /* c */`),
    )
  }

  object(depth = 0) {
    const value = () => this.any(depth + 1)
    const entry = () =>
      this.random.pick(
        () => this.name(),
        () => `${this.random.word("k a class 'x-y' key")}: ${value()}`,
        () => `k: ${value()}`,
        () => `[${this.name()}]: ${value()}`,
        () => `...${this.name()}`,
        () => `m(a) { return a + ${this.name()} }`,
      )
    return `{ ${this.random.times(1, 3, entry).join(', ')} }`
  }

  #callback(inner) {
    const { random } = this
    const [parameters, names] = this.parameters()
    return this.within(names, () =>
      random.pick(
        () => `(${parameters}) => (${inner()})`,
        () => `async (${parameters}) => { await (${inner()}) }`,
        () => `function (${parameters}) { ${this.#body()} }`,
        () => `(${parameters}) => { ${this.#body()} }`,
      ),
    )
  }

  #typed(operand) {
    return this.random.pick(
      () => `${operand()} as ${this.random.word('any T string[] Foo<T> const')}`,
      () => `(${operand()} as unknown as typeof a).x`,
      () => `${operand()}!.x`,
      () => `${operand()} satisfies T`,
      () => `${this.name()}<T>(${operand()})`,
      () => `(v: T, w?: number): T => v + ${operand()}`,
      () => `${this.random.word("1 'x'")} as any`,
    )
  }

  /** A pattern, and the names that it declares. */
  pattern() {
    const name = this.random.word('item row a p')
    return this.random.pick(
      [name, [name]],
      [name, [name]],
      [name, [name]],
      [`{ ${name} }`, [name]],
      [`{ id: ${name}, ...rest }`, [name, 'rest']],
      [`[${name}, , other]`, [name, 'other']],
      () => [`{ ${name} = ${this.random.pick('1', 'b', 'q', 'unknown')} }`, [name]],
      [`{ [c]: { ${name} } }`, [name]],
    )
  }

  parameters() {
    const [pattern, names] = this.pattern()
    const typed = pattern + this.random.maybe(this.isTypeScript ? 0.3 : 0, ': any')
    return this.random.pick(['', []], [typed, names], [typed, names], [`${typed}, ...more`, [...names, 'more']])
  }

  effect() {
    const { random } = this
    return random.pick(
      () => `${this.target()} ${random.word('= = += ||= ??=')} ${this.any(2)}`,
      () => `${this.target()} = $event`,
      () => random.pick(`${this.target()}++`, `--${this.target()}`),
      () => `${this.name()}(${random.pick('', '$event', () => this.any(2))})`,
      () => `$emit('go', ${this.any(2)})`,
      () => `${this.name()} && ${this.member()}()`,
      () => random.pick(`[${this.target()}, b] = list`, `({ a, k: ${this.target()}, ...c } = obj)`),
    )
  }

  #body() {
    const effect = () => `void (${this.effect()})`
    const statement = () =>
      this.random.pick(
        effect,
        effect,
        () => `if (${this.name()}) ${effect()}`,
        () => `{ const b = ${this.name()}; fn(b) }`,
        () => `for (const c of ${this.name()}) fn(c)`,
        () => `for (let i = 0; i < ${this.name()}; i++) { fn(i) }`,
        () => `try { ${effect()} } catch (obj) { fn(obj) }`,
        () => `switch (${this.name()}) { case 1: let z = a; fn(z) }`,
        () => `return ${this.name()}`,
      )
    return this.random.times(1, 2, statement).join('; ')
  }

  handler() {
    const effect = () => this.effect()
    return this.random.pick(
      () => this.name(),
      () => this.name(),
      () => this.member(),
      () => `${this.name()}?.x`,
      effect,
      effect,
      effect,
      () => `${effect()}; ${effect()}${this.random.maybe(0.3, ';')}`,
      () => `if (${this.name()}) { ${effect()}; }`,
      () => `${this.random.word('() e (e) async()')} => ${effect()}`,
      () => this.#callback(() => this.any(2)),
      () => this.any(1),
    )
  }
}
