// Generated rules, whose loaders only take notes, must see the same blocks in the same order as under vue-loader.
// SEEDS=200 runs more sets of rules, and SEED=7 one.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import path from 'node:path'
import { test } from 'node:test'
import { Random } from '../../differential/generator/random.js'
import { project } from '../../plugin/support/project.js'
import { build, BUNDLERS } from './support.js'

const require = createRequire(import.meta.url)
const { SEED, SEEDS = 12 } = process.env
const seeds = SEED ? [Number(SEED)] : Array.from({ length: Number(SEEDS) }, (_, index) => index)

const FILES = {
  'main.js': ['Setup', 'Typed', 'Options', 'Outside', 'Bare'].map((name) => `import './src/${name}.vue'`).join('\n'),
  'src/Setup.vue': `<script setup>import './setup.dep.js'; const a = 'SCRIPT'</script>
    <template><p>MARKUP {{ a }}</p></template>
    <style scoped>p { content: 'STYLE' }</style><style>b { content: 'STYLE' }</style>
    <notes locale="en">export default 'CUSTOM'</notes>`,
  'src/Typed.vue': `<script lang="ts">import './typed.dep.js'; export default { name: 'SCRIPT' }</script>
    <template><p>MARKUP</p></template><style lang="pcss" media="print">p { content: 'STYLE' }</style>`,
  'src/Options.vue': `<script>module.exports = { name: 'SCRIPT' }</script>
    <template lang="marked"><p>MARKUP</p></template><notes lang="note">export default 'CUSTOM'</notes>`,
  'src/Outside.vue': `<script src="./far/script.js"></script><style scoped src="./far/style.css"></style>`,
  'src/far/script.js': `export default { name: 'SCRIPT' }`,
  'src/far/style.css': `p { content: 'STYLE' }`,
  'src/Bare.vue': '<template><p>MARKUP</p></template>',
  'src/setup.dep.js': `console.log('DEPENDENCY')`,
  'src/typed.dep.js': `console.log('DEPENDENCY')`,
}

function generateRules(random, root, loader, notes) {
  let count = 0
  const recorder = () => ({ loader: require.resolve('./recorder.cjs'), options: { name: `loader${count++}`, notes } })
  const recorders = (most) => random.times(0, most, recorder)
  const byName = () => ({
    test: random.pick(/\.js$/, /\.ts$/, /\.[jt]s$/, /\.(js|vue)$/, /\.js/, /\.marked$/, /\.note$/, /\.vue$/),
    ...random.pick({}, {}, { exclude: /node_modules/ }, { include: `${root}/src` }, { exclude: /Setup/ }),
  })
  const byQuery = () => ({
    resourceQuery: random.pick(/type=template/, /type=script/, /setup=true/, /blockType=notes/, /lang=ts/, /ts=true/),
  })
  const byIssuer = () => ({ test: /\.dep\.js$/, issuer: random.pick(/\.vue$/, /\.[jt]s$/) })
  const anyRule = () =>
    random.pick(
      () => ({ ...byName(), use: [recorder(), ...recorders(1)] }),
      () => ({ ...random.pick(byQuery, byIssuer), ...recorder() }),
      () => ({ ...random.pick(byName, byQuery), enforce: random.pick('pre', 'post'), ...recorder() }),
      () => ({ test: /\.js$/, oneOf: [{ ...byQuery(), use: [recorder()] }, { use: [recorder()] }] }),
    )
  const options = { experimentalInlineMatchResource: random.chance(0.4) }
  const sides = () => (random.chance(0.3) ? recorders(1) : [])
  const own = { test: /\.vue$/, use: [...sides(), { loader, options }, ...sides()] }
  const css = { test: /\.p?css$/, use: [...recorders(1), 'css-loader', ...recorders(2)], type: 'javascript/auto' }
  // Without these, Vuelo would remove the types itself and refuse the template's language.
  const languages = [
    { test: /\.ts$/, use: [recorder()] },
    { test: /\.marked$/, use: [recorder()] },
  ]
  // vue-loader takes the first rule for `.vue` files for its own.
  return [own, ...random.shuffled([css, ...languages, ...random.times(0, 4, anyRule)])]
}

/** What kind of text a loader got. Modules that only lead on to another are no part of the contract. */
function kindOf(text) {
  if (/<\/(script|template)>/.test(text)) return 'whole file'
  if (/["']\S*\?vue&type=/.test(text)) return /__scopeId|_sfc_main|__exports__/.test(text) ? 'main module' : undefined
  const marks = text.match(/SCRIPT|MARKUP|STYLE|CUSTOM|DEPENDENCY/g)
  const traits = [
    /_openBlock/.test(text) && 'compiled',
    /\[data-v-/.test(text) && 'scoped',
    /CSS_LOADER/.test(text) && 'js',
  ]
  return marks && [...new Set(marks.sort()), ...traits.filter(Boolean)].join(' ')
}

/** For each request, the loaders that saw it and what each got. */
async function record(bundler, seed, name) {
  const [root, random, taken] = [project({ ...FILES, 'package.json': '{}' }), new Random(seed), []]
  const mode = random.pick('production', 'development')
  const notes = { add: (note) => taken.push(note) }
  const rules = generateRules(random, root, require.resolve(name), notes)
  // vue-loader then gives the loaders of a custom block with no `lang` the whole file, or takes it for `App.vue.js`.
  const { use } = rules[0]
  const garblesBlocks = use.length > 1 && use.some(({ options }) => options.experimentalInlineMatchResource)
  await build(bundler, root, { loader: name, mode, module: { rules }, externals: { vue: 'Vue' } })
  const seen = {}
  for (const { name, text, file, query, folder } of taken) {
    const kind = kindOf(text)
    if (!kind || (garblesBlocks && /type=custom(?!.*&lang=)/.test(query))) continue
    // Vuelo gives each component its own copy of a `src` script, by the component's id.
    const shown = query.replace(/(type=script)&id=\w+/, '$1')
    const request = `${path.relative(root, file)}${shown}`
    ;(seen[request] ??= []).push(`${name}: ${kind} in ${path.relative(root, folder)}`)
  }
  return seen
}

/** Leaves out the two things that Vuelo does otherwise. */
function corrected(seen) {
  const loaderOf = (note) => note.split(':')[0]
  // vue-loader runs a loader with `enforce` up to four times on one block.
  const isLast = (note, index, notes) => notes.findLastIndex((it) => loaderOf(it) === loaderOf(note)) === index
  // It reads a custom block that no loader takes as JavaScript, as soon as any loader takes the whole file.
  const isUntaken = ([request, notes]) => /type=custom/.test(request) && notes.every((it) => /whole file/.test(it))
  const taken = Object.entries(seen).filter((entry) => !isUntaken(entry))
  return Object.fromEntries(taken.map(([request, notes]) => [request, notes.filter(isLast)]))
}

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  for (const seed of seeds) {
    test(`${name}: rules from seed ${seed}`, async () => {
      const expected = corrected(await record(bundler, seed, 'vue-loader'))
      assert.ok(Object.keys(expected).length >= 3)
      assert.deepEqual(await record(bundler, seed, 'vuelo/webpack'), expected)
    })
  }
}
