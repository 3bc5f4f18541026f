// Tells a watching bundler that a file has appeared. Rolldown watches only what exists, and Rollup only paths whose
// folder exists. To watch the folder instead would rebuild for every file below it, the output included.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const POLL_MS = 400

/** @type {Set<string>} */
const awaited = new Set()
/** @type {string | undefined} */
let signal

/**
 * @param {string[]} paths Where nothing is yet.
 * @returns {string} A file that changes when something is at one of them.
 */
export function signalFor(paths) {
  for (const file of paths) awaited.add(file)
  return (signal ??= startPolling())
}

function startPolling() {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-')))
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }))
  const file = path.join(folder, 'new-type-files')
  fs.writeFileSync(file, '')
  setInterval(() => {
    const appeared = [...awaited].filter((each) => fs.existsSync(each))
    for (const each of appeared) awaited.delete(each)
    if (!appeared.length) return
    // The system may clear its temporary files while a watcher runs.
    fs.mkdirSync(folder, { recursive: true })
    fs.writeFileSync(file, `${Date.now()}\n${appeared.join('\n')}`)
  }, POLL_MS).unref()
  return file
}
