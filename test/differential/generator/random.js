// Seeded choices. An option that is a function is called, so that only the chosen branch is generated.
export class Random {
  #state

  constructor(seed) {
    this.#state = seed
  }

  /** A number from 0 up to 1, by the mixing steps of SplitMix32. */
  next() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0)
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32
  }

  chance(probability) {
    return this.next() < probability
  }

  between(least, most) {
    return least + Math.floor(this.next() * (most - least + 1))
  }

  pick(...options) {
    const option = options[this.between(0, options.length - 1)]
    return typeof option === 'function' ? option() : option
  }

  /** One of the space-separated words. */
  word(words) {
    return this.pick(...words.split(' '))
  }

  maybe(probability, option) {
    return this.chance(probability) ? this.pick(option) : ''
  }

  times(least, most, make) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index))
  }

  shuffled(items) {
    const keyed = items.map((item) => ({ item, key: this.next() }))
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item)
  }
}
