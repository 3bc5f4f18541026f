import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'

/** The browser for the tests: `$CHROMIUM`, one on the PATH, or the one that Playwright has downloaded. */
export function findChromium() {
  const folders = process.env.PATH?.split(path.delimiter) ?? []
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)))
  return process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file))
}
