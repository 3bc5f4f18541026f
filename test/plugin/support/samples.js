// The code samples of the README and the docs.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { repository } from './project.js'

export const read = (file) => fs.readFileSync(path.join(repository, file), 'utf8')

export const pages = fs
  .readdirSync(`${repository}/docs`, { recursive: true })
  .flatMap((file) => (file.endsWith('.md') ? `docs/${file.replaceAll('\\', '/')}` : []))
  .concat('README.md', 'CHANGELOG.md')

/** A sample whose first line is a comment with a file's name has that `name`. */
export const samples = pages.flatMap((page) => {
  const text = read(page)
  return [...text.matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(({ 1: lang, 2: code, index }) => ({
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    name: /^\/\/ (\S+\.m?js)\n/.exec(code)?.[1],
    lang,
    code,
  }))
})

export function sample(name) {
  const found = samples.find((it) => it.name === name)
  assert.ok(found, `The docs have no ${name}.`)
  return found.code
}
