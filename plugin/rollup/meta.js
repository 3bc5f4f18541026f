// What other plugins, and `vuelo verify`, find in a module's `meta.vuelo`.

/** @import { CompileResult } from '../../lib/compile.js' */
/** @typedef {Pick<CompileResult, 'corrections' | 'corrected'>} Corrections */

/** @param {Corrections} result */
export const correctionsOf = ({ corrections, corrected = [] }) => ({ corrections, corrected })
