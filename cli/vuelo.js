#!/usr/bin/env node
// Reads the command line, and turns a command's outcome into an exit status.
import fs from 'node:fs'
import { parseArgs } from 'node:util'
import { UsageError } from './usage.js'

const HELP = `Usage: vuelo <command> [options]

Commands:
  check <paths...>    Compile every .vue file, and print its errors and warnings
  verify <paths...>   Compare Vuelo's output with that of your @vitejs/plugin-vue
  inspect <file>      Show a component at each stage of the compiler
  doctor              Run the build, and say what Vuelo does in it and where the time goes

Options:
  -h, --help          Show this text, or a command's options
  -v, --version       Show the version

The exit status is 1 where a command finds errors or differences, and 2 where it cannot run.`

/**
 * @typedef {object} Command
 * @property {string} help
 * @property {import('node:util').ParseArgsConfig['options']} [flags]
 * @property {(paths: string[], flags: any) => Promise<boolean>} run Gives true where there are no findings.
 */

/** @type {Map<string, () => Promise<Command>>} */
const COMMANDS = new Map(
  Object.entries({
    check: () => import('./check.js'),
    doctor: () => import('./doctor/index.js'),
    inspect: () => import('./inspect.js'),
    verify: () => import('./verify.js'),
  }),
)

/** @param {string[]} commandLine */
async function main([name, ...args]) {
  if (name === '--help' || name === '-h') return console.log(HELP)
  if (name === '--version' || name === '-v') {
    return console.log(JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8')).version)
  }
  const command = await COMMANDS.get(name)?.()
  if (!command) throw new UsageError(name ? `There is no command "${name}".` : 'Name a command.')
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...command.flags, json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  })
  if (values.help) return console.log(command.help)
  if (!(await command.run(positionals, values))) process.exitCode = 1
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error
})

const commandLine = process.argv.slice(2)
await main(commandLine).catch((error) => {
  console.error(`vuelo: ${error.message}`)
  if (error instanceof UsageError || error.code?.startsWith?.('ERR_PARSE_ARGS')) {
    console.error(`Run "vuelo ${COMMANDS.has(commandLine[0]) ? `${commandLine[0]} ` : ''}--help" for usage.`)
  }
  process.exitCode = 2
})
