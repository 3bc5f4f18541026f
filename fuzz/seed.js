// Fills fuzz/corpus from the test cases and the random generators. Usage: node fuzz/seed.js
import fs from 'node:fs'
import { parse } from 'vue/compiler-sfc'
import { samples } from '../test/robustness/mutations.js'
import { generateProject } from '../test/types/generator.js'
import { generateVapor } from '../test/vapor/generator.js'

const typed = Array.from({ length: 100 }, (_, seed) => generateProject(seed)['App.vue'])
const vapor = Array.from({ length: 200 }, (_, seed) => generateVapor(seed))

for (const [index, source] of [...samples.map(({ source }) => source), ...typed, ...vapor].entries()) {
  const { template, script, scriptSetup, styles } = parse(source).descriptor
  const inputs = {
    splitter: source,
    template: template?.content,
    vapor: template?.content,
    script: [script, scriptSetup].flatMap((block) => block?.content ?? []).join('\f'),
    style: styles.map(({ content }) => content).join('\n'),
  }
  // The first byte of an input holds its options.
  const switches = String.fromCharCode((index % 8) + 8 + (scriptSetup ? 16 : 0))
  for (const [target, text] of Object.entries(inputs)) {
    fs.mkdirSync(`${import.meta.dirname}/corpus/${target}`, { recursive: true })
    if (text) fs.writeFileSync(`${import.meta.dirname}/corpus/${target}/seed-${index}`, switches + text)
  }
}
