// Writes THIRD-PARTY-NOTICES.txt from the licence files of the crates in the addon, and the sources of its HTML tables.
// Usage: node scripts/notices.js
import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { linkedCrates, root } from './cargo.js'
import { tableNotices } from './table-notices.js'

/** @import { Crate } from './cargo.js' */

// Below the top level too, where a crate keeps the notices of the code that it has taken in, such as mimalloc's C.
const NOTICE_FILES = '**/{licen[cs]e,unlicense,copying,copyright,notice}*'
const NOT_LINKED = ['{benches,examples,tests}/**', '**/*.rs']

const ownLicence = fs.readFileSync(path.join(root, 'LICENSE'), 'utf8')
const MIT_TERMS = ownLicence.slice(ownLicence.indexOf('Permission is hereby granted')).trim()

/** @param {Crate} crate */
function noticesOf({ name, license, authors, repository, manifest_path }) {
  const cwd = path.dirname(manifest_path)
  const files = globSync(NOTICE_FILES, { cwd, absolute: true, caseSensitiveMatch: false, ignore: NOT_LINKED }).sort()
  if (files.length)
    return files.map((file) =>
      fs
        .readFileSync(file, 'utf8')
        .replace(/[ \t\r]+$/gm, '')
        .trim(),
    )
  if (!/^MIT( OR |$)/.test(license)) throw new Error(`${name} has no licence file, and is under ${license}.`)
  const holders = authors.map((author) => author.replace(/ *<.*/, '')).join(', ') || `the authors of ${name}`
  return [`Copyright (c) ${holders}${repository ? ` (${repository})` : ''}\n\n${MIT_TERMS}`]
}

/** @type {Map<string, { text: string, users: Set<string> }>} */
const notices = new Map()

/**
 * @param {string} user
 * @param {string} text
 */
function add(user, text) {
  const words = text.replace(/\s+/g, ' ')
  const notice = notices.get(words) ?? { text, users: new Set() }
  notice.users.add(user)
  notices.set(words, notice)
}

add("Rust's standard library (MIT OR Apache-2.0)", `Copyright (c) The Rust Project Contributors\n\n${MIT_TERMS}`)
for (const crate of linkedCrates()) {
  for (const text of noticesOf(crate)) add(`${crate.name} ${crate.version} (${crate.license})`, text)
}
for (const [source, text] of tableNotices(MIT_TERMS)) add(`HTML tables: ${source}`, text)

const preface = `Vuelo's native addon contains the software below, on one platform or more. Each notice follows the names of the
crates that carry it. A crate that is published without a licence file has the terms and the authors that its
manifest names. The entries that start with "HTML tables" are the sources of the addon's lists of HTML, SVG and MathML
elements and attributes. \`npm run notices\` writes this file.`
const sections = [...notices.values()].map(({ text, users }) => `${[...users].join('\n')}\n${'-'.repeat(80)}\n${text}`)
const separator = `\n\n${'='.repeat(80)}\n`
fs.writeFileSync(path.join(root, 'THIRD-PARTY-NOTICES.txt'), `${[preface, ...sections].join(separator)}\n`)
