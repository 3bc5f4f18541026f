// Gives the memory of a large compile back to the system, once no other has followed it for a while.
import { setTimeout } from 'node:timers'
import { addon } from './addon.js'

/** Taking fresh pages from the system costs as much as the compile that fills them, so the next one gets these. */
const IDLE_MS = 1000

const { LARGE_SOURCE } = addon

/** @type {NodeJS.Timeout | undefined} */
let timer

/** @param {string} source What is compiled in this turn of the event loop. */
export function releaseMemoryAfter(source) {
  if (source.length >= LARGE_SOURCE) timer = timer?.refresh() ?? setTimeout(addon.releaseMemory, IDLE_MS).unref()
}
