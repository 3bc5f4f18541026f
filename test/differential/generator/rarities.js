// Forms that people seldom write, which the generator mixes in whole. Each is one line.

/** `⏎` stands for a line break. */
const lines = (strings) =>
  strings.raw[0]
    .trim()
    .split('\n')
    .map((line) => line.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('＄', '$'))

export const ATTRIBUTES = lines`
className="x"
htmlFor="x"
:className="a"
:acceptCharset="a"
CLASS="x"
class
style
style="a:b;;c : d ; Font-Size:1px!important;e:'f;g'"
ref
ref=""
ref="list"
key
is="x"
:is="a"
v-is="a"
slot="x"
slot-scope="x"
title = "spaced"
title=a/b
title="&amp=&copy;&copy=1&#65;&#x0;&notit;"
title="line⏎break"
a.b="1"
a:b="1"
[x]="1"
é="1"
:title="a &amp;&amp; b &lt; 1"
:title='"double"'
:title=a
:title="´＄{a}⏎´"
:title=" a "
:title="a // why⏎"
:title="/* c */ a"
:title="(a)"
:title="((a.x))"
:title="Math"
:title="undefined"
:title="this"
:title="$event"
:title="_ctx"
:title="require('./a.png')"
:title="import('./' + a)"
:title="arguments[0]"
:title="() => {}"
:title="function named() { return named }"
:title="class { m() { return a } }"
:title="{ get a() { return b }, async *[c]() {} }"
:title="a?.[b]?.(c)"
:title="new a.b.c"
:title="new (a())"
:title="delete obj.x"
:title="日本 + é"
:title="1_000"
:title="'\u00e9\x41\n'"
:title="0.1 + 0.2"
:title="1e21"
:title="[1, [2, null]]"
:title="!0"
:title="'a'.length"
:title="'a'.toUpperCase()"
:title="1 > 0 ? 'y' : 'n'"
:title="typeof 1"
:title="Symbol.iterator"
:style="'color: red'"
:style="[{ top: 0 }, 'left: 0']"
:style="{ '--x': 1, WebkitMask: 'a', b: null }"
:class="{ a: 1, b: 0 }"
:class="null"
:class="´a b´"
:key="1"
:key="'k'"
:ref="(el) => a = el"
:ref="'el'"
:on-click="fn"
:onClick.prop="fn"
:foo.sync="a"
:[a].prop="b"
:foo_bar-1
:data-a.camel
.foo-bar="a"
.[a]="b"
v-bind.prop="obj"
v-bind.camel="obj"
v-bind:="obj"
v-on:click="fn;"
@click=""
@click.prevent=" "
@click="fn // call⏎"
@click="a++ ; b--"
@click="fn(';')"
@click="() => { a++; b++ }"
@click="async function () { await a }"
@click="(fn)"
@click="obj[a + 1]"
@click="obj?.[a]"
@click="fn().x"
@click="undefined"
@click="null"
@click="console.log"
@click="a = b = c"
@click="a = (x) => x + b"
@click="a.x++, b"
@click="a = $event; b = arguments[1]"
@click="for (a of list) fn(a);"
@click="let t = a; a = b; b = t"
@click="var v = 1; function g() { v } g();"
@click="x: for (;;) { break x }"
@click="[a = 1, ...b] = list"
@click="⏎  a = 1;⏎  b = 2⏎"
@Click="fn"
@click.right.left="fn"
@keyup.left.ctrl.a="fn"
@keypress.1.+="fn"
@my:event.once="fn"
@update:model-value="a = $event"
@vue:beforeUpdate="fn"
@vue:unmounted.once="fn"
v-focus:a.b:c
v-focus:[a].x="b"
v-focus=""
v-Focus
v-a
v-b.1
v-my_dir.é
v-show="true"
v-memo="[]"
v-once="a"
`

