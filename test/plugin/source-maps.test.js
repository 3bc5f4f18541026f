import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { parseSync } from 'vite'
import { parse } from 'vue/compiler-sfc'
import { compile } from 'vuelo'
import { positionAt } from './support/positions.js'
import { repository } from './support/project.js'

function* walk(node, isSkipped = () => false) {
  if (Array.isArray(node)) for (const item of node) yield* walk(item, isSkipped)
  else if (typeof node?.type === 'string' && !isSkipped(node)) {
    yield node
    for (const value of Object.values(node)) if (typeof value === 'object') yield* walk(value, isSkipped)
  }
}

const identifiers = (node, isSkipped) => [...walk(node, isSkipped)].filter(({ type }) => type === 'Identifier')

const isMacro = (node) =>
  node?.type === 'CallExpression' && /^(define(?!Component|Async)[A-Z]|withDefaults)/.test(node.callee.name)

/** Types, imports and macros are removed or rewritten, so the output need not hold their names. */
const isCompiledAway = (node) =>
  (node.type.startsWith('TS') && !/^TS(As|NonNull|Satisfies|Instantiation)Expression$/.test(node.type)) ||
  node.declare ||
  node.exportKind === 'type' ||
  /^(ImportDeclaration|ExportSpecifier)$/.test(node.type) ||
  isMacro(node) ||
  isMacro(node.init)

/** The template's expressions, as Vue's own parser finds them. */
function* expressions(node, ssr) {
  if (node.type === 5) yield node.content
  for (const prop of node.props ?? []) {
    // The server renders no handlers, keys, refs or memos.
    if (ssr && (['on', 'memo'].includes(prop.name) || ['key', 'ref'].includes(prop.arg?.content))) continue
    if (prop.arg?.isStatic === false) yield prop.arg
    const looped = prop.forParseResult?.source
    // Vue places the `n` of `k in n` inside `in`, so the loop's source is placed here, from the end.
    if (looped) yield { ...looped, loc: prop.exp.loc }
    else if (prop.exp?.content) yield prop.exp
  }
  for (const child of node.children ?? []) yield* expressions(child, ssr)
}

/** Each identifier that the author wrote, with its offset in the file. */
function writtenIdentifiers(source, ssr) {
  const { script, scriptSetup, template } = parse(source, {
    templateParseOptions: { expressionPlugins: ['typescript'] },
  }).descriptor
  // An enum's members are replaced by their values.
  const isSkipped = (node) =>
    isCompiledAway(node) || (node.object?.name && source.includes(`enum ${node.object.name} `))
  const inScripts = [script, scriptSetup].filter(Boolean).flatMap(({ content, lang = 'js', loc }) => {
    const { program } = parseSync(`script.${lang}`, content)
    return identifiers(program, isSkipped).map(({ name, start }) => ({ name, offset: loc.start.offset + start }))
  })
  const inTemplate = [...(template?.ast && !template.lang ? expressions(template.ast, ssr) : [])].flatMap(
    ({ ast, content, loc }) => {
      const offset = loc.start.offset + loc.source.lastIndexOf(content)
      // Entities and line ends were decoded, so offsets in the expression are not those in the file.
      if (!loc.source.includes(content)) return []
      if (!ast) return /^(true|false|null|this)$/.test(content) ? [] : [{ name: content, offset }]
      return identifiers(ast, isSkipped).map(({ name, start }) => ({ name, offset: offset + start - 1 }))
    },
  )
  return [...inScripts, ...inTemplate]
}

const cases = `${repository}/test/cases/valid`

/** Vue's output has no use for some code, such as a constant folded into HTML. Renaming a name there shows nowhere. */
function isDropped(source, { name, offset }, options) {
  const { code, errors } = compile(`${source.slice(0, offset)}renamed_${source.slice(offset)}`, options)
  const names = identifiers(parseSync('module.tsx', code).program).map((node) => node.name)
  return !errors.length && !names.includes(`renamed_${name}`)
}

const MODES = { dev: {}, production: { isProduction: true }, server: { ssr: true } }

for (const [mode, options] of Object.entries(MODES)) {
  test(`every identifier in the cases is traced to its place, in ${mode}`, (t) => {
    const lost = []
    let count = 0
    for (const file of fs.readdirSync(cases, { recursive: true }).filter((name) => name.endsWith('.vue'))) {
      const filename = `${cases}/${file}`
      const source = fs.readFileSync(filename, 'utf8')
      const result = compile(source, { filename, sourceMap: true, ...options })
      assert.deepEqual(result.errors, [], file)
      const traced = new Map()
      for (const { code, map } of [result, result.scriptModule].filter(Boolean)) {
        assert.deepEqual([map.sources, map.sourcesContent], [[filename], [source]])
        const tracer = new TraceMap(map)
        for (const { name, start } of identifiers(parseSync('module.tsx', code).program)) {
          const { line, column } = originalPositionFor(tracer, positionAt(code, start))
          traced.set(`${line}:${column}`, [name, ...(traced.get(`${line}:${column}`) ?? [])])
        }
      }
      for (const { name, offset } of writtenIdentifiers(source, options.ssr)) {
        const { line, column } = positionAt(source, offset)
        const names = traced.get(`${line}:${column}`) ?? []
        // A destructured prop may go by another name.
        if (names.some((found) => [name, '__props', '$props'].includes(found))) count++
        else if (!isDropped(source, { name, offset }, { filename, ...options })) lost.push(`${file}:${line} ${name}`)
      }
    }
    t.diagnostic(`${count} identifiers`)
    assert.ok(count > 800)
    assert.deepEqual(lost, [])
  })
}

test('each vnode call is traced to its tag, after CJK text and emoji', () => {
  const source = '<template>\n  <div>東京😀<p :id="a">𠮷田<Child :b="b" /></p>👨‍👩‍👧<i v-if="c" /></div>\n</template>'
  const { code, map } = compile(source, { sourceMap: true })
  const calls = [...code.matchAll(/_create(?:Element)?(?:VNode|Block)\((?:"|_component_)(\w+)/g)]
  assert.deepEqual(
    calls.map((call) => call[1]),
    ['div', 'p', 'Child', 'i'],
  )
  for (const call of calls) {
    const { line, column } = originalPositionFor(new TraceMap(map), positionAt(code, call.index))
    assert.deepEqual({ line, column }, positionAt(source, source.indexOf(`<${call[1]}`)))
  }
})

test('an expression with entities is traced to its start', () => {
  const source = '<template>\n<p>\n{{ a &lt; b }}</p></template>'
  const { code, map } = compile(source, { sourceMap: true })
  const { line, column } = originalPositionFor(new TraceMap(map), positionAt(code, code.indexOf('_ctx.b')))
  assert.deepEqual({ line, column }, positionAt(source, source.indexOf('a &lt;')))
})
