// Most components compile without waiting for anything. A hook that returns a promise costs Rolldown two more native
// functions and a finalizer, so the steps on that path make one only where they have to wait.

/**
 * @template T
 * @typedef {T | Promise<T>} Eventual
 */

/**
 * @template T, Next
 * @param {Eventual<T>} value
 * @param {(value: T) => Eventual<Next>} next
 * @returns {Eventual<Next>}
 */
export const andThen = (value, next) => (value instanceof Promise ? value.then(next) : next(value))
