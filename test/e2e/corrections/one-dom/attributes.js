// Attributes for any HTML element, or for a component to let fall through.
import { flag, handler, literalText, number, shown, text } from './expressions.js'

const STATIC_VALUES = [
  '"a"',
  '""',
  '"a b"',
  '"&amp;lt;"',
  `'"q"'`,
  '"a&b"',
  '"<i>"',
  'bare',
  '"`$' + '{a}\\"',
  '"a=b/"',
]

const boundClass = (random, scope) =>
  random.pick(
    () => `{ on: ${flag(random, scope)} }`,
    () => `{ 'a b': ${flag(random, scope)}, c: ${shown(random, scope)} }`,
    () => `[choice, { open }]`,
    () => `[${flag(random, scope, 1)} && 'yes', 'always']`,
    () => `{ [choice]: ${flag(random, scope)} }`,
    () => text(random, scope),
    'color',
    `['k', { l: true, m: 0 }]`,
  )

const boundStyle = (random, scope) =>
  random.pick(
    '{ color }',
    () => `{ marginTop: ${number(random, scope)} + 'px', '--size': ${number(random, scope)} }`,
    () => `[{ color }, ${flag(random, scope, 1)} ? { top: '2px' } : null]`,
    () => `${flag(random, scope, 1)} ? 'color: green' : ''`,
    () => `{ display: ${flag(random, scope, 1)} ? 'flex' : undefined }`,
    `{ fontWeight: 700, 'z-index': 0 }`,
    `'right: 3px'`,
  )

/** Each kind sets other attributes than the rest, apart from `class` and `style`, which merge. */
const KINDS = [
  (random) => `title=${random.pick(...STATIC_VALUES)}`,
  (random) => random.pick('class="s"', 'class=" s\n t "', 'class=""', 'class="a"'),
  (random) => random.pick('style="top: 1px"', 'style="color: teal; margin: 0"', `style="font-family: 'a;b'"`),
  (random, scope) => `:class="${boundClass(random, scope)}"`,
  (random, scope) => `:style="${boundStyle(random, scope)}"`,
  (random, scope) => `:data-a="${shown(random, scope)}"`,
  (random, scope) =>
    `:id="${random.pick(
      () => text(random, scope),
      () => number(random, scope),
    )}"`,
  (random, scope) => `:aria-expanded="${flag(random, scope)}"`,
  (random, scope) => `:${random.word('hidden inert draggable spellcheck itemscope')}="${flag(random, scope)}"`,
  (random) => `:data-l="${random.pick(() => literalText(random), '0', 'false', 'true', 'null', '1 + 1', '1e3')}"`,
  (random, scope) => `:tabindex="${random.pick('0', '-1', 'count', () => `${flag(random, scope, 1)} ? 0 : null`)}"`,
  (random, scope) => `:[${random.pick('`data-${choice}`', `on?'data-n':null`)}]="${text(random, scope)}"`,
  (random) => `v-bind="${random.pick('extra', 'extra', `{ 'data-o': count }`, 'on ? extra : null')}"`,
  (random, scope) => random.pick(':color', ':choice', () => `:data-t.attr="${text(random, scope)}"`),
  (random, scope) => `v-show="${flag(random, scope)}"`,
  (random, scope) =>
    random.pick(
      () => `data-use @click${random.pick('', '', '.stop', '.self', '.capture', '.left')}="${handler(random, scope)}"`,
      'data-use v-on="{ click: bump }"',
      `data-use @[on?'click':'focus']="bump"`,
    ),
]

export const attributes = (random, scope, most = 3) =>
  random
    .shuffled(KINDS)
    .slice(0, random.between(0, most))
    .map((kind) => kind(random, scope))

export const staticAttributes = (random) =>
  random
    .shuffled([...KINDS.slice(0, 3), KINDS[9]])
    .slice(random.between(2, 4))
    .map((kind) => kind(random))
