// Projects whose Vue is a release with Vapor.
import path from 'node:path'
import { compile, vueSupport } from '../../lib/compile.js'
import { folderWithVue } from '../../cli/comparer/releases.js'
import { modulesWith as toolsWith } from '../cli/support.js'
import { repository } from '../plugin/support/project.js'

export const FOLLOWED = vueSupport('3.6').followed

/** A `node_modules` with that Vue, and this repository's build tools. */
export async function modulesWith(version = FOLLOWED) {
  const release = path.join(await folderWithVue(version, repository), 'node_modules')
  return toolsWith({ vue: `${release}/vue`, '@vue': `${release}/@vue`, typescript: 'typescript', pug: 'pug' })
}

export const compileVapor = (source, options) =>
  compile(source, { filename: 'App.vue', vue: FOLLOWED, vapor: true, ...options })

export const VAPOR_MAIN = `import { createVaporApp } from 'vue'
import App from './App.vue'
createVaporApp(App).mount('#app')`
