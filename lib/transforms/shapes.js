// A build ends about when V8 has optimised the walk, and each object of a new shape makes it start again. These give
// objects their last shape from the start.

const NO_OBJECTS = [null].slice(1)

/**
 * `[]` starts as a list of small integers, and changes shape with its first item.
 * @returns {any[]}
 */
export const emptyList = () => NO_OBJECTS.slice()

/**
 * V8 takes a member for a constant until it is written on some object of that shape.
 * @param {any} sample
 */
export function markAsEditable(sample) {
  for (const key of Reflect.ownKeys(sample)) for (const value of [0, sample]) sample[key] = value
}
