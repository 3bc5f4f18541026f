// Templates that Vue's own compiler gets wrong, run with Vue.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { compile } from 'vuelo'
import { MODES, mount, serve, vue } from './support.js'

const sfc = (html, script = 'const unused = 0') => `<script setup>${script}</script><template>${html}</template>`
const rows = (...ids) => ids.map((id) => ({ id, text: id }))
const Pass = (_, { slots }) =>
  vue.h(
    'div',
    Object.values(slots).flatMap((slot) => slot()),
  )

for (const [mode, options] of Object.entries(MODES)) {
  describe(mode, () => {
    for (const [handler, expected] of [
      ['const next = n + 1; n = next', '2'],
      ['function tick() { if (++n < 3) tick() }', '3'],
      ['n = (class B { static a = 2; static b() { return B.a * 2 } }).b()', '4'],
      ['if (n) { var found = 5 }; n = found', '5'],
      ['let other = 1; other += 5; n = { other }.other', '6'],
      ['[, ...n] = [0, 7]; n = n[0]', '7'],
      ['switch (n) { case 1: let n; s.set(8) }', '8'],
    ]) {
      test(`the names of ${handler}`, async () => {
        const script = `import { ref, getCurrentInstance } from 'vue'
          const n = ref(1), other = ref(0)
          getCurrentInstance().proxy.s.set = (value) => { n.value = value }`
        const { root, change } = await mount(sfc(`<p @click="${handler}">{{ n }}</p>`, script), options)
        assert.equal(await change(() => root.firstChild.click()), expected)
      })
    }

    test("the script's variable wins over a global of its name", async () => {
      const script = `import { ref } from 'vue'\nconst Error = ref({ text: 'own' }), Map = { size: 2 }`
      const { root } = await mount(sfc('<p>{{ Error.text }} {{ Map.size }} {{ Math.abs(-3) }}</p>', script), options)
      assert.equal(root.textContent, 'own 2 3')
    })

    for (const [handler, expected] of [
      ['s.no && n++; s.out = n', '1'],
      ['s.out = n++ + 10', '11'],
      ['s.out = -n--', '-1'],
      ['s.out = 0\nn++ > 0 && (s.out = n);', '2'],
      ['[n] = [3]; s.out = n + read()', '6'],
      ['({ n = 4 } = {}); s.out = n + read()', '8'],
      ['[...n] = [5]; s.out = n[0] + read()[0]', '10'],
      ['for (n of [6]); s.out = n + read()', '12'],
    ]) {
      for (const script of ['let n = 1; const read = () => n', 'let n = ref(1); const read = () => n.value']) {
        test(`${handler}, after ${script}`, async () => {
          const source = sfc(`<p @click="${handler}">{{ s.out }}</p>`, `import { ref } from 'vue'\n${script}`)
          const { root, change } = await mount(source, options)
          assert.equal(await change(() => root.firstChild.click()), expected)
        })
      }
    }

    for (const directive of ['v-once', 'v-memo="[]"']) {
      const kept = `<b ${directive}>{{ row.text }}</b>`
      for (const html of [
        `<p v-for="row in s.rows" :key="row.id">${kept}</p>`,
        `<template v-for="row in s.rows" :key="row.id"><i />${kept}</template>`,
        `<p v-for="row in s.rows" :key="row.id"><b v-if="row" ${directive}>{{ row.text }}</b></p>`,
        `<Pass v-for="row in s.rows" :key="row.id">${kept}</Pass>`,
        `<p v-for="row in s.rows" :key="row.id"><Pass ${directive}>{{ row.first ??= row.text }}</Pass></p>`,
        `<p v-for="row in s.rows" :key="row.id"><i v-for="n in 1">${kept}</i></p>`,
        `<p v-for="row in s.rows" :key="row.id" v-memo="[row.text]">${kept}</p>`,
        `<p v-for="row in s.rows" :key="row.id"><b v-for="n in [row]" ${directive}>{{ n.text }}</b></p>`,
        `<p v-for="(row, id) in Object.fromEntries(s.rows.map((it) => [it.id, it]))" :key="id">${kept}</p>`,
      ]) {
        test(`each row keeps its own in ${html}`, async () => {
          const setting = { state: { rows: rows('a', 'b', 'c') }, components: { Pass } }
          const { root, change } = await mount(sfc(html), options, setting)
          assert.equal(root.textContent, 'abc')
          assert.equal(await change((s) => s.rows.forEach((row) => (row.text = '!'))), 'abc')
          assert.equal(await change((s) => s.rows.reverse()), 'cba')
          assert.equal(await change((s) => s.rows.splice(1, 1)), 'ca')
          assert.equal(await change((s) => s.rows.unshift({ id: 'b', text: 'B' })), 'Bca')
        })
      }

      test(`${directive} in a row starts afresh after it is unmounted`, async () => {
        const html = `<div v-if="s.list"><p v-for="row in s.rows"><i v-if="s.cell">${kept}</i></p></div>`
        const { change } = await mount(sfc(html), options, { state: { rows: rows('a', 'b'), list: true, cell: true } })
        for (const [part, text] of [
          ['cell', 'x'],
          ['list', 'y'],
        ]) {
          assert.equal(await change((s) => (s[part] = false)), '')
          assert.equal(await change((s) => ((s.rows[0].text = text), (s[part] = true))), `${text}b`)
        }
      })

      test(`${directive} in repeated slots, and as a whole row`, async () => {
        for (const html of [
          `<Pass><template v-for="row in s.rows" #[row.id]>${kept}</template></Pass>`,
          `<template v-for="row in s.rows" :key="row.id">${kept}</template>`,
        ]) {
          const { change } = await mount(sfc(html), options, { state: { rows: rows('a', 'b') }, components: { Pass } })
          assert.equal(await change((s) => ((s.rows[0].text = '!'), s.rows.push(...rows('c')))), 'abc')
        }
      })
    }

    test('v-memo in a row follows its own dependencies', async () => {
      const html =
        '<p v-for="row in s.rows" :key="row.id"><b v-memo="[s.unit, row.mark]">{{ row.text + s.unit }}</b></p>'
      const { change } = await mount(sfc(html), options, { state: { rows: rows('a', 'b'), unit: 1 } })
      assert.equal(await change((s) => (s.unit = 2)), 'a2b2')
      assert.equal(await change((s) => ((s.rows[0].text = s.rows[1].text = 'x'), (s.rows[1].mark = 1))), 'a2x2')
    })

    test('v-once on a later branch, and after it', async () => {
      const html = '<p><i v-if="s.on">on</i><b v-else v-once>{{ s.n }}</b><u v-once>{{ s.n }}</u>{{ s.n }}</p>'
      const { change } = await mount(sfc(html), options, { state: { on: false, n: 1 } })
      assert.equal(await change((s) => s.n++), '112')
      assert.equal(await change((s) => (s.on = true)), 'on12')
      assert.equal(await change((s) => (s.on = false)), '212')
    })

    const files = {
      './Tile.vue': '<template><p><slot :tile="1">tile</slot></p></template>',
      './lib': '<template><p>tile</p></template>',
    }
    for (const [html, script, expected] of [
      ['<tile v-for="tile in 2" />', "import tile from './Tile.vue'", 'tiletile'],
      ['<tile v-slot="{ tile }">{{ tile }}<tile /></tile>', "import tile from './Tile.vue'", '1tile'],
      ['<my-tile />', "import MyTile from './Tile.vue'; function myTile() { return 'helper' }", 'tile'],
      ['<my-tile />', "import MyTile from './lib'; import { ref } from 'vue'; const myTile = ref()", 'tile'],
      ['<tile />', "import Tile from './lib'; let tile = 1", 'tile'],
      [
        '<tile />',
        "import Tile from './Tile.vue'; import { h } from 'vue'; const tile = () => h(Tile, () => 'own')",
        'own',
      ],
      ['<tile.Part />', "import Tile from './Tile.vue'; const tile = { Part: () => 'part' }", 'part'],
    ]) {
      test(`the component of ${html} with ${script}`, async () => {
        assert.equal((await mount(sfc(html, script), options, { files })).root.textContent, expected)
        assert.equal((await serve(sfc(html, script), options, { files })).replace(/<.*?>/g, ''), expected)
      })
    }

    test('a ref and a directive with the name of a loop’s variable', async () => {
      const script = "import { ref } from 'vue'; const item = ref([]), vMark = (el) => { el.textContent = '.' }"
      const html = '<i v-for="(item, vMark) in 2" ref="item" v-mark />{{ item.length }}'
      assert.equal(await (await mount(sfc(html, script), options)).change(() => {}), '..2')
    })

    test('a long constant run has the tree and the text that are written', async () => {
      const { root } = await mount(sfc(`<main>${'<p id="a"><b><div>x</div></b></p>'.repeat(6)}</main>`), options)
      assert.equal(root.querySelectorAll('p > b > div').length, 6)
      const texts = await mount(sfc(`<main>${'<p id="a">{{ undefined ?? 1 }}</p>'.repeat(6)}</main>`), options)
      assert.equal(texts.root.textContent, '111111')
    })
  })
}

test('a srcset imports the files that a browser would read', () => {
  const { code, warnings } = compile(
    '<template><img srcset="./a,b.png 1x, https://a.test/w_1,h_1/c.png 2x,./d%2Ce.png\n3x"></template>',
    { filename: '/App.vue' },
  )
  assert.deepEqual(
    [...code.matchAll(/_imports_\d from "(.*)"/g)].map(([, path]) => path),
    ['./a,b.png', './d,e.png'],
  )
  assert.match(code, /"https:\/\/a\.test\/w_1,h_1\/c\.png" \+ " 2x, "/)
  assert.deepEqual(warnings, [])
})
