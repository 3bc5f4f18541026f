import assert from 'node:assert/strict'
import { test } from 'node:test'
import { project } from '../plugin/support/project.js'
import { vuelo } from './support.js'

const root = project({ 'A.vue': '<template>a</template>', 'empty/notes.txt': '' })

test('help names the commands, and each command its options', () => {
  assert.match(vuelo(root, ['--help']).stdout, /check[^]*verify[^]*inspect/)
  for (const command of ['check', 'verify', 'inspect']) {
    const { stdout, status } = vuelo(root, [command, '-h'])
    assert.match(stdout, new RegExp(`^Usage: vuelo ${command}[^]*--json`))
    assert.equal(status, 0)
  }
  assert.match(vuelo(root, ['--version']).stdout, /^\d+\.\d+\.\d+/)
})

for (const [args, message] of [
  [[], /Name a command/],
  [['constructor'], /no command "constructor"/],
  [['check'], /at least one/],
  [['check', '--fast', '.'], /--fast[^]*vuelo check --help/],
  [['check', 'missing'], /missing does not exist/],
  [['check', 'empty'], /no \.vue files in empty/],
  [['check', 'main.js'], /not a \.vue file/],
  [['check', '.', '--options', '{a}'], /--options is not JSON/],
  [['check', '.', '--options', '[]'], /takes a JSON object/],
  [['verify', '.', '--modes', 'build,fast'], /"fast" is none of them/],
  [['inspect'], /one \.vue file/],
  [['inspect', 'A.vue', '--stage', 'all of it'], /--stage takes blocks/],
]) {
  test(`"vuelo ${args.join(' ')}" cannot run`, () => {
    const { stdout, stderr, status } = vuelo(root, args)
    assert.match(stderr, message)
    assert.deepEqual({ stdout, status }, { stdout: '', status: 2 })
  })
}
