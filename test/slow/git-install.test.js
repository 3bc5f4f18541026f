import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { buildsAndRuns, newApp, shell } from '../plugin/support/install.js'
import { repository } from '../plugin/support/project.js'

test('the last commit installs from a git URL, compiles its addon, and builds an app', async (t) => {
  const app = newApp()
  // Sharing the checkout's build folder saves compiling the dependencies again.
  shell(`npm install --allow-git=root "git+${pathToFileURL(repository)}"`, app, { CARGO_TARGET_DIR: `${repository}/target` })
  await buildsAndRuns(t, app)
})
