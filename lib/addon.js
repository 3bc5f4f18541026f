import { createRequire } from 'node:module'

/** The native compiler. */
export const addon = createRequire(import.meta.url)('../vuelo.node')
