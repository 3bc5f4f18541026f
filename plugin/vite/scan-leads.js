// The ways in which a script reaches other modules that Vite serves, but that its scan for dependencies does not follow.
import fs from 'node:fs'
import path from 'node:path'
import { escapePath, glob } from 'tinyglobby'
import { isDependency } from '../needs/imports/files.js'

/**
 * @typedef {object} Modules
 * @property {(specifier: string) => Promise<string | undefined>} resolve As seen from the script.
 * @property {(id: string) => Promise<string | undefined>} load
 */

const IMPORT = /\b(?:from\s*|import\s*(?:\(\s*(?:\/\*.*?\*\/\s*)?)?)['"]([^'"\n]+)/g
const TYPE_IMPORT = /\b(?:import|export)\s+type\s+(?:\{[^{}]*\}|[\w$]+|\*(?:\s+as\s+[\w$]+)?)\s*from\b/g
const COMPUTED_IMPORT = /\bimport\s*\(\s*(?:\/\*.*?\*\/\s*)?`([^`]*\$\{[^`]*\.\w+)`/g
const WORKER_URL = /\bnew\s+(?:Shared)?Worker\s*\(\s*new\s+URL\s*\(\s*['"`]([^'"`\n]+)/g
const WORKER_QUERY = /\?(?:.*&)?(?:shared)?worker\b.*/
/** As in `vue-router/auto-routes`, `~pages` and `virtual:generated-layouts`. */
const ROUTES = /^(?![.@]\/|\.\.)[\w~@:/-]*(?:routes|pages|layouts)/

/** @param {string} code */
export const specifiersIn = (code) => [...code.replace(TYPE_IMPORT, '').matchAll(IMPORT)].map((it) => it[1])

/**
 * The pages behind a plugin's list of routes, which is a virtual module.
 * @param {string} specifier
 * @param {Modules} modules
 */
async function pagesOf(specifier, { resolve, load }) {
  const id = await resolve(specifier)
  return specifiersIn((id && !fs.existsSync(id) && (await load(id))) || '')
}

/**
 * The files that a template literal such as `./pages/${name}.vue` stands for. A variable is part of one name.
 * @param {string} literal
 * @param {string} importer
 * @param {Modules} modules
 */
async function filesOf(literal, importer, { resolve }) {
  const pattern = literal.replace(/(?:\$\{.*?\})+/g, '*')
  const whole = pattern.startsWith('.') ? path.posix.join(path.dirname(importer), pattern) : await resolve(pattern)
  const [, folder, rest] = /^([^*]*)\/(.*\*.*)$/.exec(whole ?? '') ?? []
  if (!folder || !path.isAbsolute(folder)) return []
  return glob(rest.split('*').map(escapePath).join('*'), { cwd: folder, absolute: true, expandDirectories: false })
}

/**
 * @param {string} code
 * @param {string} filename
 * @param {Modules} modules
 * @returns {Promise<string[]>} Specifiers.
 */
export async function leadsIn(code, filename, modules) {
  const specifiers = specifiersIn(code)
  const workers = [
    ...specifiers.filter((it) => WORKER_QUERY.test(it)).map((it) => it.replace(WORKER_QUERY, '')),
    ...[...code.matchAll(WORKER_URL)].map((it) => it[1]),
  ]
  const files = await Promise.all([
    ...workers.map(async (worker) => (await modules.resolve(worker)) ?? []),
    ...[...code.matchAll(COMPUTED_IMPORT)].map((it) => filesOf(it[1], filename, modules)),
  ])
  const pages = await Promise.all(specifiers.filter((it) => ROUTES.test(it)).map((it) => pagesOf(it, modules)))
  // Vite serves a package's files as they are, when they are reached in these ways.
  return [...files.flat().filter((file) => !isDependency(file)), ...pages.flat()]
}
