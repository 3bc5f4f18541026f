// Runs compiled modules, in Node or in a page, on a given Vue and with a state of their own.

class Box {
  constructor(content) {
    this.content = content
  }
}

/** An `import` is bound once for a page, so each becomes a look-up. */
const asFunctionBody = (code) =>
  code
    .replace(/^import\s+(\{[^}]*\}|\w+)\s+from\s+(['"].+?['"]);?/gm, (_, names, from) => {
      return `const ${names.replaceAll(' as ', ': ')} = modules[${from}];`
    })
    .replace(/^export default /m, 'return ')

/** `codes` has each component before those that it imports. `libraries` has `vue`, and what else they import. */
export function link(codes, libraries, firstState) {
  const state = libraries.vue.reactive(structuredClone(firstState))
  const modules = { ...libraries, store: { state, Box } }
  for (const [name, code] of Object.entries(codes).reverse()) {
    modules[name] = new Function('modules', `'use strict';${asFunctionBody(code)}`)(modules)
  }
  return { App: modules.App, state }
}