export const NODES = lines`
<template>plain {{ a }}</template>
<template :id="a"><b /></template>
<template v-if="a" />
<template v-if="a"><!-- only --></template>
<template v-if="a" :key="b">x</template><template v-else key="c"><slot /></template>
<template v-for="n in 2" />
<template v-for="n in 2"><slot :n /></template>
<template v-for="n in list" :key="n"><slot v-bind="n" /></template>
<template v-for="n in 2" :key="n">{{ n }}</template>
<template v-for="n in list" v-memo="[n]" :key="n.id"><b>{{ n }}</b></template>
<template v-for="n in list"><b v-if="n" /><i v-else /></template>
<template v-once v-if="a"><b>{{ b }}</b></template>
<b v-for="(, k) in obj">{{ k }}</b>
<b v-for="(v, , i) in obj" />
<b v-for="() in 3" />
<b v-for="(v,k)in obj" />
<b v-for="v  of⏎ list" :key />
<b v-for="{ x, y }, i in list">{{ x + i }}</b>
<b v-for="[x = a, { y: z = x }] of list">{{ z }}</b>
<b v-for="a in a" :id="a" />
<b v-for="x in 'abc'" ref="el" />
<b v-for="x in Infinity" />
<b v-for="x in list.filter((y) => y in obj)" />
<b v-if="1" v-for="x in 2" v-once />
<slot v-for="x in 2" :name="x" />
<slot v-if="a" v-bind="obj" /><slot v-else key="k" foo-bar="1" empty />
<slot name="" />
<slot :[a]="b" @go="fn" v-on="obj" class="c" :style="a" />
<slot v-once>{{ a }}</slot>
<Child #default />
<Child v-slot="" />
<Child v-slot="s = {}">{{ s }}</Child>
<Child v-slot="...all">{{ all }}</Child>
<Child> </Child>
<Child><!-- c --></Child>
<Child><template #a /> <!-- c --> <template #b /></Child>
<Child><template #a.b.c>1</template><template #[´x-＄{a}´]>2</template></Child>
<Child><template v-for="(_, n) in $slots" #[n]="s"><slot :name="n" v-bind="s ?? {}" /></template></Child>
<Child><template v-for="n in list" v-if="a" #[n]>{{ n }}</template></Child>
<Child><template v-if="a">no slot</template></Child>
<Child v-slot="{ x }"><Child v-slot="{ y }"><Child>{{ x }}</Child><Child>{{ y }}</Child><Child>z</Child></Child></Child>
<Child v-text="a" />
<Child v-html="a" />
<Child v-model:modelValue.x="obj.x" v-model:model-value="obj.y" />
<Child v-model="(obj.x)" />
<Child v-model="obj[⏎a⏎]" />
<a.b-c />
<Foo$é />
<Child.Inner.Most />
<component />
<component is />
<component v-bind="obj" />
<component :is="a" v-model="obj.x" @input="fn" />
<Slot />
<Template>x</Template>
<DIV>x</DIV>
<BaseTransition><b /></BaseTransition>
<Transition />
<Transition><!-- c --> <b v-show="a" /></Transition>
<Transition><slot /></Transition>
<Transition><template #default><b /></template></Transition>
<Transition v-slot="{}"><b v-if="a" /><!-- c --><i v-else /></Transition>
<TransitionGroup tag="ul"><slot v-if="a" /><!-- c --></TransitionGroup>
<KeepAlive />
<Teleport to="x" disabled>t</Teleport>
<Teleport :to="a" :disabled="b" defer />
<Suspense />
<input type="file" @change="fn">
<input :[a]="b" v-model="obj.x">
<input type v-model="obj.x">
<input type="checkbox" false-value="n" :false-value="a" v-model="obj.x">
<textarea value="v&lt;" />
<textarea :value="a" />
<textarea v-bind="obj"><b>{{ a }}</b></textarea>
<textarea>⏎⏎x &amp; {{ a }}</textarea>
<title><b>&lt;{{ a }}</b></title>
<noscript><b>x</b></noscript>
<iframe><b>x</b></iframe>
<select v-model="obj.x"><option selected>a</option><template v-if="a"><option :value="1" /></template></select>
<pre>⏎<b>⏎  x  </b>⏎ </pre>
<pre><!-- c -->⏎ </pre>
<p> <!-- a --> <!-- b -->⏎<b /> <i />⏎<u />⏎x </p>
<p>a < b > c <3 {{ a < b }} { { } } }}</p>
<p>{{a}}{{ b }} {{⏎c⏎}}</p>
<p>{{ }}</p>
<p>{{ '}' + "&lt;" }}</p>
<p>{{ { a } }}</p>
<p>&#32;&Tab;&NewLine;</p>
<p v-pre><template v-if="a">{{ b }}</template><slot /><textarea>{{ c }}</textarea></p>
<Child v-pre #a :[b].c="d" @e.f v-g:h.i />
<p :a="b" v-pre style="c: d" ref="el" />
<!---->
<!-->
<!-- a -- b <p> ´ ＄{x} -->
<svg viewBox="0 0 1 1"><![CDATA[ a < b ]]><title>t</title><desc><b /></desc><a :xlink:href="a" /></svg>
<svg><linearGradient :id="a" gradientUnits="x" /><text :x="a" className="k">t</text><use href="#i" /></svg>
<math><mi><b /></mi><annotation-xml encoding="text/html"><p /></annotation-xml></math>
<label htmlFor="x" :htmlFor="a" />
<my-element :fooBar="a" style="a: b" @Go="fn" />
<img src="">
<img src="./a.png" :srcset="a"><img src="./a.png#x">
<img srcset="data:image/png;base64,AA 1x, ./a.png 2x">
<img srcset="./a,b.png, /c.png 2x,">
<img src="~">
<img src="./é%zz.png">
<br/><hr ><wbr>
<p / >x</p >
`

