// Reads ordinary `.js` and `.ts` modules, and gives them the imports that they lack.
import { addon } from '../../../lib/addon.js'
import { report } from '../../core/diagnostics.js'
import { parseVueRequest, SCRIPT } from '../../core/request.js'
import { isDependency } from './files.js'

/** @import { LookUp, ModuleImports, ScannedModule } from '../../../lib/boundary.js' */
/** @import { Host } from '../../core/host.js' */
/** @import { AutoImports } from './index.js' */

/** A call that is not one of a compiled template's. */
const LOOK_UP = /(?<!_(?:component|directive)_\w* = _)resolve(?:Component|Directive)\d*\(/

/**
 * @param {string} source
 * @param {string} filename Its extension gives the language.
 * @returns {ScannedModule}
 */
export const scanModule = (source, filename) => JSON.parse(addon.scanModule(source, filename))

/**
 * @param {string} code
 * @param {string} id A request, which may name its language at its end.
 */
export const scanRequest = (code, id) => scanModule(code, `module${SCRIPT.exec(id)?.[0].replace('?', '') ?? '.js'}`)

/**
 * @param {AutoImports} autoImports
 * @param {LookUp} call
 */
export const takesLookUp = ({ components }, { isCompiled }) =>
  isCompiled || components?.options.transformerUserResolveFunctions !== false

/**
 * A module with the imports that it lacks, if it lacks any. Its source map still holds.
 * @param {Host} host
 * @param {AutoImports} autoImports
 * @param {{ id: string, code: string, isComponent: boolean }} module
 */
export async function completeScript(host, autoImports, { id, code, isComponent }) {
  const { filename, query } = parseVueRequest(id)
  if (query.raw || query.url || query.type === 'style' || query.type === 'template') return
  if (filename.startsWith(`${host.settings.packageCache}/`)) return
  if (autoImports.components && !isDependency(filename)) autoImports.unknownTags.noteRegistrations(filename, code)
  // The compiler has imported a component's variables, and the tags of its template.
  const isCompiled = isComponent && (!query.vue || query.type === 'script')
  const applies = autoImports.scope.of(id, code, isCompiled)
  const takesLookUps =
    applies.components && (isCompiled ? LOOK_UP.test(code) : /resolve(Component|Directive)/.test(code))
  const takesVariables = applies.imports && !isCompiled
  if (!takesLookUps && !takesVariables) return

  const { free, lookUps, errors } = scanRequest(code, id)
  // A later plugin may know this syntax, and if none does, the bundler reports it.
  const warnings = errors.map((error) => ({ ...error, message: `Nothing is auto-imported here. ${error.message}` }))
  report(host, filename, { errors: [], warnings })
  const calls = lookUps.filter(
    (call) => takesLookUps && takesLookUp(autoImports, call) && !(call.isInTemplate && isCompiled),
  )
  const found = await autoImports.lookUp(filename, applies, {
    tags: calls.flatMap(({ name, isDirective }) => (isDirective ? [] : name)),
    directives: calls.flatMap(({ name, isDirective }) => (isDirective ? name : [])),
    script: takesVariables ? free : [],
  })
  if (found.failures.length) host.error({ id, message: found.failures.map(([, message]) => message).join('\n') })
  const [tags, directives] = [new Map(found.tags), new Map(found.directives)]
  /** @type {ModuleImports} */
  const imports = {
    variables: found.script,
    lookUps: calls.flatMap((call) => {
      const target = (call.isDirective ? directives : tags).get(call.name)
      return target ? [/** @type {ModuleImports['lookUps'][0]} */ ([call, target])] : []
    }),
  }
  if (imports.variables.length || imports.lookUps.length) return addon.completeModule(code, JSON.stringify(imports))
}
