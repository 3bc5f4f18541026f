// Templates whose HTML is valid, so that a browser parses the server's as it was written.
import { attributes, staticAttributes } from './attributes.js'
import { control } from './controls.js'
import { flag, handler, number, shown, text, variable, widen } from './expressions.js'
import { element } from './tree.js'

const WORDS = [
  'a',
  'b c',
  ' d ',
  ' ',
  '\n  ',
  '&lt;b&gt;',
  '&amp;amp;',
  '&nbsp;',
  'x > y',
  '"q"',
  '`$' + '{a}\\`',
  'é😀',
  '&',
]

/** The tags that each kind of content takes, with the kind of their own content. */
const TAGS = {
  flow: {
    div: 'flow',
    section: 'flow',
    ins: 'flow',
    p: 'inline',
    span: 'inline',
    ul: 'list',
    table: 'table',
    svg: 'svg',
  },
  inline: { span: 'inline', b: 'inline', em: 'inline' },
  list: { li: 'flow' },
  table: { tbody: 'rows' },
  rows: { tr: 'cells' },
  cells: { td: 'flow', th: 'inline' },
  svg: { g: 'svg', circle: 'none', text: 'words', foreignObject: 'flow' },
}

/** Each goes from flow content to flow content. */
const NESTS = [
  ...'div form a ins audio fieldset object blockquote'.split(' '),
  ...'ul li,ol li,dl dd,details summary,table tbody tr td,svg foreignObject,svg g foreignObject'.split(','),
]
const SIBLINGS = { ul: 'li', ol: 'li', table: 'tbody', tbody: 'tr', tr: 'td', svg: 'g', g: 'g' }

export class Template {
  /** `component` has the `children` that this one may use, and says whether it `isChild` itself. */
  constructor(random, component, size) {
    Object.assign(this, { random, component, size })
  }

  nodes(kind, scope, most = 3) {
    if (kind === 'none') return []
    if (kind === 'words' || this.size <= 0) {
      return ['flow', 'inline', 'words'].includes(kind) ? [this.words(scope)] : []
    }
    return this.random.times(1, most, () => this.node(kind, scope)).flat()
  }

  node(kind, scope) {
    const { random, component } = this
    this.size--
    const options = ['element', 'element', 'chain', 'loop']
    if (kind === 'flow' || kind === 'inline')
      options.push('words', 'words', 'words', 'control', 'content', 'cached', 'rare')
    if (kind === 'flow') options.push('staticRun', 'nest', 'dynamicTag', 'builtIn')
    if (kind === 'flow' && component.children.length) options.push('child', 'child', 'child', 'child')
    if (kind === 'flow' && component.isChild) options.push('outlet', 'outlet', 'outlet')
    const name = random.pick(...options)
    if (name === 'words') return random.chance(0.1) ? '<!-- note -->' : this.words(scope)
    return name === 'control' ? control(random, scope) : this[name](kind, scope)
  }

  words(scope) {
    const { random } = this
    const part = () => (random.chance(0.5) ? random.pick(...WORDS) : `{{ ${shown(random, scope)} }}`)
    return random.times(1, 2, part).join('')
  }

  element(kind, scope) {
    const { random } = this
    const [tag, content] = random.pick(...Object.entries(TAGS[kind]))
    const own =
      kind === 'svg' || tag === 'svg'
        ? random
            .shuffled([`:x="${number(random, scope)}"`, 'viewBox="0 0 1 1"', ':fill="color"', ':class="{ on }"'])
            .slice(2)
        : attributes(random, scope)
    const isWrapper = content === kind || (kind === 'flow' && content === 'inline')
    return element(tag, { attributes: own, children: this.nodes(content, scope), isWrapper })
  }

  /** What a `v-if` or a `v-for` can stand on. */
  carrier(kind, scope, ...needs) {
    const { random, component } = this
    const node = random.pick(
      () => this.element(kind, scope),
      () => element('template', { children: this.nodes(kind, scope, 2), isWrapper: true }),
      () => (kind === 'flow' && component.children.length ? this.child(kind, scope) : this.element(kind, scope)),
      () => (kind === 'flow' && component.isChild ? this.slotTag(scope) : this.element(kind, scope)),
    )
    return { ...node, needs: [...needs, ...node.needs] }
  }