export const STATEMENTS = lines`
label: for (;;) { break label }
var { length: size = p, [q]: picked } = x
use(({ p = q }) => p, ([fooBar]) => fooBar, (...q) => q)
try { use(p) } catch ({ p }) { use(p) } finally { use(q) }
switch (p) { case q: { let p } }
{ use(p); function p() {} }
use({ p() {}, get q() { return q }, [p]: 1 }, x?.p, new q(), p´t´)
for await (const item of x) use(item)
use(async () => { await p })
use(´＄{await x}´, [await y], (await z).w, await (await x))
void await x
x ? await y : await z
do await x; while (y)
switch (await x) { case 1: await y; await z }
try { await x } catch { await y }
use(class { static { use(p) } static [q] = fooBar })
if (x) if (y) use(p)
/** documented */ use(/* inline */ p) // trailing
use(import.meta.url, import('./lazy'), /[/'"]<\/p>/u)
use(/*#__PURE__*/ make())
use('</' + 'script>', '<template>', "é😀")
debugger
import * as Vue from 'vue'
import { ref as aliased } from 'vue'
import { defineProps, defineEmits } from 'vue'
import { default as Other2, 'a-b' as dashed } from './Other.vue'
import json from './a.json' with { type: 'json' }
import {} from './nothing'
const vFocus = {}, vOther = { mounted() {} }
let vMyDir = use()
const Unknown = defineAsyncComponent(() => x)
const routerLink = ref()
const Math = x, $t = y
const _u = 1, $attrs = useAttrs()
const { unknown } = reactive({})
const unknown = -1 + 2 * 3
const unknown = ´a´ + 'b'
const unknown = (ref(1))
const unknown = undefined
const unknown = customRef(x)
const unknown = useTemplateRef('el')
const unknown = Vue.ref(1)
const unknown = (x, ref(1))
const unknown = x´t´
const unknown = x++
function* unknown() {}
`

export const TYPED_STATEMENTS = lines`
declare function unknown(): void
declare class unknown {}
declare enum unknown { A }
const enum unknown { A = 1 << 1, B = A | 1 }
enum unknown { A = x.y }
namespace Space { export type T = 1 }
namespace unknown { export const v = 1 }
abstract class unknown<T> implements I { abstract a: T; protected b?: T }
class Point { constructor(private x: number, readonly y = 1) {} }
function unknown(a: 1): 1⏎function unknown(a: any) { return a }
let unknown!: T
const unknown = <any>ref(1)
const unknown = ref(1)!
const unknown = (1 as number) + 1
const unknown = reactive<T>({}) satisfies U
type Shape = typeof p
use(x as typeof q, (y: typeof p): q is T => y)
export type { Local }
export type * from './types'
import type Unknown from './Unknown.vue'
import { type unknown } from './types'
declare global { interface Window { x: 1 } }
`
