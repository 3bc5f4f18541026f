// The `context` that transforms get. Each of Vue's members either has its right value or hands the file over.
import { handOver, readOnly } from './hand-over.js'
import { helperName, helperSymbol, OTHER_HELPERS } from './look-ups.js'

/** @import { Walk } from './walk.js' */

/** @param {string} member */
const unreadable = (member) => [member, () => handOver(`reads \`context.${member}\``)]

/**
 * Transforms often destructure the context, so a missing method may be read, as long as it is not called.
 * @param {string} member
 */
const uncallable = (member) => [member, () => () => handOver(`calls \`context.${member}\``)]

/**
 * @param {Walk} walk
 * @param {symbol} symbol
 */
function request(walk, symbol) {
  const name = helperName(symbol)
  walk.lookUps.request(name)
  walk.state.asksForHelpers = true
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
  filename: ({ state }) => state.settings.filename,
  selfName: ({ state }) => state.selfName,
  prefixIdentifiers: () => true,
  hoistStatic: ({ state }) => state.hoistsStatic,
  hmr: ({ state }) => !state.settings.isProduction,
  cacheHandlers: ({ state: { settings } }) => !settings.ssr && (settings.compilerOptions.cacheHandlers ?? true),
  isBuiltInComponent: () => builtInOfTheDom,
  isCustomElement: ({ state }) => state.settings.compilerOptions.isCustomElement ?? (() => {}),
  expressionPlugins: ({ state: { settings } }) => [
    ...(settings.compilerOptions.expressionPlugins ?? []),
    ...(settings.isTypeScript ? ['typescript'] : []),
  ],
  scopeId: ({ state }) => state.settings.scopeId,
  slotted: ({ state }) => state.settings.slotted,
  ssr: (walk) => walk.pushesStrings,
  inSSR: ({ state }) => state.settings.ssr,
  ssrCssVars: ({ state }) => (state.injectsCssVars ? handOver('reads `context.ssrCssVars`') : ''),
  bindingMetadata: ({ state }) => state.bindings,
  inline: ({ state }) => state.inline,
  isTS: ({ state }) => state.inline && state.settings.isTypeScript,
  compatConfig: () => undefined,
  onError:
    ({ state }) =>
    (/** @type {Error} */ error) =>
      state.report(error, true),
  onWarn:
    ({ state }) =>
    (/** @type {Error} */ warning) =>
      state.report(warning, false),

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
  imports: ({ state }) => state.imports,

  helper: (walk) => (/** @type {symbol} */ symbol) => (request(walk, symbol), symbol),
  helperString: (walk) => (/** @type {any} */ symbol) =>
    symbol === OTHER_HELPERS ? symbol : `_${request(walk, symbol)}`,
  removeHelper: (walk) => (/** @type {symbol} */ symbol) => walk.lookUps.release(helperName(symbol)),
  replaceNode: (walk) => walk.replace.bind(walk),
  removeNode: (walk) => walk.remove.bind(walk),

  ...Object.fromEntries([
    ...['nodeTransforms', 'directiveTransforms', 'transformHoist', 'hoists', 'cached', 'temps', 'filters'].map(
      unreadable,
    ),
    ...['constantCache', 'vForMemoKeyedNodes'].map(unreadable),
    ...['hoist', 'cache', 'addIdentifiers', 'removeIdentifiers', 'onNodeRemoved'].map(uncallable),
  ]),
}

/** @param {string | symbol} key */
const isWritable = (key) => !(key in MEMBERS) || handOver(`writes \`context.${String(key)}\``)

/**
 * A transform may keep members of its own on it.
 * @param {Walk} walk
 * @returns {any}
 */
export function contextOf(walk) {
  return new Proxy(
    /** @type {Record<string | symbol, unknown>} */ ({}),
    {
      get: (own, key) => (key in MEMBERS ? MEMBERS[key](walk) : own[key]),
      has: (own, key) => key in MEMBERS || key in own,
      set: (own, key, value) => isWritable(key) && Reflect.set(own, key, value),
      defineProperty: (own, key, descriptor) => isWritable(key) && Reflect.defineProperty(own, key, descriptor),
      deleteProperty: (own, key) => isWritable(key) && Reflect.deleteProperty(own, key),
      ownKeys: () => handOver('lists the members of `context`'),
    },
  )
}
