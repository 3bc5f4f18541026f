// Components that Vue's Vapor compiler gets wrong, each with the HTML that it has to show.
//
// `shows` is that HTML without comments. `becomes` is what it becomes once each <button> has been clicked and each text
// field has been given "new". The virtual DOM has to show the same, but for a form that is `vaporOnly`. The server's
// HTML has to hydrate, but for one with `hydrates: false`.

/** What every form's script may use. */
export const PRELUDE = `import { computed, ref } from 'vue'
import Box from './Box.vue'
import Counter from './Counter.vue'
import Giver from './Giver.vue'
import Row from './Row.vue'
import { Money } from './money.js'
const on = ref(true)
const off = ref(false)
const flip = () => ([on.value, off.value] = [off.value, on.value])
`

export const PARTS = {
  'Box.vue': '<template><p><slot /><slot name="a">-</slot><slot name="b">-</slot></p></template>',
  'Counter.vue': `<script setup>
    import { onActivated, ref } from 'vue'
    const kept = ref(false)
    onActivated(() => (kept.value = true))
    </script><template><i>{{ kept }}</i></template>`,
  'Giver.vue': `<script setup>
    import Row from './Row.vue'
    import Box from './Box.vue'
    defineProps(['other'])
    </script><template><div><slot :Row="other ? Box : Row" :myRow="Row" :parts="{ Row }" /></div></template>`,
  'Pair.vue': '<template><i v-for="n in 1" /><b /></template>',
  'Row.vue': '<template><i>row</i></template>',
  'Child.vue': '<script setup>defineProps([])</script><template><b>{{ $parent.$props.word }}</b></template>',
  'Parent.vue': `<script setup>import Child from './Child.vue'; defineProps(['word'])</script><template><Child /></template>`,
  'money.js': 'export class Money { constructor(n) { this.label = `${n} EUR` } }',
}

const FLIP = '<button @click="flip" />'
const BUTTON = '<button></button>'

/** @returns {{ template: string, shows: string, becomes?: string, script?: string | null, rest?: string }} */
const form = (template, shows, more) => ({ template, shows, ...more })
const flipped = (template, shows, becomes, more) =>
  form(FLIP + template, BUTTON + shows, { becomes: BUTTON + becomes, ...more })
const plain = (options, template, shows, more) =>
  form(template, shows, { script: null, rest: `<script>\n${options}\n</script>`, ...more })

