import { addon } from './addon.js'

/**
 * @typedef {object} Changes What differs between two versions of a component.
 * @property {boolean} script The script's module has to run again.
 * @property {boolean} template The render function differs.
 * @property {number[]} styles The indexes of the style blocks that differ.
 * @property {number[]} customBlocks The indexes of the custom blocks that differ.
 * @property {boolean} imports The main module requests other blocks than before.
 * @property {boolean} remount A new render function is not enough, so instances lose their state.
 */

/**
 * Nothing, where either version cannot be split into blocks.
 * @param {string} before
 * @param {string} after
 * @param {{ delimiters?: [string, string], customElement: boolean }} options
 * @returns {Changes | null}
 */
export const diffComponents = (before, after, options) => addon.diffComponents(before, after, options)
