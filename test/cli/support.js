import { spawnSync } from 'node:child_process'
import path from 'node:path'

const bin = path.join(import.meta.dirname, '../../cli/vuelo.js')

/** Runs the command in `cwd`, without colour unless `env` asks for it. */
export function vuelo(cwd, args, env = {}) {
  const { FORCE_COLOR: _forced, NO_COLOR: _refused, ...inherited } = process.env
  return spawnSync(process.execPath, [bin, ...args], { cwd, encoding: 'utf8', env: { ...inherited, ...env } })
}
