// The modules that a script leads to. Vite serves them all, but its scan for dependencies follows only some.
import fs from 'node:fs'
import path from 'node:path'
import { escapePath, glob } from 'tinyglobby'
import { DECLARATION_FILE, isDependency, SCRIPT_FILE } from '../needs/imports/files.js'
import { scanModule } from '../needs/imports/scripts.js'

/** @import { Requests } from '../../lib/boundary.js' */

/**
 * @typedef {object} Place Where a script is.
 * @property {string} root
 * @property {string} folder
 * @property {(specifier: string) => Promise<string | undefined>} resolve
 * @property {(id: string) => Promise<string | undefined>} load
 */

const WORKER_QUERY = /\?(?:.*&)?(?:shared)?worker\b.*/
/** As in `vue-router/auto-routes`, `~pages` and `virtual:generated-layouts`. */
const ROUTES = /^(?![.@]\/|\.\.)[\w~@:/-]*(?:routes|pages|layouts)/

/**
 * The folders on the way may have any character in their names.
 * @param {string} pattern From the script, from the root or behind an alias.
 * @param {Place} place
 * @returns {Promise<string | []>}
 */
async function absolutePattern(pattern, { root, folder, resolve }) {
  if (/^[./]/.test(pattern)) return path.posix.join(escapePath(pattern.startsWith('/') ? root : folder), pattern)
  const [, rest] = /^[^/]*(\/.*)/.exec(pattern) ?? []
  const whole = rest && (await resolve(pattern))
  return whole?.endsWith(rest) ? escapePath(whole.slice(0, -rest.length)) + rest : []
}

/**
 * @param {string[]} patterns One that starts with `!` takes files away.
 * @param {Place} place
 */
async function filesOf(patterns, place) {
  /** @param {string[]} some */
  const absolute = async (some) =>
    (await Promise.all(some.map((it) => (it.startsWith('**') ? it : absolutePattern(it, place))))).flat()
  const wanted = await absolute(patterns.filter((it) => !it.startsWith('!')))
  const ignore = await absolute(['**/node_modules', ...patterns.flatMap((it) => (it[0] === '!' ? it.slice(1) : []))])
  return glob(wanted, { cwd: place.root, ignore, absolute: true, expandDirectories: false })
}

/**
 * What is behind a plugin's list of routes or layouts, which is a virtual module.
 * @param {string} specifier
 * @param {Place} place
 */
async function routesOf(specifier, place) {
  const id = await place.resolve(specifier)
  const { requests } = scanModule((id && !fs.existsSync(id) && (await place.load(id))) || '', 'routes.js')
  const files = await Promise.all(requests.globs.map((patterns) => filesOf(patterns, place)))
  return [...requests.specifiers, ...files.flat()]
}

/**
 * @param {Requests} requests
 * @param {Place} place
 * @returns {Promise<string[]>} Specifiers, beside those that are written out.
 */
export async function leadsOf({ specifiers, templates, globs, urls }, place) {
  const workers = [
    ...specifiers.filter((it) => WORKER_QUERY.test(it)).map((it) => it.replace(WORKER_QUERY, '')),
    ...urls.filter((it) => SCRIPT_FILE.test(it)).map((it) => (/^\w/.test(it) ? `./${it}` : it)),
  ]
  // As for Vite, a variable is part of one name, and the extension is written out.
  const computed = templates.map((parts) => parts.map(escapePath).join('*').replace(/\*+/g, '*'))
  const patterns = [...globs, ...computed.filter((it) => /^[^*].*\.\w+$/.test(it)).map((it) => [it])]
  const [files, routes] = await Promise.all([
    Promise.all([...workers.map(place.resolve), ...patterns.map((it) => filesOf(it, place))]),
    Promise.all(specifiers.filter((it) => ROUTES.test(it)).map((it) => routesOf(it, place))),
  ])
  // Vite serves a package's files as they are, when they are reached in these ways.
  const own = files.flat().flatMap((file) => (!file || isDependency(file) || DECLARATION_FILE.test(file) ? [] : file))
  return [...own, ...routes.flat()]
}
