// Projects whose Vue is a release with Vapor.
import fs from 'node:fs'
import path from 'node:path'
import { compile, vueSupport } from '../../lib/compile.js'
import { folderWithVue } from '../../cli/comparer/releases.js'
import { emptyFolder, repository } from '../plugin/support/project.js'

export const FOLLOWED = vueSupport('3.6').followed

/** A `node_modules` with that Vue, and this repository's build tools. */
export async function modulesWith(version = FOLLOWED) {
  const [modules, release] = [emptyFolder(), await folderWithVue(version, repository)]
  const link = (from, name) =>
    fs.symlinkSync(path.join(from, 'node_modules', name), path.join(modules, name), 'junction')
  for (const name of ['vue', '@vue']) link(release, name)
  for (const name of ['vite', '@vitejs', 'typescript', 'pug']) link(repository, name)
  return modules
}

export const compileVapor = (source, options) =>
  compile(source, { filename: 'App.vue', vue: FOLLOWED, vapor: true, ...options })

export const VAPOR_MAIN = `import { createVaporApp } from 'vue'
import App from './App.vue'
createVaporApp(App).mount('#app')`
