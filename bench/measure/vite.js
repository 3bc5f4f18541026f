// What the measurements inside Vite share.

/**
 * @param {string} contender
 * @param {string} root
 * @returns {Promise<import('vite').InlineConfig & { plugins: import('vite').Plugin[] }>}
 */
export async function configFor(contender, root) {
  const { default: vue } = await (contender === 'vuelo' ? import('../../index.js') : import('@vitejs/plugin-vue'))
  return {
    root,
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    css: { postcss: {} },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
    plugins: [vue()],
  }
}
