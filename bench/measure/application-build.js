// `vite build` of the whole application, from before Vite and its plugins are imported.
import { applicationFolder } from '../application/generate.js'

/** @param {{ contender: string }} job */
export async function measure({ contender }) {
  // The resolvers and unplugin-auto-import find packages from here.
  process.chdir(applicationFolder)
  const start = performance.now()
  const { build } = await import('vite')
  const { configFor } = await import('../application/config.js')
  await build(await configFor(contender))
  return { milliseconds: performance.now() - start }
}
