// The guide's config, as it stands there.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { hasStyle, openFolder } from '../../plugin/support/browser.js'
import { emptyFolder, project, repository, write } from '../../plugin/support/project.js'
import { sample } from '../../plugin/support/samples.js'
import { BUNDLERS, PAGE } from './support.js'

for (const [name, { create }] of Object.entries(BUNDLERS)) {
  test(`the guide's config builds a page under ${name}`, async (t) => {
    const modules = emptyFolder()
    fs.symlinkSync(repository, `${modules}/vuelo`, 'junction')
    for (const it of ['vue', 'style-loader', 'css-loader']) {
      fs.symlinkSync(`${repository}/node_modules/${it}`, `${modules}/${it}`, 'junction')
    }
    const app = '<template><b>a</b></template><style scoped>b { order: 1 }</style>'
    const root = project({ 'App.vue': app, 'config.cjs': sample('webpack.config.js') }, modules)
    const config = createRequire(import.meta.url)(`${root}/config.cjs`)
    await promisify(create)({
      ...config,
      mode: 'development',
      context: root,
      entry: './main.js',
      output: { path: `${root}/dist` },
    })
    write(root, { 'dist/index.html': PAGE })
    await hasStyle(await openFolder(t, root), 'b', 'order', '1')
  })
}