export const FORMS = {
  'a global property': form(`<p :id="$t('a')" :title="$t('b')">{{ $t('c') }}</p>`, '<p id="A!" title="B!">C!</p>'),
  'a global property without a dollar': form(`<p>{{ shout('a') }}{{ shout('b') }}</p>`, '<p>A!B!</p>'),
  'a global property and no script': form(`<p>{{ $t('a') }}</p>`, '<p>A!</p>', { script: null }),
  'a global property in a later branch, a slot and a handler': flipped(
    `<Box><b v-if="off" v-for="n in 2">{{ $t('a') }}</b></Box><button @click="word = $t('w')">{{ word }}</button>`,
    '<p>--</p><button>w</button>',
    '<p><b>A!</b><b>A!</b>--</p><button>W!</button>',
    { script: `const word = ref('w')` },
  ),
  'a global getter': form(`<button @click="$store.n++">{{ $n }}</button>`, '<button>0</button>', {
    becomes: '<button>1</button>',
  }),
  'a name that nothing has': form('<p>{{ typeof missing }}</p>', '<p>undefined</p>', { warns: true }),
  'CSS modules': form(`<p>{{ typeof $style.a }} {{ typeof named.b }}</p>`, '<p>string string</p>', {
    rest: '<style module>.a { top: 0 }</style><style module="named">.b { top: 0 }</style>',
  }),
  'members of the instance': form(
    `<Parent word="up" /><button ref="own" @click="$nextTick(() => (tag = $refs.own.tagName))">{{ tag }}</button>`,
    '<b>up</b><button>-</button>',
    { script: `import Parent from './Parent.vue'\nconst tag = ref('-')`, becomes: '<b>up</b><button>BUTTON</button>' },
  ),
  'the root element': form('<button @click="tag = $el.tagName">{{ tag }}</button>', '<button>-</button>', {
    script: `const tag = ref('-')`,
    becomes: '<button>BUTTON</button>',
  }),
  'a variable with the name of a global': flipped('<p>{{ Error }}</p>', '<p>true</p>', '<p>false</p>', {
    script: 'const Error = computed(() => on.value)',
  }),

  'markup as the only text': form('&lt;b>a&lt;/b> &amp;amp;', '&lt;b&gt;a&lt;/b&gt; &amp;amp;'),
  'markup in a slot': form(`<Box>{{ '<b>' }}<template #a>&#60;!-- a</template></Box>`, '<p>&lt;b&gt;&lt;!-- a-</p>'),
  'markup in a branch and a loop': flipped(
    `<div><template v-if="on">{{ '<i>' }}a</template><template v-else>&lt; b</template><template v-for="n in 2">&lt;3</template></div>`,
    '<div>&lt;i&gt;a&lt;3&lt;3</div>',
    '<div>&lt; b&lt;3&lt;3</div>',
  ),
  'markup in a fallback, and beside an element': form('<slot>&lt;u></slot><hr>&lt;s>', '&lt;u&gt;<hr>&lt;s&gt;'),
  'text in a custom element': form(`<x-a>a &amp; "b"<i />{{ "'c'" }}</x-a>`, `<x-a>a &amp; "b"<i></i>'c'</x-a>`),
  'the content of a custom element': flipped(
    '<div><x-a>{{ on }}</x-a><x-a><Row /><b v-if="on" /><u v-for="n in on ? 1 : 2" /><slot>a</slot></x-a><hr></div>',
    '<div><x-a>true</x-a><x-a><i>row</i><b></b><u></u>a</x-a><hr></div>',
    '<div><x-a>false</x-a><x-a><i>row</i><u></u><u></u>a</x-a><hr></div>',
  ),
  'text in raw-text elements': form(
    `<div><iframe>a &amp; b</iframe><iframe>{{ '"c"' }}</iframe><noscript>d &amp; e</noscript></div>`,
    '<div><iframe>a & b</iframe><iframe>"c"</iframe><noscript>d & e</noscript></div>',
    { hydrates: false },
  ),
  'text in a table': form('<table>a<tbody /></table>', '<table>a<tbody></tbody></table>', { hydrates: false }),
  'entities in attributes': form(
    `<p id="&amp;lt;" :lang="'&amp;#60; &amp;copy'" title="?a&amp;copy=1" v-bind="{ dir: '&amp;amp;' }" />`,
    '<p dir="&amp;amp;" id="&amp;lt;" lang="&amp;#60; &amp;copy" title="?a&amp;copy=1"></p>',
  ),
  'literal properties': form(
    `<p :innerHTML="'<b>a</b>'" /><p :textContent="'<b>'" /><p :className.prop="'c'" />`,
    '<p><b>a</b></p><p>&lt;b&gt;</p><p class="c"></p>',
    { hydrates: false },
  ),
  'Boolean attributes': flipped(
    '<video :playsinline="false" :disableremoteplayback="0" /><video :playsinline="on" /><video v-bind="{}" :playsinline="off" />',
    '<video></video><video playsinline=""></video><video></video>',
    '<video></video><video></video><video playsinline=""></video>',
    // The server's runtime writes the one beside a spread.
    { vaporOnly: true, hydrates: false },
  ),
  'a vendor prefix': form('<p :style="{ WebkitLineClamp: 2 }" />', '<p style="-webkit-line-clamp: 2;"></p>', {
    hydrates: false,
  }),
  'a link in SVG': flipped(
    `<svg><a :href="'#' + on" :class="{ on }" /></svg>`,
    '<svg><a class="on" href="#true"></a></svg>',
    '<svg><a class="" href="#false"></a></svg>',
  ),
  'a name that becomes null': flipped('<p :[name]="1" />', '<p id="1"></p>', '<p></p>', {
    script: `const name = computed(() => (on.value ? 'id' : null))`,
  }),
  'a shorthand type': form('<input :type v-model="on"><p>{{ on }}</p>', '<input type="checkbox"><p>true</p>', {
    script: `const type = ref('checkbox')`,
    becomes: '<input type="checkbox"><p>false</p>',
    hydrates: false,
  }),
  'a shorthand key': flipped(
    '<p v-for="key in on ? [1, 2] : [2, 1]" :key :ref="(p) => p && (p.id ||= key)" />',
    '<p id="1"></p><p id="2"></p>',
    '<p id="2"></p><p id="1"></p>',
  ),

  'conditions as operands': flipped(
    `<p :class="{ a: off, b: on ? on : off }" /><p :class="(on ? 0 : 1) ? 'c' : ''" />`,
    '<p class="b"></p><p></p>',
    '<p class="a b"></p><p class="c"></p>',
  ),
  'conditions on slots': flipped(
    '<Box><template v-if="on ? on : 0" #a>a</template><template v-else-if="off ? off : 0" #b>b</template></Box>',
    '<p>a-</p>',
    '<p>-b</p>',
  ),
  constructors: form(
    '<p :id="new (Money as any)(1).label" /><p v-for="{ Kind = Money } in [{}]">{{ new Kind(2).label }}</p><p>{{ new all.Money(3).label }}</p>',
    '<p id="1 EUR"></p><p>2 EUR</p><p>3 EUR</p>',
    { script: 'let all = { Money }' },
  ),
  'models through casts and calls': form(
    '<input v-model="(form as any).a"><input v-model="form!.b"><input v-model="same(form).c"><p>{{ Object.values(form).join() }}</p>',
    '<input><input><input><p>,,,4</p>',
    {
      script: `const form = ref({ a: '', b: '', c: '', d: 4 }), same = (it) => it`,
      becomes: '<input><input><input><p>new,new,new,4</p>',
    },
  ),
  "a callback's parameter": form(
    '<p :id="[0].map((i) => a[i] + a[i])[0]">{{ [{ n: 1 }].map(function (it) { return it[k] + it[k] }).join() }}</p>',
    '<p id="4">2</p>',
    { script: `const a = ref([2]), k = ref('n')` },
  ),
  "a handler's own variable": form(
    '<button @click="const next = n + 1; n = next">{{ n }}</button>',
    '<button>1</button>',
    {
      script: 'const n = ref(1)',
      becomes: '<button>2</button>',
    },
  ),
  'a guarded member': flipped(
    '<p :id="user ? user.name : 0" :title="user && user.name + 1" />',
    '<p id="0"></p>',
    '<p id="a" title="a1"></p>',
    { script: `const user = computed(() => (on.value ? null : { name: 'a' }))` },
  ),
  'a repeated optional chain': form('<p :id="a?.b?.[c]?.d" :title="a?.b?.[c]" />', '<p></p>', {
    script: `const a = ref({ b: {} }), c = ref('k')`,
  }),
  'defaults of patterns': form(
    '<i v-for="{ a: { b = 1, ...c } = { d: 2 }, e: [f] = [3] } = {} in [undefined, { a: { b: 4 } }]">{{ b }}{{ c.d }}{{ f }}</i>' +
      '<Giver v-slot="{ none: { g } = { g: 5 } }">{{ g }}</Giver>',
    '<i>123</i><i>43</i><div>5</div>',
  ),
  'looped slots under conditions': flipped(
    `<Box><template v-if="on" v-for="n in ['a', 'b']" #[n]>{{ n }}</template><template v-else v-for="n in ['b']" #[n]>c</template></Box>`,
    '<p>ab</p>',
    '<p>-c</p>',
    { vaporOnly: true, hydrates: false },
  ),

  'keep-alive': form('<keep-alive><Counter /></keep-alive>', '<i>true</i>'),
  'tags from the props of a slot': flipped(
    '<Giver :other="off" v-slot="{ Row, myRow, parts }"><Row /><my-row v-for="n in 1" /><parts.Row /></Giver>',
    '<div><i>row</i><i>row</i><i>row</i></div>',
    '<div><p>--</p><i>row</i><i>row</i></div>',
  ),
  'a tag beside a variable of its name': form('<my-row /><Row v-for="Row in 1" />', '<i>row</i><i>row</i>', {
    script: `import MyRow from './Row.vue'\nconst myRow = ref(1)`,
    vaporOnly: true,
    hydrates: false,
  }),
  'a tag beside a function of its name': form('<my-row />', '<i>row</i>', {
    script: `import MyRow from './Row.vue'\nfunction myRow() {}`,
  }),
  'a tag that changes': flipped('<View />', '<i>row</i>', '<p>--</p>', {
    script: 'const View = computed(() => (on.value ? Row : Box))',
  }),
  'a slot under v-pre': form('<p v-pre><slot>a</slot></p>', '<p><slot>a</slot></p>'),
  "an element's hooks": flipped(
    `<b v-if="on" @vue:mounted="log += $event.el.isConnected" @vue:before-unmount="log += '-'" @vue:unmounted="gone" /><p>{{ log }}</p>`,
    '<b></b><p>true</p>',
    '<p>true-false</p>',
    { script: `const log = ref(''), gone = ({ el }) => (log.value += el.isConnected)` },
  ),

  'several roots and no script': flipped(
    '<Pair /><Pair v-if="on" /><p>{{ on }}</p><div><Pair /><Pair /><Row /></div>',
    '<i></i><b></b><i></i><b></b><p>true</p><div><i></i><b></b><i></i><b></b><i>row</i></div>',
    '<i></i><b></b><p>false</p><div><i></i><b></b><i></i><b></b><i>row</i></div>',
    { script: `import Pair from './Pair.vue'` },
  ),
  'a plain script with setup': plain(
    `import { ref } from 'vue'\nexport default { props: { a: { default: 1 } }, setup: () => ({ n: ref(1) }) }`,
    '<button @click="n++">{{ n + a }}</button><i />',
    '<button>2</button><i></i>',
    { becomes: '<button>3</button><i></i>' },
  ),
  'a plain script with defineComponent': plain(
    `import { defineComponent, ref } from 'vue'
    export default defineComponent({ props: { a: { default: 1 } }, setup: () => ({ n: ref(1) }) })`,
    '<button @click="n++">{{ n + a }}</button>',
    '<button>2</button>',
    { becomes: '<button>3</button>' },
  ),
  'a plain script with the Options API': plain(
    'export default { data: () => ({ n: 1 }), methods: { add() { this.n++ } } }',
    '<button @click="add">{{ n }}</button>',
    '<button>1</button>',
    { becomes: '<button>2</button>' },
  ),
}

/** The file of a form. A `script` of `null` leaves out `<script setup>`. */
export function sourceOf({ template, script = '', rest = '' }) {
  const setup = script === null ? '' : `<script setup lang="ts">\n${PRELUDE}${script}\n</script>\n`
  return `${setup}<template>${template}</template>\n${rest}`
}
