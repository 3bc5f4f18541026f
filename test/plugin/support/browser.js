// One Chromium for each test file.
import assert from 'node:assert/strict'
import { after } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from 'playwright-core'
import { preview } from 'vite'
import { findChromium } from '../../../scripts/chromium.js'
import { build, eventually } from './project.js'

let launched
after(async () => (await launched)?.close())

/** Opens `url`. `page.problems` collects the errors and warnings that the page logs. */
export async function open(t, url) {
  launched ??= chromium.launch({ executablePath: findChromium() })
  const page = await (await launched).newPage()
  // Closing a page in the middle of a reload may never be answered. Such a page goes with the browser.
  t.after(() => Promise.race([page.close(), sleep(5000, undefined, { ref: false })]))
  page.problems = []
  page.on('pageerror', (error) => page.problems.push(error.stack ?? error.message))
  page.on('console', (message) => {
    const isProblem = ['error', 'warning'].includes(message.type()) && !message.location().url.endsWith('favicon.ico')
    if (isProblem) page.problems.push(message.text())
  })
  await page.goto(url)
  return page
}

/** Opens a folder of built files. */
export async function openFolder(t, root, outDir = 'dist') {
  const address = { host: '127.0.0.1', port: 0 }
  const server = await preview({ root, configFile: false, logLevel: 'silent', build: { outDir }, preview: address })
  t.after(() => server.close())
  return open(t, `http://127.0.0.1:${server.httpServer.address().port}/`)
}

export async function openBuilt(t, root, config, vite) {
  await build(root, config, vite)
  return openFolder(t, root)
}

export const showsText = (page, selector, text) =>
  eventually(async () => assert.deepEqual(await page.locator(selector).allTextContents(), [text].flat()))

export const hasStyle = (page, selector, property, value) =>
  eventually(async () => {
    const read = (element, name) => getComputedStyle(element).getPropertyValue(name)
    assert.equal(await page.$eval(selector, read, property), value)
  })
