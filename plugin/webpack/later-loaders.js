// Makes up for two loaders that know a module only by its file, which all blocks of a component share.
import { isLoader } from './requests.js'

/** @import { Context } from './host.js' */

/**
 * Gives a loader that is yet to run other options, for this module alone.
 * @param {Context} context
 * @param {string} name
 * @param {(options: any) => object} change
 */
function changeOptions(context, name, change) {
  const getOptions = context.getOptions.bind(context)
  context.getOptions = (/** @type {any} */ schema = undefined) => {
    const options = getOptions(schema)
    return isLoader(context.loaders[context.loaderIndex].path, name) ? change(options) : options
  }
}

/**
 * css-loader goes by the file's name both to know a CSS module and to name its classes. Another name in the request
 * does not reach it, since style-loader drops that.
 * @param {Context} context
 * @param {string} suffix Sets this block's class names apart.
 */
export function askForCssModule(context, suffix) {
  changeOptions(context, 'css-loader', (options) => {
    if (options.modules === false) return options
    const modules = typeof options.modules === 'string' ? { mode: options.modules } : { ...options.modules }
    if (suffix) modules.localIdentName = (modules.localIdentName ?? '[hash:base64]') + suffix
    return { ...options, modules: { ...modules, auto: () => true } }
  })
}

/**
 * Whether the module goes on to a loader that checks its types.
 * @param {Context} context
 */
export const checksTypes = ({ loaders }) =>
  loaders.some((loader) => isLoader(loader.path, 'ts-loader') && !Object(loader.options).transpileOnly)

/**
 * ts-loader checks the last text that it got for a file, so a render function would hide the script's errors.
 * @param {Context} context
 */
export function skipTypeCheck(context) {
  changeOptions(context, 'ts-loader', (options) => ({ ...options, transpileOnly: true, instance: undefined }))
}

/**
 * ts-loader replaces a module's dependencies with its own, which lack the files that were not found.
 * @param {Context} context
 * @param {() => void} addAgain
 */
export function afterClearing(context, addAgain) {
  const clear = context.clearDependencies.bind(context)
  context.clearDependencies = () => {
    clear()
    addAgain()
  }
}
