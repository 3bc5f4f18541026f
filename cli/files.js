// Finds the components that paths on the command line stand for.
import fs from 'node:fs'
import path from 'node:path'
import { UsageError } from './usage.js'

/**
 * Folders are searched, apart from `node_modules`, `.git` and linked folders inside them.
 * @param {string[]} paths
 * @returns {string[]} Absolute paths, sorted and distinct.
 */
export function findComponents(paths) {
  if (!paths.length) throw new UsageError('Name at least one .vue file or folder.')
  const files = paths.flatMap((given) => {
    const stats = fs.statSync(given, { throwIfNoEntry: false })
    if (!stats) throw new Error(`${given} does not exist.`)
    if (stats.isDirectory()) return search(path.resolve(given))
    if (!given.endsWith('.vue')) throw new Error(`${given} is not a .vue file.`)
    return path.resolve(given)
  })
  if (!files.length) throw new Error(`There are no .vue files in ${paths.join(', ')}.`)
  return [...new Set(files)].sort()
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function search(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name)
    if (entry.isDirectory()) return entry.name === 'node_modules' || entry.name === '.git' ? [] : search(file)
    return file.endsWith('.vue') && fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? file : []
  })
}

/** @param {string} file */
export const displayPath = (file) => path.relative(process.cwd(), file)
