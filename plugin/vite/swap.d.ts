import type { Plugin } from 'vite'

/** Makes Vuelo take the place of the `@vitejs/plugin-vue` that a framework such as VitePress or Astro adds. */
export default function swap(): Plugin
