// A dev start of the whole application, from before Vite and its plugins are imported until a client has it all.
import fs from 'node:fs'
import http from 'node:http'
import { text } from 'node:stream/consumers'
import { launch, showPage } from '../application/browser.js'
import { applicationFolder, AREAS, COMPONENT_COUNT } from '../application/generate.js'

/** Vite has made every specifier a URL from the root, in double quotes. */
const IMPORTED = /(?:\bfrom|\bimport\(?)\s*"(\/[^"]+)"/g

/**
 * Asks for every module as a browser does, six at a time, and runs none.
 * @param {string} origin
 */
async function fetchModules(origin) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 6 })
  const seen = new Set()
  /** @param {string} url */
  async function visit(url) {
    if (seen.has(url)) return
    seen.add(url)
    /** @type {http.IncomingMessage} */
    const response = await new Promise((resolve, reject) =>
      http.get(new URL(url, origin), { agent }, resolve).on('error', reject),
    )
    if (response.statusCode !== 200) throw new Error(`${url} gave ${response.statusCode}.`)
    await Promise.all([...(await text(response)).matchAll(IMPORTED)].map(([, imported]) => visit(imported)))
  }
  await Promise.all(['/', '/@vite/client', '/src/main.ts'].map(visit))
  const components = [...seen].filter((url) => url.endsWith('.vue')).length
  if (components !== COMPONENT_COUNT) throw new Error(`Only ${components} components were served.`)
}

/** @param {{ contender: string, client?: string }} job It needs the dependencies that a cold start has bundled. */
export async function measure({ contender, client }) {
  process.chdir(applicationFolder)
  const metadata = `node_modules/.vite-${contender}/deps/_metadata.json`
  const bundled = fs.readFileSync(metadata, 'utf8')
  const browser = client === 'http' ? undefined : await launch()
  const page = await browser?.newPage()

  const start = performance.now()
  const { createServer } = await import('vite')
  const { configFor } = await import('../application/config.js')
  const server = await (await createServer(await configFor(contender))).listen()
  // A busy server would close a connection on which a request is already waiting.
  Object.assign(server.httpServer ?? {}, { keepAliveTimeout: 0 })
  const origin = server.resolvedUrls?.local[0] ?? ''
  await (page ? showPage(page, origin, AREAS[0]) : fetchModules(origin))
  const milliseconds = performance.now() - start

  await browser?.close()
  await server.close()
  if (bundled !== fs.readFileSync(metadata, 'utf8')) throw new Error('Dependencies were bundled again.')
  return { milliseconds }
}
