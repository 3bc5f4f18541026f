// The official compiler reads imported types through TypeScript's JavaScript API, which version 7 does not have.
import { createRequire } from 'node:module'
import { locate } from '../project/config.js'
import { loadCompiler } from './tools.js'

/**
 * Where the compiler in `folder` has no such API, this tells of each time that it reaches for one.
 * @param {string} folder
 * @param {(reason: string) => void} onMiss
 */
export function watchTypeScript(folder, onMiss) {
  const require = createRequire(locate('vue/compiler-sfc', folder))
  loadCompiler(folder).registerTS(() => {
    let typescript
    try {
      typescript = require('typescript')
    } catch (error) {
      onMiss('The official compiler cannot read imported types without the typescript package')
      throw error
    }
    if (typescript.sys) return typescript
    const reason = `The official compiler cannot read imported types under TypeScript ${typescript.version}`
    return new Proxy(typescript, { get: (target, name) => (onMiss(reason), target[name]) })
  })
}
