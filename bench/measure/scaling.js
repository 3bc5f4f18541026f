// How time and memory grow with the size of one component, or with the number of components.
import fs from 'node:fs'
import { compile } from '../../index.js'
import { largeComponent } from '../large-component.js'

/** @param {{ contender: 'component' | 'project', scale: number, files: string[] }} job */
export async function measure({ contender, scale, files }) {
  const sources =
    contender === 'project' ? files.map((file) => fs.readFileSync(file, 'utf8')) : [largeComponent(10_000 * scale)]
  compile(largeComponent(100), { filename: 'WarmUp.vue' })
  const before = process.memoryUsage.rss()
  const start = performance.now()
  for (let copy = 0; copy < (contender === 'project' ? scale : 1); copy++) {
    sources.forEach((source, index) => {
      // Each copy is new to the cache.
      const { errors } = compile(`${source}\n<!-- ${copy} -->`, { filename: files[index], isProduction: true })
      if (errors.length) throw new Error(errors[0].message)
    })
  }
  return {
    milliseconds: performance.now() - start,
    megabytes: process.resourceUsage().maxRSS / 1024 - before / 2 ** 20,
  }
}
