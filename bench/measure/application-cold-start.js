// A dev start of the whole application from an empty cache, until Chromium has shown every lazy route.
import fs from 'node:fs'
import { launch, visit } from '../application/browser.js'
import { applicationFolder, AREAS } from '../application/generate.js'

/** @param {{ contender: string }} job */
export async function measure({ contender }) {
  process.chdir(applicationFolder)
  fs.rmSync(`node_modules/.vite-${contender}`, { recursive: true, force: true })
  const browser = await launch()
  const page = await browser.newPage()
  let [bundlingRuns, pageLoads] = [0, 0]
  page.on('request', (request) => void (pageLoads += Number(request.isNavigationRequest())))

  const start = performance.now()
  const { createServer } = await import('vite')
  const { configFor } = await import('../application/config.js')
  const server = await (await createServer(await configFor(contender, () => bundlingRuns++))).listen()
  // A busy server would close a connection on which a request is already waiting.
  Object.assign(server.httpServer ?? {}, { keepAliveTimeout: 0 })
  await page.goto(server.resolvedUrls?.local[0] ?? '', { waitUntil: 'commit' })
  for (const area of AREAS) await visit(page, area)
  const milliseconds = performance.now() - start

  await browser.close()
  await server.close()
  return { milliseconds, bundlingRuns, pageLoads }
}
