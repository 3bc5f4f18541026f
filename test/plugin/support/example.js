// Clicks through the example application.
import assert from 'node:assert/strict'
import { hasStyle, showsText } from './browser.js'

export async function useExample(page) {
  await showsText(page, 'h1', 'Hello, Vuelo!')
  await page.getByLabel('Greeting').fill('¡Hola <b>mundo</b>!')
  await showsText(page, 'h1', '¡Hola <b>mundo</b>!')

  await hasStyle(page, 'h1', 'color', 'rgb(66, 211, 146)')
  await page.getByLabel('Accent colour').fill('#ff0000')
  await hasStyle(page, 'h1', 'color', 'rgb(255, 0, 0)')
  // Both components style their own <header>.
  await hasStyle(page, 'section header', 'justify-content', 'space-between')
  await hasStyle(page, 'main > header', 'justify-content', 'normal')

  await page.getByLabel('Follow VU 330').click()
  await showsText(page, 'footer', 'Following 1 of 5 flights')
  await page.getByLabel('Find a city').fill(' tōk ')
  await showsText(page, 'li strong', 'Tōkyō')
  await page.getByLabel('Find a city').fill('Atlantis')
  await showsText(page, '.empty', 'Nothing flies to “Atlantis” today.')
  assert.ok(await page.$eval('img', (image) => image.naturalWidth > 0))
  assert.deepEqual(page.problems, [])
}