  chain(kind, scope) {
    const { random } = this
    const directives = [
      `v-if="${flag(random, scope)}"`,
      ...random.times(0, 1, () => `v-else-if="${flag(random, scope)}"`),
      ...random.times(0, 1, () => 'v-else'),
    ]
    const gap = random.pick([], [], ['\n'], ['<!-- or -->'])
    return directives.flatMap((directive, at) => [...(at ? gap : []), this.carrier(kind, scope, directive)])
  }

  loop(kind, scope) {
    const { random } = this
    const [row, id, at, label] = ['row', 'id', 'at', 'name'].map((name) => name + (scope.depth || ''))
    const ofRow = {
      text: [`${row}.label`],
      flag: [`${row}.done`, `${row}.id === count`],
      tags: [`${row}.tags`],
      assignableText: [`${row}.label`],
      assignableFlag: [`${row}.done`],
      fixed: [`${row}.id`],
    }
    const [loop, key, added] = random.pick(
      [`${row} in rows`, `${row}.id`, ofRow],
      [`(${row}, ${at}) of rows`, `${row}.id`, { ...ofRow, number: [at] }],
      [`{ id: ${id}, label: ${label}, done } in rows`, id, { text: [label], flag: ['done'], fixed: [id] }],
      [`{ id: ${id}, owner: { name: ${label} } = { name: choice } } in rows`, id, { text: [label], fixed: [id] }],
      [
        `({ id: ${id}, tags: [${label} = 'none'], ...rest }, ${at}) in rows`,
        id,
        { text: [label, 'rest.label'], number: [at] },
      ],
      [`${label} in ${variable(random, scope.tags)}`, label, { text: [label], fixed: [label] }],
      [`(${label}, ${at}) in ${variable(random, scope.tags)}`, at, { text: [label], number: [at] }],
      [`${at} in ${random.word('count 2 LIMIT')}`, at, { number: [at], fixed: [at] }],
      [`(value, ${label}, ${at}) in form`, label, { text: [label, 'String(value)'], number: [at] }],
    )
    const condition = random.maybe(0.1, () => `v-if="${flag(random, scope)}"`)
    return this.carrier(kind, widen(scope, added), condition, `v-for="${loop}"`, `:key="${key}"`)
  }

  /** `v-once` over what never changes, and `v-memo` with all that it shows: both mean the same as nothing. */
  cached(kind, scope) {
    const { random } = this
    // `<div :key="a"><b v-memo="[b]" /></div>`: after a new `a`, `withMemo`'s vnode is patched at its old element.
    // The calls of a slot share one such vnode too.
    const value = variable(random, scope.sharesVnodes || random.chance(0.5) ? scope.fixed : scope.text)
    const needs = [scope.fixed.includes(value) ? 'v-once' : `v-memo="[${value}]"`]
    return element('b', { needs, attributes: [`:title="${value}"`], children: [`{{ ${value} }}`] })
  }

  content(kind, scope) {
    const { random } = this
    const directive = random.pick('v-html="html"', `v-html="'<i>a</i>'"`, () => `v-text="${shown(random, scope)}"`)
    const [tag, ...needs] = kind === 'flow' && random.chance(0.3) ? ['component', ':is="tag"'] : ['span']
    return element(tag, { needs: [...needs, directive], attributes: attributes(random, scope, 1) })
  }

