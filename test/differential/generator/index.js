// Random components. One seed always gives the same component, and nearly all of them are valid.
import fs from 'node:fs'
import path from 'node:path'
import { Random } from './random.js'
import { Script } from './script.js'
import { Style } from './style.js'
import { Template } from './template.js'

export function generateComponent(seed) {
  const random = new Random(seed)
  const isTypeScript = random.chance(0.4)
  const blocks = [
    ...new Script(random, isTypeScript).blocks(),
    `<template>\n${new Template(random, isTypeScript).root()}\n</template>`,
    ...random.times(0, random.pick(0, 1, 2), (index) => new Style(random).block(index)),
    random.maybe(0.05, '<docs lang="md"># Title</docs>'),
  ]
  const source = random.shuffled(blocks).join('\n')
  return random.chance(0.05) ? source.replaceAll('\n', '\r\n') : source
}

/** Writes the components of `count` seeds from `first` on, each as `<seed>/Generated.vue`, and returns the paths. */
export function writeComponents(root, first, count) {
  return Array.from({ length: count }, (_, index) => {
    const file = path.join(root, String(first + index), 'Generated.vue')
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, generateComponent(first + index))
    return file
  })
}
