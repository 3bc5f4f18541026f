// Which of a template's tags are custom elements. `isCustomElement` is asked once for each tag of the project.

/** @import { Answer } from '../core/compile.js' */

/** @type {WeakMap<Function, Map<string, boolean>>} */
const verdicts = new WeakMap()

/** @type {Answer<'customElements', string[]>} */
export function answer({ tags }, { project }) {
  const isCustomElement = project.options.template?.compilerOptions?.isCustomElement
  if (!isCustomElement) return []
  const known = verdicts.get(isCustomElement) ?? new Map()
  verdicts.set(isCustomElement, known)
  for (const tag of tags) if (!known.has(tag)) known.set(tag, !!isCustomElement(tag))
  return tags.filter((tag) => known.get(tag))
}
