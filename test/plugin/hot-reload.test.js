// One test for each kind of edit. Each asserts what state survived, and that the page did not reload.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { hasStyle, showsText } from './support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from './support/hot.js'
import { cacheStats, vue } from './support/project.js'

const child = (...more) => ({ 'Child.vue': [SCRIPT, TEMPLATE, ...more].join('\n') })

test('a template edit keeps state, a script edit remounts, and undoing either is a cache hit', async (t) => {
  const hot = await hotPage(t, child())
  await hot.edit('first', 'second')
  await showsText(hot.page, 'p', 'second one')
  await hot.keptState()
  await hot.edit("'one'", "'two'")
  await showsText(hot.page, 'p', 'second two')
  await hot.remounted()

  const { misses } = cacheStats()
  await hot.edit("'two'", "'one'")
  await showsText(hot.page, 'p', 'second one')
  await hot.remounted()
  await hot.edit('second', 'first')
  await showsText(hot.page, 'p', 'first one')
  await hot.keptState()
  assert.equal(cacheStats().misses, misses)
})

test('comments and formatting in a script keep state', async (t) => {
  const hot = await hotPage(t, child('<style>p { order: 1 }</style>'))
  await hot.edit('const count = ref(0)', '// clicks\nconst count   = ref(\n/* none yet */ 0);')
  await hot.edit('order: 1', 'order: 2')
  await hasStyle(hot.page, 'p', 'order', '2')
  await hot.keptState()
  await hot.edit('</script>\n<template><div>', '// more\n</script>\n<template><div><i>new</i>')
  await showsText(hot.page, 'i', 'new')
  await hot.keptState()
})

test('a style edit swaps only that style', async (t) => {
  const hot = await hotPage(
    t,
    child('<style scoped>p { order: 1 }</style>', '<style lang="scss">p { top: 1px }</style>'),
  )
  await hot.edit('top: 1px', 'top: 1px + 2px')
  await hasStyle(hot.page, 'p', 'top', '3px')
  assert.deepEqual(hot.updated, ['/Child.vue?vue&type=style&index=1&lang.scss'])
  await hot.edit('order: 1', 'order: 2')
  await hasStyle(hot.page, 'p', 'order', '2')
  assert.match(hot.updated.join(), /^\/Child.vue\?vue&type=style&index=0&scoped=\w+&lang.css$/)
  await hot.keptState()
})

test('a style that is added, changes language or is removed keeps state', async (t) => {
  const hot = await hotPage(t, child())
  await hot.edit('</template>', '</template><style>p { order: 4 }</style>')
  await hasStyle(hot.page, 'p', 'order', '4')
  await hot.edit('<style>p { order: 4 }', '<style lang="less">@n: 5; p { order: @n }')
  await hasStyle(hot.page, 'p', 'order', '5')
  await hot.edit('<style lang="less">@n: 5; p { order: @n }</style>', '')
  await hasStyle(hot.page, 'p', 'order', '0')
  await hot.keptState()
})

test('toggling scoped remounts', async (t) => {
  const hot = await hotPage(t, child('<style>button { order: 3 }</style>'))
  await hasStyle(hot.page, '#parent', 'order', '3')
  await hot.edit('<style>', '<style scoped>')
  await hasStyle(hot.page, '#parent', 'order', '0')
  await hasStyle(hot.page, '#child', 'order', '3')
  await hot.remounted()
  await hot.edit('<style scoped>', '<style>')
  await hasStyle(hot.page, '#parent', 'order', '3')
  await hot.remounted()
})

test('a new v-bind() remounts, and an edit beside one does not', async (t) => {
  const hot = await hotPage(t, child('<style scoped>p { order: 9 }</style>'))
  await hot.edit('order: 9', 'order: v-bind(count)')
  await hot.remounted()
  await hasStyle(hot.page, 'p', 'order', '1')
  await hot.edit('p {', 'p { top: 2px;')
  await hasStyle(hot.page, 'p', 'top', '2px')
  await hot.keptState()
})

test('an edited CSS module gives its new class names', async (t) => {
  const files = child('<style module>.note { order: 1 }</style>')
  const hot = await hotPage(t, { 'Child.vue': files['Child.vue'].replace('<p>', '<p :class="$style.note">') })
  await hot.edit('order: 1', 'order: 2')
  await hasStyle(hot.page, 'p', 'order', '2')
  await hot.remounted()
})

