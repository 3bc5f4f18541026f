// Stops the transforms when one does something that the view cannot follow, so that Vue's compiler takes the file.

/** @type {string | undefined} */
let firstReason

/**
 * The reason is recorded as well as thrown, since the transform may catch the error.
 * @param {string} reason Completes "the transform …", such as "reads `codegenNode`".
 * @returns {never}
 */
export function handOver(reason) {
  firstReason ??= reason
  throw new Error(`Only Vue's own compiler can run a transform that ${reason}.`)
}

/** The first reason since the last call. */
export function takeHandOverReason() {
  const reason = firstReason
  firstReason = undefined
  return reason
}

/** Throws again what a transform caught. */
export function stopIfHandedOver() {
  if (firstReason) handOver(firstReason)
}

/**
 * @param {object} object
 * @param {string} member
 * @param {(owner: any) => unknown} [isUndefined] Whether the member would still be undefined in Vue.
 */
export function handOverOnAccess(object, member, isUndefined) {
  Object.defineProperty(object, member, {
    configurable: true,
    get() {
      return isUndefined?.(this) ? undefined : handOver(`reads \`${member}\``)
    },
    set(value) {
      if (value !== undefined || !isUndefined?.(this)) handOver(`writes \`${member}\``)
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
  const refuse = () => handOver(`writes to \`${name}\``)
  /** @type {T} */
  const view = new Proxy(object, {
    // Vue's `processExpression` writes to objects that inherit from `context.identifiers`.
    set: (target, key, value, receiver) => (receiver === view ? refuse() : Reflect.set(target, key, value, receiver)),
    defineProperty: refuse,
    deleteProperty: refuse,
  })
  return view
}
