// `script.fs` gives Vue's compiler a way to read type files. Vuelo reads the disk, so it only checks that the two agree.
import fs from 'node:fs'

/** @import { ScriptOptions } from '../../index.js' */
/** @import { CompileResult } from '../../lib/compile.js' */
/** @typedef {NonNullable<ScriptOptions['fs']>} FileSystem */

/** Vue's compiler reads a tsconfig through TypeScript, and never asks about a folder. */
const TYPE_FILE = /\.([cm]?tsx?|vue)$/

/** @type {FileSystem} */
const DISK = { fileExists: fs.existsSync, readFile: (file) => fs.readFileSync(file, 'utf8') }

/**
 * @param {FileSystem} system
 * @param {string} file
 */
function textIn(system, file) {
  try {
    if (!system.fileExists(file)) return
    // TypeScript's `sys` drops a byte order mark.
    return system
      .readFile(system.realpath?.(file) ?? file)
      ?.toString()
      .replace(/^\ufeff/, '')
  } catch {
    // Many call `statSync` or `readFileSync` with no guard.
  }
}

/**
 * Throws where `given` differs from the disk on a file that types were read from or looked for in.
 * @param {FileSystem} given
 * @param {CompileResult} result
 */
export function checkScriptFs(given, { dependencies, missingFiles = [] }) {
  for (const file of [...dependencies, ...missingFiles].filter((each) => TYPE_FILE.test(each))) {
    const [theirs, ours] = [textIn(given, file), textIn(DISK, file)]
    const isUtf16 = theirs !== undefined && ours?.startsWith('\ufffd\ufffd')
    // An editor may have saved between the two reads.
    if (theirs === ours || isUtf16 || textIn(given, file) === textIn(DISK, file)) continue
    const difference =
      ours === undefined
        ? 'has a file that the disk lacks'
        : theirs === undefined
          ? 'lacks a file that is on disk'
          : 'has other text than the disk'
    throw new Error(
      `Vuelo reads types from disk, and script.fs ${difference}: ${file}. ` +
        'Write the types to disk and remove the option, or use @vitejs/plugin-vue for this project.',
    )
  }
}