test('a custom block that is edited, added or removed remounts', async (t) => {
  const notes = {
    name: 'notes',
    transform: (text, id) =>
      id.includes('type=note') ? `export default (c) => (c.note ??= []).push('${text}')` : null,
  }
  const source = child('<note>a</note>')['Child.vue'].replace('first {{ label }}', '{{ $options.note?.join() }}')
  const hot = await hotPage(t, { 'Child.vue': source }, { plugins: [vue(), notes] })
  for (const [from, to, shown] of [
    ['>a<', '>b<', 'b'],
    ['</note>', '</note><note>c</note>', 'b,c'],
    ['<note>b</note>', '', 'c'],
  ]) {
    await hot.edit(from, to)
    await showsText(hot.page, 'p', shown)
    await hot.remounted()
  }
})

test('src files update like the blocks that they stand for', async (t) => {
  const hot = await hotPage(t, {
    'Child.vue': '<template src="./child.html"/><script src="./child.js"/><style scoped src="./child.css"/>',
    'child.html': TEMPLATE.replace(/<\/?template>/g, ''),
    'child.js': `export default { data: () => ({ count: 0, label: 'one' }) }`,
    'child.css': 'p { order: 1 }',
  })
  await hot.edit('first', 'second', 'child.html')
  await showsText(hot.page, 'p', 'second one')
  await hot.edit('1', '2', 'child.css')
  await hasStyle(hot.page, 'p', 'order', '2')
  await hot.keptState()
  await hot.edit('one', 'two', 'child.js')
  await showsText(hot.page, 'p', 'second two')
  await hot.remounted()
})

test('a Pug template updates alone, and follows new bindings and scoping', async (t) => {
  const pug =
    '<template lang="pug">\n  div\n    button#child(@click="count++") {{ count }}\n    p first {{ label }}\n</template>'
  const hot = await hotPage(t, { 'Child.vue': `${SCRIPT}\n${pug}` })
  await hot.edit('first', 'second {{ later }}')
  await showsText(hot.page, 'p', 'second  one')
  assert.deepEqual(hot.updated, ['/Child.vue?vue&type=template&lang.js'])
  await hot.keptState()
  await hot.edit('</script>', "const later = 'now'\n</script>")
  await showsText(hot.page, 'p', 'second now one')
  await hot.remounted()
  await hot.edit('</template>', '</template><style scoped>p { order: 2 }</style>')
  await hasStyle(hot.page, 'p', 'order', '2')
  await hot.remounted()
})

test('a template that starts using an import remounts', async (t) => {
  const source = child()['Child.vue'].replace('const count', "import { word } from './word.js'\nconst count")
  const hot = await hotPage(t, { 'Child.vue': source, 'word.js': "export const word = 'imported'" })
  await hot.edit('first', '{{ word }}')
  await showsText(hot.page, 'p', 'imported one')
  await hot.remounted()
  await hot.edit('{{ word }}', 'again {{ word }}')
  await showsText(hot.page, 'p', 'again imported one')
  await hot.keptState()

  await hot.edit("'imported'", "'edited'", 'word.js')
  await showsText(hot.page, 'p', 'again edited one')
  await hot.remounted()
})

test('a template that is removed, and put back, remounts', async (t) => {
  const hot = await hotPage(t, child())
  await hot.edit(TEMPLATE, '')
  await showsText(hot.page, '#child', [])
  await hot.edit('</script>', `</script>${TEMPLATE}`)
  await hot.remounted()
})

test('a type file that is edited, deleted or restored reaches the components that read it', async (t) => {
  const source = child()
    ['Child.vue'].replace('const count', "import type { Props } from './types'\ndefineProps<Props>()\nconst count")
    .replace('first {{ label }}', '{{ typeof flag }}')
  const hot = await hotPage(t, { 'Child.vue': source, 'types.ts': 'export interface Props { flag?: string }' })
  await showsText(hot.page, 'p', 'string')
  await hot.edit('string', 'boolean', 'types.ts')
  await showsText(hot.page, 'p', 'boolean')
  await hot.remounted()

  await hot.save('types.ts', undefined)
  assert.match(await hot.page.locator('vite-error-overlay .message-body').textContent(), /\.\/types/)
  await hot.save('types.ts', 'export interface Props { flag?: string }')
  await showsText(hot.page, 'p', 'string')
  await hot.remounted()
})

test('a global type that is edited, removed or added again reaches the components that use it', async (t) => {
  const source = child()
    ['Child.vue'].replace('const count', 'defineProps<Props>()\nconst count')
    .replace('first {{ label }}', '{{ typeof flag }}')
  const globals = { 'tsconfig.json': '{}', 'env.d.ts': 'interface Props { flag?: string }' }
  const hot = await hotPage(t, { 'Child.vue': source, ...globals })
  await hot.edit('string', 'boolean', 'env.d.ts')
  await showsText(hot.page, 'p', 'boolean')

  await hot.save('env.d.ts', '')
  assert.match(await hot.page.locator('vite-error-overlay .message-body').textContent(), /`Props`/)
  await hot.save('env.d.ts', globals['env.d.ts'])
  await showsText(hot.page, 'p', 'string')
})
