// A new user's project, outside the checkout, with packages from the registry.
import assert from 'node:assert/strict'
import { execSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { hasStyle, openFolder, showsText } from './browser.js'
import { emptyFolder, MAIN, PAGE, repository, write } from './project.js'

export const manifest = JSON.parse(fs.readFileSync(`${repository}/package.json`, 'utf8'))

const folders = process.env.PATH.split(path.delimiter)
export const withoutRust = {
  PATH: folders.filter((folder) => !fs.existsSync(path.join(folder, 'cargo'))).join(path.delimiter),
}

export function shell(command, cwd, env) {
  // What `npm test` exports would point a nested npm at this checkout.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  )
  try {
    return execSync(command, {
      cwd,
      env: { ...Object.fromEntries(inherited), ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    })
  } catch (error) {
    throw new Error(`${command}\n${error.stdout}\n${error.stderr}`, { cause: error })
  }
}

export function newApp(...packages) {
  const root = emptyFolder()
  const dependencies = Object.fromEntries(
    ['vite', 'vue', ...packages].map((name) => [name, manifest.devDependencies[name]]),
  )
  write(root, {
    'package.json': JSON.stringify({ name: 'app', private: true, type: 'module', dependencies }),
    'vite.config.ts': `import { defineConfig } from 'vite'\nimport vue from 'vuelo'\nexport default defineConfig({ plugins: [vue()] })`,
    'index.html': PAGE,
    'main.js': MAIN,
    'types.ts': 'export interface Props { loud?: boolean }',
    'App.vue': `<script setup lang="ts">import type { Props } from './types'\ndefineProps<Props>()</script>
      <template><p>loud is {{ loud }}</p></template><style scoped>p { order: 1 }</style>`,
  })
  return root
}

export async function buildsAndRuns(t, root, vite = `"${process.execPath}" node_modules/vite/bin/vite.js`, env = {}) {
  assert.match(shell(`${vite} build`, root, env), /built in/)
  const page = await openFolder(t, root)
  await showsText(page, 'p', 'loud is false')
  await hasStyle(page, 'p', 'order', '1')
}
