// The application in Chromium.
import assert from 'node:assert/strict'
import { chromium } from 'playwright-core'
import { findChromium } from '../../scripts/chromium.js'
import { applicationFolder, AREAS } from './generate.js'

/** @import { Browser, Page } from 'playwright-core' */

/** A cold dev start bundles dependencies, and may reload the page as it finds more. */
const PATIENCE = 300_000

export const launch = () => chromium.launch({ executablePath: findChromium() })

/**
 * @param {Page} page
 * @param {string} origin
 * @param {string} area
 */
export async function showPage(page, origin, area) {
  await page.goto(`${origin}#/${area}`, { waitUntil: 'commit', timeout: PATIENCE })
  await page.waitForSelector(`#${area}`, { state: 'attached', timeout: PATIENCE })
}

/**
 * Follows a link within the page, and again if Vite reloads the page on the way.
 * @param {Page} page
 * @param {string} area
 */
export async function visit(page, area) {
  const follow = `if (document.querySelector('.el-main')) location.hash = '/${area}'`
  const check = `(() => { ${follow}; return !!document.getElementById('${area}') })()`
  await page.waitForFunction(check, null, { polling: 50, timeout: PATIENCE })
}

/**
 * The page's HTML, once transitions have stopped changing it.
 * @param {Page} page
 */
async function settledHtml(page) {
  await page.waitForSelector('.el-loading-mask', { state: 'detached', strict: false })
  for (let before = ''; ; await page.waitForTimeout(150)) {
    // Element Plus numbers its ids from a random prefix.
    const html = (await page.innerHTML('#app')).replace(/el-id-\d+/g, 'el-id')
    if (html === before && !/-(enter|leave)-active/.test(html)) return html
    before = html
  }
}

/**
 * @param {Browser} browser
 * @param {string} contender
 */
async function pagesOf(browser, contender) {
  const { preview } = await import('vite')
  const [build, address] = [{ outDir: `dist-${contender}` }, { host: '127.0.0.1', port: 0 }]
  const server = await preview({
    root: applicationFolder,
    configFile: false,
    logLevel: 'error',
    build,
    preview: address,
  })
  const page = await browser.newPage()
  page.setDefaultTimeout(PATIENCE)
  /** @type {Error[]} */
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  page.on('console', (message) => message.type() === 'error' && errors.push(new Error(message.text())))
  const pages = []
  for (const area of AREAS) {
    await showPage(page, server.resolvedUrls?.local[0] ?? '', area)
    pages.push(await settledHtml(page))
  }
  pages.push(
    await page.evaluate('[...document.styleSheets].flatMap((it) => [...it.cssRules].map((rule) => rule.cssText))'),
  )
  await page.locator('text=Remove').first().click()
  await page.waitForSelector('.el-message--success')
  pages.push(await page.innerText('h1'))
  await Promise.all([page.close(), server.close()])
  assert.deepEqual(errors, [], `The build with ${contender} logged errors.`)
  return pages
}

/** Throws unless both builds give the same HTML on every route and after a click, and the same style rules in order. */
export async function checkSamePages() {
  const browser = await launch()
  try {
    const [ours, theirs] = await Promise.all([pagesOf(browser, 'vuelo'), pagesOf(browser, 'official')])
    assert.deepEqual(ours, theirs)
  } finally {
    await browser.close()
  }
}
