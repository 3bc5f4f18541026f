// In a build, the official plugin keeps a TypeScript script in a second module, where Vuelo makes one.

/** @import { Tools } from './tools.js' */

/**
 * Moves the script behind `request` into the main module, with its default export as `_sfc_main`.
 * @param {Pick<Tools, 'parseJs'>} tools
 * @param {Map<string, string>} modules
 * @param {string} request
 */
export function inlineScript({ parseJs }, modules, request) {
  const [main = '', script = ''] = [modules.get('main'), modules.get(request)]
  const [first, ...others] = parseJs(main).program.body.filter(
    (node) => 'source' in node && node.source?.value === request,
  )
  const last = others.at(-1) ?? first
  const inlined = nameDefaultExport(script, parseJs(script).program.body)
  modules.set('main', `${main.slice(0, first.start ?? 0)}${inlined}\n;${main.slice(last.end ?? 0)}`)
  modules.delete(request)
}

/**
 * @param {string} code
 * @param {ReturnType<Tools['parseJs']>['program']['body']} statements
 */
function nameDefaultExport(code, statements) {
  /** @type {(node: { start?: number | null, end?: number | null }) => string} */
  const textOf = ({ start, end }) => code.slice(start ?? 0, end ?? 0)
  for (const statement of statements) {
    /** @param {string} text */
    const replacedBy = (text) => code.slice(0, statement.start ?? 0) + text + code.slice(statement.end ?? 0)
    if (statement.type === 'ExportDefaultDeclaration') {
      const { declaration } = statement
      // The variable that Vue introduces to add `v-bind()` to an options object.
      if (textOf(declaration) === '__default__') return replacedBy('').replaceAll('__default__', '_sfc_main')
      const name = declaration.type === 'ClassDeclaration' && declaration.id?.name
      const value = textOf(statement).replace(/export\s+default/, '')
      return name ? `${replacedBy(value)}\nconst _sfc_main = ${name}` : replacedBy(`const _sfc_main =${value};`)
    }
    if (statement.type !== 'ExportNamedDeclaration') continue
    const found = statement.specifiers.find(({ exported }) => textOf(exported) === 'default')
    if (found?.type !== 'ExportSpecifier') continue
    const others = statement.specifiers.filter((specifier) => specifier !== found).map(textOf)
    if (!statement.source) return `${replacedBy(`export { ${others} };`)}\nconst _sfc_main = ${found.local.name}`
    const from = `from ${textOf(statement.source)};`
    const imported = `import { ${found.local.name} as __VUE_DEFAULT__ } ${from}`
    return `${imported}${replacedBy(`export { ${others} } ${from}`)}\nconst _sfc_main = __VUE_DEFAULT__`
  }
  return `${code}\nconst _sfc_main = {}`
}
