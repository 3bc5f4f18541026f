// The server's HTML must show what the browser would.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { MODES, serve, vue } from './support.js'

const sfc = (html) => `<script setup>import Child from './Child.vue'</script><template><main>${html}</main></template>`
const AB = '<option value="a">A</option><option value="b">B</option>'
const components = {
  Late: vue.defineAsyncComponent(async () => ({ render: () => vue.h('option', { value: 'b' }, 'B') })),
  Plain: (_, { slots }) => slots.default(),
}

/** The HTML, what `<Child>` is, and the text of the options that are marked. */
const SELECTS = [
  [`<select :value="'b'">${AB}</select>`, '', ['B']],
  [`<select value="b">${AB}${AB}</select>`, '', ['B']],
  [`<select v-bind="{ value: 'b' }">${AB}</select>`, '', ['B']],
  [`<select v-bind="{ id: 'b' }">${AB}</select>`, '', []],
  [`<select :value="null">${AB}<option value="">None</option></select>`, '', ['None']],
  [`<select :value="'a'">${AB}<option selected>C</option></select>`, '', ['A']],
  [
    '<select :value="2"><optgroup><option v-for="n in 3" v-bind="{ value: n }">#{{ n }}</option></optgroup></select>',
    '',
    ['#2'],
  ],
  [
    `<select :value="'a'"><!-- <option>a</option> --><option title=" value=a">B</option><option>a</option></select>`,
    '',
    ['a'],
  ],
  [`<select :value="'b'"><option>a</option><Late /></select>`, '', ['B']],
  [`<select :value="'b'" v-html="'<option>a<option value=b>B</option>'" />`, '', ['B']],
  ['<Child value="b" />', `<select>${AB}</select>`, ['B']],
  [`<Child>${AB}</Child>`, '<select v-model="s.one"><slot /></select>', ['B']],
  ['<select v-model="s.one"><option value="a">A</option><Child /></select>', '<option value="b">B</option>', ['B']],
  ['<select v-model="s.one"><option>a</option><option> b\n</option></select>', '', [' b ']],
  ['<select v-model="s.one"><option disabled>b</option><option value="a">A</option></select>', '', ['b']],
  ['<select v-model="s.none"><option disabled>Choose</option><option>a</option></select>', '', ['Choose']],
  [
    '<select v-model="s.markup"><option>a</option><option v-text="s.markup" /></select>',
    '',
    ['&lt;&amp;lt;&#39;$&amp;'],
  ],
  ['<select v-model="s.list" multiple><option v-for="n in 3">{{ n }}</option></select>', '', ['1', '3']],
  [
    '<select v-model="s.set" multiple><option v-for="n in 3"><template v-if="n">{{ n }}</template></option></select>',
    '',
    ['2'],
  ],
]

const GROUP = '<TransitionGroup name="fade" move-class="m"><li key="a" /></TransitionGroup>'
/** The HTML, what `<Child>` is, and the result. */
const PAGES = [
  [`<component :is="'h2'" v-html="'a <b>b</b>'" />`, '', '<h2>a <b>b</b></h2>'],
  [`<component is="h2" v-bind="{ id: 1 }" v-text="s.list[0] + '<'" />`, '', '<h2 id="1">1&lt;</h2>'],
  ['<Child tag="ol" id="a" />', GROUP, '<ol id="a"><li></li></ol>'],
  ['<Child />', GROUP, '<li></li>'],
  ['<Child tag="ol" />', GROUP.replace('name', 'tag="ul" name'), '<ol><li></li></ol>'],
  [GROUP.replace('name', `v-bind="{ tag: 'ol' }" name`), '', '<ol><li></li></ol>'],
  [GROUP.replace('name', ':tag="s.missing" name'), '', '<li></li>'],
  [GROUP.replace('name', 'tag="ul" id="a" :css="false" name'), '', '<ul id="a"><li></li></ul>'],
  [`<p style="content: 'a;b'" />`, '', '<p style="content:&#39;a\\3b b&#39;;"></p>'],
  ['<Child id="a" />', '<i v-if="s.none" /><!-- why --><b v-else />', '<b id="a"></b>'],
  ['<Child id="a" />', '<Transition><!-- why --><b /></Transition>', '<b id="a"></b>'],
  ['<p class="" :class="s.one" />', '', '<p class="b"></p>'],
  ['<Plain><i v-for="n in s.list" v-memo="[n]">{{ n }}</i></Plain>', '', '<i>1</i><i>3</i>'],
]

for (const [mode, options] of Object.entries(MODES)) {
  const render = (html, child) => {
    const state = { one: 'b', none: null, markup: "<&lt;'$&", list: [1, 3], set: new Set(['2']) }
    const files = { './Child.vue': `<template>${child || '<i />'}</template>` }
    return serve(sfc(html), options, { state, files, components })
  }
  describe(mode, () => {
    for (const [html, child, expected] of SELECTS) {
      test(`the selected options of ${html} ${child}`, async () => {
        const marked = (await render(html, child)).matchAll(/<option[^>]* selected[^>]*>([^<]*)/g)
        assert.deepEqual(
          [...marked].map(([, text]) => text),
          expected,
        )
      })
    }
    for (const [html, child, expected] of PAGES) {
      test(`the HTML of ${html} ${child}`, async () => {
        assert.equal(await render(html, child), `<main>${expected}</main>`)
      })
    }
  })
}
