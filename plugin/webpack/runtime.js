// What compiled components call in the browser. No loader lowers this file, so its syntax is old.

/**
 * @param {Record<string, any>} component A class component keeps its options in `__vccOpts`.
 * @param {[string, unknown][]} properties
 */
export function attach(component, properties) {
  var options = component.__vccOpts || component
  properties.forEach(function (property) {
    options[property[0]] = property[1]
  })
  return options
}

/**
 * css-loader exports class names one by one since version 7, and as one object before.
 * @param {Record<string, unknown>} cssModule
 */
export function classNames(cssModule) {
  return typeof cssModule.default === 'object' ? cssModule.default : Object.assign({}, cssModule)
}

/**
 * A module also runs again when one of its imports has changed. Its version is then the same, and it is mounted anew.
 * @param {{ accept(): void, dispose(save: (data: { version?: string }) => void): void, data?: { version?: string } }} hot
 * @param {Record<string, any>} component
 * @param {{ version: string, keepsStateOf: string | null }} versions
 */
export function acceptUpdates(hot, component, versions) {
  var vue = /** @type {any} */ (globalThis).__VUE_HMR_RUNTIME__
  var id = component.__hmrId
  if (!vue) return
  hot.accept()
  hot.dispose(function (data) {
    data.version = versions.version
  })
  if (vue.createRecord(id, component)) return
  if (hot.data && hot.data.version === versions.keepsStateOf) vue.rerender(id, component.render)
  else vue.reload(id, component)
}