  /** Elements whose attributes or text a browser treats in a way of its own. */
  rare(kind, scope) {
    const { random } = this
    const [words, count, test] = [text, number, flag].map((make) => make(random, scope))
    const inline = [
      `<a :href="'#' + ${words}" download>{{ ${count} }}</a>`,
      `<img alt :width="${random.word('count 2')}">`,
      `<label :for="${words}">a</label>`,
      `<progress max="9" :value="count" />`,
      `<span :contenteditable="${test}" />`,
      `<math><mi :mathvariant="${words}">{{ ${count} }}</mi></math>`,
      `<svg><a :href="${words}"><title>{{ ${words} }}</title></a><use :xlink:href="'#' + choice" /></svg>`,
      `<input :placeholder="${words}" :maxlength="${random.word('count 2')}" :readonly="${test}">`,
      // With spaces around the comment, `condenseWhitespace` leaves none in development and one in a build.
      `<b>a</b>\n<!-- between -->\n<b>b</b>`,
    ]
    const flow = [
      `<details :open="${test}"><summary>{{ ${words} }}</summary></details>`,
      // The server's HTML loses a second line break here, as `hydrateElement` expects.
      `<pre>${random.pick('\n', '')} a\n  {{ ${words} }}\n</pre>`,
      `<pre>${random.pick('\n', '')} a\n  <b> b </b></pre>`,
      `<ol :start="count"><li :value="count">a</li></ol>`,
      `<table><colgroup><col :span="count + 1"></colgroup><tbody><tr><td :colspan="count + 1" /></tr></tbody></table>`,
    ]
    return random.pick(...inline, ...(kind === 'flow' ? flow : []))
  }

  /** A few levels with a sibling after them, since Vapor leaves out end tags. */
  nest(kind, scope) {
    const { random } = this
    const inside = (depth, outer) => {
      if (!depth) return this.words(scope)
      const tags = random.pick(...NESTS.filter((nest) => !outer.includes(nest) || !/^(form|a)$/.test(nest)))
      const wrap = (content, tag) =>
        element(tag, { children: [content, ...(random.chance(0.3) ? [`<${SIBLINGS[tag] ?? 'i'} />`] : [])] })
      return tags.split(' ').reduceRight(wrap, inside(depth - 1, [...outer, tags]))
    }
    return element('div', { children: [inside(random.between(2, 3), []), `<i>{{ count }}</i>`] })
  }

  /** Enough constant elements for Vue to mount them as one string. */
  staticRun() {
    const { random } = this
    const leaf = () =>
      random.pick(
        () =>
          element(random.word('p span b div pre'), {
            attributes: staticAttributes(random),
            children: [random.pick(...WORDS, '{{ 1 + 1 }}', `{{ '<i>' }}`, '{{ TITLE }}', '{{ null }}')],
          }),
        () =>
          element('i', {
            attributes: ['class="i"', ...staticAttributes(random).filter((it) => !it.startsWith('class'))],
          }),
        () =>
          element('input', {
            attributes: [
              random.pick(
                'disabled',
                ':disabled="false"',
                ':readonly="true"',
                'value="a"',
                `:value="'<'"`,
                'type="checkbox" checked',
                ':required="0"',
              ),
            ],
          }),
        () =>
          random.pick(
            '<br>',
            '<svg viewBox="0 0 1 1"><path d="M0 0" /></svg>',
            `<b v-text="'<u>'" />`,
            `<b v-html="'<u>a</u>'" />`,
            '<p :hidden="false" />',
          ),
      )
    return element('div', { children: random.times(6, 10, leaf), isWrapper: true })
  }

  dynamicTag(kind, scope) {
    const { random } = this
    this.hasVnodes = true
    const needs = [random.pick(':is="tag"', `:is="on ? 'div' : 'article'"`, 'is="section"')]
    const content = this.nodes(kind, { ...scope, sharesVnodes: true, isInVnodes: true })
    // Vapor's `createPlainElement` lets an empty `<slot>` directly in here show the fallback of a slot further out.
    const children = this.component.isChild ? [element('div', { children: content })] : content
    return element('component', { needs, attributes: attributes(random, scope, 2), children, isWrapper: true })
  }

  builtIn(kind, scope) {
    const { random } = this
    const body = (...needs) =>
      element('div', { needs, children: this.nodes(kind, { ...scope, sharesVnodes: true }, 2) })
    return random.pick(
      () =>
        element('Transition', {
          needs: [':css="false"'],
          children: [body(`v-${random.word('if show')}="${flag(random, scope)}"`)],
        }),
      () => element('div', { children: [body(`:key="${random.word('count choice')}"`)], isWrapper: true }),
      () =>
        element('KeepAlive', {
          children: this.component.children.length ? [this.child(kind, scope)] : [body()],
          isWrapper: true,
          isWhole: true,
        }),
      () =>
        element('TransitionGroup', {
          needs: [':css="false"', random.pick('', 'tag="div"', 'tag="div" name="fade"')],
          children: [body('v-for="one in picks"', ':key="one"')],
        }),
      () =>
        element('div', { needs: ['v-pre'], children: [random.pick('{{ text }}', '<b :id="a" @click="b">&lt;</b>')] }),
    )
  }

