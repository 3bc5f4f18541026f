// The application's Vite config for each contender. The official one follows Element Plus's and unplugin-icons' docs.
import { ElementPlusResolver } from 'unplugin-vue-components/resolvers'
import IconsResolver from 'unplugin-icons/resolver'
import Icons from 'unplugin-icons/vite'
import { applicationFolder } from './generate.js'

const presets = ['vue', 'vue-router', 'pinia', '@vueuse/core']
const imports = { dirs: ['src/composables', 'src/stores'], resolvers: [ElementPlusResolver()], dts: true }
const components = { resolvers: [ElementPlusResolver(), IconsResolver()], dts: true }

async function vuelo() {
  const { default: vue } = await import('../../index.js')
  return [vue({ imports: { ...imports, presets }, components })]
}

async function official() {
  const [vue, AutoImport, Components] = await Promise.all(
    ['@vitejs/plugin-vue', 'unplugin-auto-import/vite', 'unplugin-vue-components/vite'].map(
      async (name) => (await import(name)).default,
    ),
  )
  return [vue(), AutoImport({ ...imports, imports: presets, vueTemplate: true }), Components(components)]
}

/**
 * @param {string} contender
 * @param {() => void} [onBundling] Called for each run of the dependency bundler.
 */
export async function configFor(contender, onBundling = () => {}) {
  return {
    root: applicationFolder,
    configFile: false,
    logLevel: 'error',
    cacheDir: `node_modules/.vite-${contender}`,
    build: { outDir: `dist-${contender}` },
    // Its name is part of the key of Vite's cache, so a warm start has it too. Vite's scan renders nothing.
    optimizeDeps: { rolldownOptions: { plugins: [{ name: 'counter', renderStart: () => onBundling() }] } },
    server: { host: '127.0.0.1', port: 0 },
    plugins: [await (contender === 'vuelo' ? vuelo() : official()), Icons({ compiler: 'vue3' })],
  }
}
