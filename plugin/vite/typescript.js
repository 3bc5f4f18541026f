// Vite's settings for TypeScript, as the compiler's options.

/** @import { TypeScriptOptions } from '../../lib/compile.js' */

/**
 * Vite 8 has `oxc` options, and Vite 7 `esbuild` ones.
 * @param {import('vite').ResolvedConfig} config
 * @returns {TypeScriptOptions}
 */
export function typeScriptOptions({ oxc, esbuild }) {
  if (oxc) {
    const assignsFields = oxc.assumptions?.setPublicClassFields
    return {
      target: oxc.target,
      legacyDecorators: oxc.decorator?.legacy,
      emitDecoratorMetadata: oxc.decorator?.emitDecoratorMetadata,
      verbatimModuleSyntax: oxc.typescript?.onlyRemoveTypeImports,
      useDefineForClassFields: assignsFields === undefined ? undefined : !assignsFields,
    }
  }
  const { target, tsconfigRaw } = /** @type {{ target?: string | string[], tsconfigRaw?: unknown }} */ (esbuild || {})
  const tsconfig = (typeof tsconfigRaw === 'string' ? JSON.parse(tsconfigRaw) : tsconfigRaw)?.compilerOptions
  return {
    target,
    legacyDecorators: tsconfig?.experimentalDecorators,
    verbatimModuleSyntax: tsconfig?.verbatimModuleSyntax,
    useDefineForClassFields: tsconfig?.useDefineForClassFields,
  }
}
