// The example application with Vapor components.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { project, repository, write } from '../plugin/support/project.js'

export function edit(root, file, from, to) {
  const text = fs.readFileSync(`${root}/${file}`, 'utf8')
  assert.ok(text.includes(from))
  write(root, { [file]: text.replace(from, to) })
}

export const KINDS = {
  'as Vapor': { features: { vapor: true }, marked: [], start: ['createVaporApp', 'createVaporSSRApp'] },
  // A Vapor parent fills an ordinary child's slots, and an ordinary parent has Vapor children.
  'mixed, under a Vapor root': {
    marked: ['App', 'components/FlightRow'],
    start: ['createVaporApp', 'createVaporSSRApp'],
  },
  'mixed, under an ordinary root': {
    marked: ['components/PanelCard', 'components/SearchField'],
    start: ['createApp', 'createSSRApp'],
  },
}

/** A copy of the example application, of one of the `KINDS`, that the function `start` mounts. */
export function example({ marked }, start, modules) {
  const main = `import { ${start}, vaporInteropPlugin } from 'vue'\nimport App from './App.vue'
    window.fromServer = document.querySelector('h1')
    ${start}(App)${marked.length ? '.use(vaporInteropPlugin)' : ''}.mount('#app')
    document.title = 'mounted'`
  const root = project({ 'main.js': main }, modules)
  fs.cpSync(path.join(repository, 'examples/departures/src'), root, { recursive: true })
  for (const name of marked) edit(root, `${name}.vue`, '<template>', '<template vapor>')
  return root
}
