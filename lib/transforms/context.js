// The `context` that transforms get: a view of the walk, in which each of Vue's members is either right or withheld.
import { lack, readOnly } from './lacking.js'
import { helperName, helperSymbol, OTHER_HELPERS } from './look-ups.js'

/** @import { Walk } from './walk.js' */

/** @param {string} member */
const withheld = (member) => [member, () => lack(`reads \`context.${member}\``)]

/**
 * Transforms take these out of the context, so they do without `this`. A withheld method may be taken, but not called.
 * @param {string} member
 */
const uncallable = (member) => [member, () => () => lack(`calls \`context.${member}\``)]

/**
 * @param {Walk} walk
 * @param {symbol} symbol
 */
function request(walk, symbol) {
  const name = helperName(symbol)
  walk.lookUps.request(name)
  walk.run.asksForHelpers = true
  return name
}

/** @param {string} tag */
function builtInOfTheDom(tag) {
  if (tag === 'Transition' || tag === 'transition') return helperSymbol('Transition')
  if (tag === 'TransitionGroup' || tag === 'transition-group') return helperSymbol('TransitionGroup')
}

/** @param {Walk} walk */
function identifiers({ scope }) {
  const counts = Object.create(null)
  for (const name of scope.names) counts[name] = (counts[name] ?? 0) + 1
  return readOnly(counts, 'context.identifiers')
}

/** @type {Record<string | symbol, (walk: Walk) => unknown>} */
const MEMBERS = {
  __proto__: /** @type {any} */ (null),
  filename: ({ run }) => run.settings.filename,
  selfName: ({ run }) => run.selfName,
  prefixIdentifiers: () => true,
  hoistStatic: ({ run }) => run.hoistsStatic,
  hmr: ({ run }) => !run.settings.isProduction,
  cacheHandlers: ({ run: { settings } }) => !settings.ssr && (settings.compilerOptions.cacheHandlers ?? true),
  isBuiltInComponent: () => builtInOfTheDom,
  isCustomElement: ({ run }) => run.settings.compilerOptions.isCustomElement ?? (() => {}),
  expressionPlugins: ({ run: { settings } }) => [
    ...(settings.compilerOptions.expressionPlugins ?? []),
    ...(settings.isTypeScript ? ['typescript'] : []),
  ],
  scopeId: ({ run }) => run.scopeId,
  slotted: ({ run }) => run.settings.slotted,
  ssr: (walk) => walk.pushesStrings,
  inSSR: ({ run }) => run.settings.ssr,
  ssrCssVars: ({ run }) => (run.injectsCssVars ? lack('reads `context.ssrCssVars`') : ''),
  bindingMetadata: ({ run }) => run.bindings,
  inline: ({ run }) => run.inline,
  isTS: ({ run }) => run.inline && run.settings.isTypeScript,
  compatConfig: () => undefined,
  onError:
    ({ run }) =>
    (/** @type {Error} */ error) =>
      run.report(error, true),
  onWarn:
    ({ run }) =>
    (/** @type {Error} */ warning) =>
      run.report(warning, false),

  root: (walk) => walk.root,
  parent: (walk) => walk.parent,
  grandParent: (walk) => walk.grandParent,
  currentNode: (walk) => walk.current,
  childIndex: (walk) => walk.childIndex,
  inVOnce: (walk) => walk.isInOnce,
  scopes: (walk) => readOnly(walk.depths, 'context.scopes'),
  identifiers,
  components: (walk) => walk.lookUps.sets.components,
  directives: (walk) => walk.lookUps.sets.directives,
  helpers: (walk) => walk.lookUps.helpers,
  imports: ({ run }) => run.imports,

  helper: (walk) => (/** @type {symbol} */ symbol) => (request(walk, symbol), symbol),
  helperString: (walk) => (/** @type {any} */ symbol) =>
    symbol === OTHER_HELPERS ? symbol : `_${request(walk, symbol)}`,
  removeHelper: (walk) => (/** @type {symbol} */ symbol) => walk.lookUps.release(helperName(symbol)),
  replaceNode: (walk) => walk.replace.bind(walk),
  removeNode: (walk) => walk.remove.bind(walk),

  ...Object.fromEntries([
    ...['nodeTransforms', 'directiveTransforms', 'transformHoist', 'hoists', 'cached', 'temps', 'filters'].map(
      withheld,
    ),
    ...['constantCache', 'vForMemoKeyedNodes'].map(withheld),
    ...['hoist', 'cache', 'addIdentifiers', 'removeIdentifiers', 'onNodeRemoved'].map(uncallable),
  ]),
}

/** @param {string | symbol} key */
const mustBeTheirs = (key) => !(key in MEMBERS) || lack(`writes \`context.${String(key)}\``)

/**
 * A transform may keep members of its own on it.
 * @param {Walk} walk
 * @returns {any}
 */
export function contextOf(walk) {
  return new Proxy(/** @type {Record<string | symbol, unknown>} */ ({}), {
    get: (own, key) => (key in MEMBERS ? MEMBERS[key](walk) : own[key]),
    has: (own, key) => key in MEMBERS || key in own,
    set: (own, key, value) => mustBeTheirs(key) && Reflect.set(own, key, value),
    defineProperty: (own, key, descriptor) => mustBeTheirs(key) && Reflect.defineProperty(own, key, descriptor),
    deleteProperty: (own, key) => mustBeTheirs(key) && Reflect.deleteProperty(own, key),
    ownKeys: () => lack('lists the members of `context`'),
  })
}
