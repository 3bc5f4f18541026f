// The state that all components of a generated application share, and the steps that change it.

export const TEXTS = ['', 'a', 'two words', '<b>bold</b>', 'a & b', '&lt;', `"it's"`, 'ñ→😀', '0', '--><i>']
export const CHOICES = ['x', 'y', 'z']

function rows(random) {
  const row = (id) => ({
    id,
    label: random.pick(...TEXTS),
    done: random.chance(0.5),
    tags: random.shuffled(CHOICES).slice(random.between(0, 3)),
    ...(random.chance(0.5) && { owner: { name: random.pick(...TEXTS) } }),
  })
  return random
    .shuffled([1, 2, 3, 4])
    .slice(random.pick(0, 1, 1, 2, 2, 4))
    .map(row)
}

/** How to draw a value for each variable. */
const VARIABLES = {
  count: (random) => random.between(0, 3),
  text: (random) => random.pick(...TEXTS),
  on: (random) => random.chance(0.5),
  open: (random) => random.chance(0.5),
  choice: (random) => random.pick(...CHOICES),
  picks: (random) => CHOICES.filter(() => random.chance(0.5)),
  user: (random) => random.pick(null, { name: random.pick(...TEXTS) }),
  html: (random) => random.pick('', 'plain', '<b>a</b> &amp; b', '<i title="t">c</i><br>'),
  color: (random) => random.pick('red', 'blue', null),
  tag: (random) => random.word('div section'),
  place: (random) => random.word('head foot default'),
  extra: (random) => random.pick({}, { lang: 'en', class: 'more' }, { 'data-e': '<', style: { left: '1px' } }),
  form: (random) => ({ name: random.pick(...TEXTS), agree: random.chance(0.5), size: random.between(0, 3) }),
  rows,
}

export const NAMES = Object.keys(VARIABLES)

export const drawState = (random, names = NAMES) =>
  Object.fromEntries(names.map((name) => [name, VARIABLES[name](random)]))

/** A step assigns to some variables, or uses one of the page's controls. */
export const drawSteps = (random) =>
  random.times(5, 7, () =>
    random.chance(0.55)
      ? { assign: drawState(random, random.shuffled(NAMES).slice(random.between(0, 9))) }
      : { control: random.between(0, 59), typed: random.pick(...TEXTS) },
  )
