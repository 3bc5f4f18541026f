import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { emptyFolder, repository } from '../plugin/support/project.js'

const bin = path.join(import.meta.dirname, '../../cli/vuelo.js')

/** Runs the command in `cwd`, without colour unless `env` asks for it. */
export function vuelo(cwd, args, env = {}) {
  const { FORCE_COLOR: _forced, NO_COLOR: _refused, ...inherited } = process.env
  return spawnSync(process.execPath, [bin, ...args], { cwd, encoding: 'utf8', env: { ...inherited, ...env } })
}

/** A `node_modules` with what `verify` needs. `others` gives, by name, another package or folder to stand in. */
export function modulesWith(others) {
  const modules = path.join(emptyFolder(), 'node_modules')
  const names = ['vue', 'vite', '@vitejs/plugin-vue', '@rolldown/pluginutils']
  for (const [name, real] of Object.entries({ ...Object.fromEntries(names.map((name) => [name, name])), ...others })) {
    const [from, to] = [path.resolve(repository, 'node_modules', real), path.join(modules, name)]
    fs.mkdirSync(path.dirname(to), { recursive: true })
    // Behind a link, the official plugin would import this repository's Vite.
    if (real === '@vitejs/plugin-vue') fs.cpSync(from, to, { recursive: true })
    else fs.symlinkSync(from, to, 'junction')
  }
  return modules
}
