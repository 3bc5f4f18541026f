// Tells a watching bundler that a file has appeared. Rolldown watches only what exists, and Rollup only paths whose
// folder exists. To watch the folder instead would rebuild for every file below it, the output included.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const POLL_MS = 400

/** @type {Set<string>} */
const awaited = new Set()
/** @type {NodeJS.Timeout | undefined} */
let timer
/** @type {string | undefined} */
let signal

/** The file that a bundler watches in place of those to come. */
export function signalFile() {
  if (signal) return signal
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-')))
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }))
  fs.writeFileSync((signal = path.join(folder, 'new-files')), '')
  return signal
}

export function raiseSignal() {
  // The system may clear its temporary files while a watcher runs.
  fs.mkdirSync(path.dirname(signalFile()), { recursive: true })
  fs.writeFileSync(signalFile(), String(Date.now()))
}

/**
 * @param {string[]} paths Where nothing is yet.
 * @returns {string} A file that changes when something is at one of them.
 */
export function signalFor(paths) {
  for (const file of paths) awaited.add(file)
  timer ??= setInterval(() => {
    const appeared = [...awaited].filter((each) => fs.existsSync(each))
    for (const each of appeared) awaited.delete(each)
    if (appeared.length) raiseSignal()
  }, POLL_MS).unref()
  return signalFile()
}
