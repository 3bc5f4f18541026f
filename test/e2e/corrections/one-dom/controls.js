// Form controls. The steps use those with `data-use`, each of which writes what the user did into the state.
import { attributes } from './attributes.js'
import { flag, handler, number, text, variable } from './expressions.js'
import { CHOICES } from './state.js'
import { element } from './tree.js'

// A browser shows the first option of HTML that selects none, so each value that the state can hold has one.
function options(random) {
  const written = (value) =>
    random.pick(
      `<option value="${value}">${value}!</option>`,
      `<option :value="'${value}'">{{ count }}</option>`,
      `<option>${value}</option>`,
      `<option> {{ '${value}' }} </option>`,
    )
  const all = random.pick(
    () => CHOICES.map(written).join(''),
    '<option v-for="one in CHOICES" :key="one" :value="one">{{ one }}</option>',
    '<template v-for="one in CHOICES" :key="one"><option>{{ one }}</option></template>',
  )
  return random.chance(0.2) ? `<optgroup label="g">${all}</optgroup>` : all
}

export function control(random, scope) {
  const [word, switched] = [variable(random, scope.assignableText), variable(random, scope.assignableFlag)]
  const others = (tag) => [
    ...attributes(random, scope, 1).filter((attribute) => !attribute.startsWith('data-use')),
    ...(random.chance(0.3)
      ? [`:${tag === 'button' ? 'disabled' : random.word('disabled required')}="${flag(random, scope)}"`]
      : []),
  ]
  const make = (tag, needs, children) => element(tag, { needs: [needs], attributes: others(tag), children })
  const select = (needs) => ({ ...make('select', needs, [options(random)]), isWhole: true })
  const value = () => random.pick(`value="${random.pick(...CHOICES)}"`, `:value="'${random.pick(...CHOICES)}'"`)
  const selects = [
    () => select('data-use v-model="choice"'),
    () => select('data-use multiple v-model="picks"'),
    () => select('data-use :value="choice" @change="choice = $event.target.value"'),
  ]
  const checkbox = () => make('input', `data-use type="checkbox" true-value="x" false-value="y" v-model="choice"`)
  return random.pick(
    // Inside `<component is="div">` the server renders vnodes. There `vModelCheckbox.getSSRProps` ignores `true-value`,
    // and `renderElementVNode` marks no option.
    ...(scope.isInVnodes ? [] : [checkbox, ...selects]),
    () => make(random.word('input textarea'), `data-use v-model${random.pick('', '', '.lazy', '.trim')}="${word}"`),
    () => make(random.word('input textarea'), `data-use :value="${word}" @input="${word} = $event.target.value"`),
    () =>
      make(
        random.word('input textarea'),
        `:value="${random.pick(
          () => text(random, scope),
          () => number(random, scope),
          'color',
        )}"`,
      ),
    () => make('input', `data-use :type="on ? 'text' : 'search'" v-model="${word}"`),
    () => make('input', `data-use type="number" v-model="form.size"`),
    () => make('input', `data-use type="checkbox" v-model="${switched}"`),
    () => make('input', `data-use type="checkbox" ${value()} v-model="picks"`),
    () => make('input', `data-use type="radio" ${value()} v-model="choice"`),
    () => make('input', `type="checkbox" :checked="${flag(random, scope)}"`),
    () => make('textarea', '', [random.pick('a &lt;b>', '{{ text }}', '\nline')]),
    () => make('button', `data-use @click="${handler(random, scope)}"`, ['go']),
    () => make('button', `data-use @click="${handler(random, scope)}"`, ['go']),
  )
}
