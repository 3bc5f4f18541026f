// `createCompiler`, and the module that runs as it is.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { describe, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { Window } from 'happy-dom'
import { compile, createCompiler } from 'vuelo'
import { project, write } from './plugin/support/project.js'

const USES_FLAG = `<script setup lang="ts">import type { Flag } from './t'; defineProps<{ flag: Flag }>()</script>`
const typeOf = ({ code }) => /type: (\w+)/.exec(code)[1]

describe('createCompiler', () => {
  test('gives what compile gives', async () => {
    const source = '<template><x-y>{{ a }}</x-y></template><style scoped>p { top: 0 }</style>'
    const [options, file] = [
      { isProduction: true, sourceMap: true },
      { filename: 'A.vue', customElements: ['x-y'] },
    ]
    const expected = compile(source, { ...options, ...file })
    assert.deepEqual(createCompiler(options).compile(source, file), expected)
    assert.deepEqual(await createCompiler(options).compileAsync(source, file), expected)
    assert.deepEqual(createCompiler().compile(source), compile(source))
  })

  for (const cache of [false, true]) {
    test(`trusts a type file until it is told, with cache: ${cache}`, () => {
      const root = project({ 't/index.ts': 'export type Flag = boolean' })
      const file = { filename: `${root}/A.vue` }
      const compiler = createCompiler({ cache })
      const server = compiler.withOptions({ cache, ssr: true })
      const types = () => [compiler, server].map((each) => typeOf(each.compile(USES_FLAG, file))).join()
      assert.equal(types(), 'Boolean,Boolean')

      write(root, { 't.ts': 'export type Flag = string' })
      assert.equal(types(), 'Boolean,Boolean')
      assert.equal(typeOf(createCompiler({ cache }).compile(USES_FLAG, file)), 'String')
      assert.equal(typeOf(compile(USES_FLAG, file)), 'String')
      compiler.invalidate(`${root}/t.ts`)
      assert.equal(types(), 'String,String')

      fs.rmSync(`${root}/t.ts`)
      server.invalidate()
      assert.equal(types(), 'Boolean,Boolean')
    })
  }

  test('keeps nothing past its bound', () => {
    const root = project({ 't.ts': 'export type Flag = boolean' })
    const compiler = createCompiler({ workspaceLimit: 0 })
    assert.equal(typeOf(compiler.compile(USES_FLAG, { filename: `${root}/A.vue` })), 'Boolean')
    write(root, { 't.ts': 'export type Flag = number' })
    assert.equal(typeOf(compiler.compile(USES_FLAG, { filename: `${root}/A.vue` })), 'Number')
  })

  test('refuses an option by name', () => {
    assert.throws(() => createCompiler({ colour: 1 }), /colour/)
    assert.throws(() => createCompiler({ workspaceLimit: -1 }), /workspaceLimit/)
    assert.throws(() => createCompiler({ vue: '3.4.0' }), /3\.5\.0/)
    assert.throws(() => createCompiler().compile('<template />', { ssr: true }), /ssr/)
  })
})

describe('a standalone module', () => {
  const source = `<script setup lang="ts">const document: string = '</style>'</script>
    <template><img src="./a.png" :alt="document"></template>
    <style scoped>img::after { content: "\`\${a}\\"" }</style>`

  async function load(options) {
    const result = compile(source, { linker: 'standalone', ...options })
    assert.deepEqual(result.errors, [])
    const root = project({ 'module.js': result.code })
    return { ...result, component: (await import(pathToFileURL(`${root}/module.js`))).default }
  }

  test('renders on a server', async () => {
    const [{ createSSRApp }, { renderToString }] = [await import('vue'), await import('vue/server-renderer')]
    for (const isProduction of [false, true]) {
      const { component, id } = await load({ ssr: true, isProduction })
      assert.equal(
        await renderToString(createSSRApp(component)),
        `<img src="./a.png" alt="&lt;/style&gt;" data-v-${id}>`,
      )
    }
  })

  test('adds its styles to a page, or gives them to a custom element', async (t) => {
    globalThis.document = new Window().document
    t.after(() => delete globalThis.document)
    const element = await load({ customElement: true })
    assert.deepEqual(element.component.styles, [element.styles[0].code])
    const { styles } = await load()
    assert.deepEqual(
      [...globalThis.document.head.children].map((style) => style.textContent),
      [styles[0].code],
    )
  })

  test('refuses what needs a bundler, at its line', () => {
    for (const block of [
      '<style lang="scss">a {}</style>',
      '<style module>a {}</style>',
      '<script lang="jsx">a</script>',
    ]) {
      const { errors } = compile(`<template><p /></template>\n${block}`, { linker: 'standalone' })
      assert.deepEqual(
        errors.map(({ code, line }) => [code, line]),
        [['needs-bundler', 2]],
      )
    }
    assert.equal(compile('<template lang="pug">p</template>', { linker: 'standalone' }).errors[0].code, 'needs-bundler')
  })
})

test('each text of a result crosses whole, whatever its script and length', () => {
  for (const text of ['ts', 'é', '語😀', '😀x'.repeat(13), 'x'.repeat(38), 'x'.repeat(39), 'é'.repeat(5000)]) {
    const folder = text.slice(0, 12)
    const root = project({ [`${folder}/t.ts`]: 'export type Flag = boolean' })
    const style = `<style scoped ${text}="${text}">a { top: v-bind("'${text}'"); content: "${text}" }</style>`
    const source = `${USES_FLAG}<template>${text}</template>${style}<x${text} a="">${text}</x${text}>`
    const result = compile(source, { filename: `${root}/${folder}/A.vue`, id: folder, sourceMap: true })
    assert.deepEqual([result.errors, result.id, result.cssVars], [[], folder, [`'${text}'`]])
    assert.deepEqual(result.dependencies, [`${root}/${folder}/t.ts`])
    assert.deepEqual(result.styles[0].attrs, { scoped: true, [text]: text })
    assert.ok(result.styles[0].code.includes(`content: "${text}"`))
    const [{ type, attrs, content }] = result.customBlocks
    assert.deepEqual([type, attrs, content], [`x${text}`, { a: true }, text])
    assert.match(result.map.mappings, /^[\w+/;,]+$/)
    assert.match(result.code, /^import /)
    assert.ok(result.code.includes(JSON.stringify(text)))
  }
})

test('a source of about the size of the boundary buffer crosses whole', () => {
  const compiler = createCompiler({ isProduction: true })
  for (let bytes = 2 ** 18 - 8; bytes <= 2 ** 18 + 8; bytes++) {
    // The id is a hash of the source, and so shows whether its last character arrived.
    const [one, other] = ['😀', '😁'].map((last) => compiler.compile('<template>a</template>'.padEnd(bytes - 4) + last))
    assert.deepEqual(one.errors, [])
    assert.notEqual(one.id, other.id, `${bytes} bytes`)
  }
})
