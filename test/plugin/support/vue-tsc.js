// Checks a project's types as its author would.
import { spawnSync } from 'node:child_process'
import { repository } from './project.js'

export const compilerOptions = {
  module: 'preserve',
  noEmit: true,
  skipLibCheck: true,
  strict: true,
  target: 'esnext',
  types: [],
}

export const vueTscOutput = (cwd) =>
  spawnSync(process.execPath, [`${repository}/node_modules/vue-tsc/bin/vue-tsc.js`], { cwd, encoding: 'utf8' }).stdout
