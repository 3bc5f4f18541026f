// What happens when a transform needs something that the view does not have.

/** @type {string | undefined} */
let noticed

/**
 * Ends the run. The need is recorded too, since the transform may catch what is thrown.
 * @param {string} need Completes "the transform …", such as "reads `codegenNode`".
 * @returns {never}
 */
export function lack(need) {
  noticed ??= need
  throw new Error(`Only Vue's own compiler can run a transform that ${need}.`)
}

/** The first need since the last call. */
export function takeNeed() {
  const need = noticed
  noticed = undefined
  return need
}

/** Throws again what a transform caught. */
export function stopIfLacking() {
  if (noticed) lack(noticed)
}

/**
 * @param {object} object
 * @param {string} member
 * @param {(owner: any) => unknown} [isKnown] Whether the member would still be undefined in Vue.
 */
export function withhold(object, member, isKnown) {
  Object.defineProperty(object, member, {
    configurable: true,
    get() {
      return isKnown?.(this) ? undefined : lack(`reads \`${member}\``)
    },
    set(value) {
      if (value !== undefined || !isKnown?.(this)) lack(`writes \`${member}\``)
    },
  })
}

/**
 * @template {object} T
 * @param {T} object
 * @param {string} name
 * @returns {T}
 */
export function readOnly(object, name) {
  const refuse = () => lack(`writes to \`${name}\``)
  /** @type {T} */
  const view = new Proxy(object, {
    // Vue's `processExpression` writes to objects that inherit from `context.identifiers`.
    set: (target, key, value, receiver) => (receiver === view ? refuse() : Reflect.set(target, key, value, receiver)),
    defineProperty: refuse,
    deleteProperty: refuse,
  })
  return view
}
