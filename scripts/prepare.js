// The `prepare` script. It builds the optimised addon for whoever gets Vuelo from git or from this folder. npm also runs
// it after a plain install in a clone, where that build would only delay the tests.
import path from 'node:path'
import { root } from './cargo.js'

const { INIT_CWD: typedIn = '', npm_command: command = '', npm_config_global: isGlobal } = process.env
const isTypedHere = `${typedIn}${path.sep}`.startsWith(`${root}${path.sep}`)

if (isTypedHere && isGlobal !== 'true' && ['install', 'ci', 'install-test', 'install-ci-test'].includes(command)) {
  console.log('No addon was built. `npm test` builds a quick one, and `npm run build` the optimised one.')
} else {
  await import('./build-addon.js')
}
