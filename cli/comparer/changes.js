// Words for the commonest changes in Vue's output. They only describe a difference that has been shown to be Vue's own.

/** @import { Verdict } from './index.js' */

/**
 * The patch release of Vue 3.5 that made the change, what it was, and what the finding's fields then look like.
 * @type {[number, string, Partial<Record<'kind' | 'official' | 'vuelo', RegExp>>][]}
 */
const CHANGES = [
  [18, 'static text is marked as cached', { kind: /^in createTextVNode/, vuelo: /^-1$/ }],
  [19, 'cached children are copied, so that they keep no removed element alive', { vuelo: /^\[\.\.\.\(?_cache/ }],
  [19, 'slots no longer list their cache entries', { official: /^__: \[/ }],
  [
    21,
    "a component's own props no longer make its slots dynamic",
    { official: /^(2|1024)$/, vuelo: /^(1|\(nothing\))$/ },
  ],
  [22, 'the CSS variable of a v-bind() does not start with a digit', { vuelo: /\bv\d[\da-f]{7}\b/ }],
  [31, 'v-memo in a loop reuses only what is mounted', { vuelo: /^_cached\.el$/ }],
  [41, 'the server keeps the value of hidden="until-found"', { vuelo: /^_ssrRenderDynamicAttr\("hidden"/ }],
  [44, 'a <Transition> around v-show is marked as persisted in production too', { vuelo: /persisted: ""/ }],
  [45, 'the server writes a static style as it is', { kind: /template element$/, official: / style="$/ }],
  [47, 'the server keeps the case of attributes on SVG tags', { kind: /^in ssrRenderAttrs\(\): nothing → string/ }],
  [47, 'the server checks a checkbox as the client does', { vuelo: /^_ssrRenderDynamicModel\("checkbox"/ }],
  [48, 'a lone space is marked as cached', { kind: /^in createTextVNode/, vuelo: /^" "$/ }],
]

/** 3.6's candidates lack the changes of later releases. */
const LEVEL_OF_3_6 = 43

/**
 * @param {Verdict} verdict
 * @param {string} vue The project's version.
 */
export function reasonFor(verdict, vue) {
  const patch = Number(/^3\.5\.(\d+)/.exec(vue)?.[1] ?? LEVEL_OF_3_6)
  const fields = /** @type {const} */ (['kind', 'official', 'vuelo'])
  const known = CHANGES.find(
    ([since, , looks]) => since > patch && fields.every((field) => looks[field]?.test(verdict[field] ?? '') ?? true),
  )
  return known ? `Since Vue 3.5.${known[0]}, ${known[1]}` : `Vue changed its output ${verdict.kind}`
}
