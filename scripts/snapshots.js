// Writes the snapshots of the cases' output. Usage: node scripts/snapshots.js
import fs from 'node:fs'
import path from 'node:path'
import { root, run } from './cargo.js'

const test = ['test', '--workspace', '--test', 'snapshots']

// Code that does not compile leaves the snapshots alone.
run('cargo', [...test, '--no-run'])
// Those of deleted cases go too.
fs.rmSync(path.join(root, 'crates/sfc/tests/snapshots'), { recursive: true, force: true })
run('cargo', test, { INSTA_UPDATE: 'always' })
console.log('`git diff crates/sfc/tests/snapshots` shows what has changed.')