  slotTag(scope) {
    const { random } = this
    const name = random.pick('', '', 'name="head"', 'name="foot"', ':name="place"')
    const [item, size] = [text(random, scope), number(random, scope)]
    const props = random.pick(`:item="${item}" :item-size="${size}"`, `v-bind="{ item: ${item}, itemSize: ${size} }"`)
    const children = random.chance(0.5) ? this.nodes('flow', scope, 2) : []
    return element('slot', { needs: [name, props], children, isWrapper: true })
  }

  outlet(kind, scope) {
    const outlet = this.slotTag(scope)
    return this.random.chance(0.15)
      ? element('div', { needs: ['v-if="$slots.head"'], children: [outlet], isWrapper: true })
      : outlet
  }

  child(kind, scope) {
    const { random } = this
    const child = random.pick(...this.component.children)
    const props = [
      random.pick('label="a &amp; b"', () => `:label="${text(random, scope)}"`),
      random.pick(':max-size="2"', () => `:maxSize="${number(random, scope)}"`),
      random.pick('active', () => `:active="${flag(random, scope)}"`),
      random.pick(`v-bind="{ maxSize: count }"`, 'v-on="{ pick: bump }"'),
      `@pick="${handler(random, scope)}"`,
    ].filter(() => random.chance(0.4))
    // When `v-bind="extra"` loses its style, Vapor's `setStyleIncremental` takes the root's own away too.
    const hasSpread = (it) =>
      props.some((prop) => prop.startsWith('v-') && it.includes(prop.slice(0, prop.indexOf('=') + 1)))
    const fallthrough = child.takesAttributes
      ? attributes(random, scope, 2).filter((it) => !hasSpread(it) && !it.includes('extra'))
      : []
    const [tag, is] = random.pick([child.name], [child.name.toLowerCase()], ['component', `:is="${child.name}"`])
    const { needs = [], children } = this.slots({
      ...scope,
      sharesVnodes: true,
      isInVnodes: scope.isInVnodes || child.hasVnodes,
    })
    this.hasVnodes ||= child.hasVnodes
    return element(tag, {
      needs: [is, `v-model="${variable(random, scope.assignableText)}"`, ...needs],
      attributes: [...props, ...fallthrough.filter((it) => child.hasOneRoot || !it.startsWith('v-show'))],
      children,
    })
  }

  slots(scope) {
    const { random } = this
    const [props, item, size] = ['given', 'item', 'size'].map((name) => name + (scope.depth || ''))
    const parameter = () =>
      random.pick(
        ['', scope],
        [`="${props}"`, widen(scope, { text: [`${props}.item`], number: [`${props}.itemSize`] })],
        [`="{ item: ${item}, itemSize: ${size} }"`, widen(scope, { text: [item], number: [size] })],
        // Vapor prints a default at each use, so no default names a variable that an expression declares again.
        [`="{ absent: ${item} = choice }"`, widen(scope, { text: [item] })],
      )
    const slot = (name, ...needs) => {
      const [pattern, inner] = parameter()
      return element('template', { needs: [...needs, `#${name}${pattern}`], children: this.nodes('flow', inner, 2) })
    }
    return random.pick(
      { children: [] },
      () => ({ children: this.nodes('flow', scope, 2) }),
      () => {
        const [pattern, inner] = parameter()
        return { needs: [`v-slot${pattern}`], children: this.nodes('flow', inner, 2) }
      },
      () => ({ children: [slot('head'), slot(random.word('default foot'))] }),
      () => ({ children: [slot('head', `v-if="${flag(random, scope)}"`), ...this.nodes('flow', scope, 1)] }),
      () => ({
        children: [slot('head', `v-if="${flag(random, scope)}"`), slot(random.word('head default'), 'v-else')],
      }),
      () => ({ children: [slot('[place]')] }),
      () => ({ children: [slot('[one]', `v-for="one in ['head', 'default', 'foot'].slice(count)"`)] }),
    )
  }
}
