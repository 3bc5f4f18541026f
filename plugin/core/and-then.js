/**
 * Goes on at once where there is nothing to wait for. Most compiles have nothing, and a promise at each step of each
 * component shows in the time of a build.
 * @template Value, Result
 * @param {Value | Promise<Value>} value
 * @param {(value: Value) => Result | Promise<Result>} next
 * @returns {Result | Promise<Result>}
 */
export const andThen = (value, next) => (value instanceof Promise ? value.then(next) : next(value))
