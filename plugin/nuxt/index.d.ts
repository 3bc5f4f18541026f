/** The Nuxt module. List `'vuelo/nuxt'` in `modules`. */
export default function vueloModule(options: unknown, nuxt: unknown): void
