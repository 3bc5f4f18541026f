// Expressions that have a value of a known type, and never throw, in any state.

/** What every component can read and assign. A loop, a slot or a component's props add to it. */
export const SHARED = {
  text: ['text', 'form.name', 'choice', 'TITLE'],
  number: ['count', 'form.size', 'double', 'LIMIT', 'rows.length'],
  flag: ['on', 'open', 'form.agree'],
  tags: ['picks'],
  assignableText: ['text', 'form.name', `form['name']`],
  assignableFlag: ['on', 'open', 'form.agree'],
  // These never change while their node lives, so `v-once` may show them.
  fixed: ['TITLE', 'LIMIT'],
  depth: 0,
}

/** The newest names come first, and are the likeliest to be picked. */
export const widen = (scope, added) => ({
  ...scope,
  ...Object.fromEntries(Object.entries(added).map(([type, names]) => [type, [...names, ...scope[type]]])),
  depth: scope.depth + 1,
})

export const variable = (random, names) => names[Math.floor(random.next() ** 1.7 * names.length)]

export const literalText = (random) =>
  random.pick(
    `'a'`,
    `''`,
    `'<b>'`,
    `'a &amp;amp; b'`,
    `'it\\'s'`,
    `'&quot;'`,
    '`t`',
    `'a  b'`,
    `'$' + '{a}'`,
    `'\\\\n'`,
  )

export function text(random, scope, depth = 2) {
  const simple = () => variable(random, scope.text)
  if (!depth || random.chance(0.5)) return random.pick(simple, simple, simple, () => literalText(random))
  const [inner, count, test] = [text, number, flag].map((make) => () => make(random, scope, depth - 1))
  return random.pick(
    () => `(${test()} ? ${inner()} : ${inner()})`,
    () => `(${inner()} + ${count()})`,
    () => `\`\${${count()}}-\${${simple()}}\``,
    () => `${simple()}.toUpperCase()`,
    () => `wrap(${inner()})`,
    () => `(user?.name ?? ${inner()})`,
    () => `(user ? user.name + user.name : ${inner()})`,
    () => `(${simple()} || ${inner()})`,
    () => `${variable(random, scope.tags)}.join()`,
    () => `rows.map((${random.word('text count')}, at) => rows[at].id + rows[at].label).join()`,
    () => `rows.map(({ label: text }) => text + ${count()}).join()`,
    () => `new Box(${inner()}).content`,
    () => `JSON.stringify({ count, on })`,
  )
}

export function number(random, scope, depth = 2) {
  const simple = () => variable(random, scope.number)
  if (!depth || random.chance(0.6)) return random.pick(simple, simple, simple, () => random.word('0 1 2 1.5'))
  return random.pick(
    () => `(${simple()} ${random.word('+ - *')} ${number(random, scope, depth - 1)})`,
    () => `${variable(random, scope.text)}.length`,
    () => `Math.max(${simple()}, 1)`,
    () => `rows.filter((row) => row.done).length`,
  )
}

export function flag(random, scope, depth = 2) {
  const simple = () => variable(random, scope.flag)
  if (!depth || random.chance(0.5)) return random.chance(0.9) ? simple() : random.word('true false')
  const inner = () => flag(random, scope, depth - 1)
  return random.pick(
    () => `!${simple()}`,
    () => `${number(random, scope, 0)} ${random.word('> < === !==')} ${number(random, scope, 0)}`,
    () => `(${inner()} ${random.word('&& ||')} ${inner()})`,
    () => `${simple()} ? ${inner()} : ${inner()}`.replace(/.*/, depth < 2 ? '($&)' : '$&'),
    () => `${variable(random, scope.tags)}.includes('x')`,
    () => `choice === ${variable(random, scope.text)}`,
  )
}

/** Anything that `{{ }}` or an attribute can show. */
export const shown = (random, scope) =>
  random.pick(
    () => text(random, scope),
    () => text(random, scope),
    () => text(random, scope),
    () => number(random, scope),
    () => flag(random, scope),
    () => random.word('user?.name color null undefined'),
  )

export function handler(random, scope) {
  const [word, switched] = [variable(random, scope.assignableText), variable(random, scope.assignableFlag)]
  return random.pick(
    'count++',
    'on && count++',
    'form.size = count++ + 1',
    `[text, ...picks] = ['a', 'y']`,
    'for (choice of picks);',
    'bump',
    'bump()',
    'rows.reverse()',
    'rows = rows.slice(1)',
    '() => (form.size += 1)',
    'count += 1; open = !open',
    'if (on) { count = 0 } else count++',
    'const next = count + 1; count = next',
    'for (const row of rows) row.done = !row.done',
    '[on, open] = [open, on]',
    '({ size: count } = form)',
    `${switched} = !${switched}`,
    `${switched} = !${switched}`,
    () => `${word} = ${text(random, scope)}`,
    () => `text = ${variable(random, scope.text)}`,
    () => `(value) => { ${word} = typeof value + ${number(random, scope)} }`,
    `${word} = typeof $event`,
  )
}
