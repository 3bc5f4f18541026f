// What the measurements inside Vite share.

/** @param {string} contender `threads` and `one-thread` are Vuelo, whatever the number of cores. */
async function pluginFor(contender) {
  if (contender === 'vuelo') return (await import('../../index.js')).default()
  if (contender === 'official') return (await import('@vitejs/plugin-vue')).default()
  const { pluginAround } = await import('../../plugin/index.js')
  const { Requests } = await import('../../plugin/rollup/requests.js')
  const requests = new Requests({})
  requests.project.usesThreads = contender === 'threads'
  return pluginAround(requests)
}

/**
 * @param {string} contender
 * @param {string} root
 * @returns {Promise<import('vite').InlineConfig & { plugins: import('vite').Plugin[] }>}
 */
export async function configFor(contender, root) {
  return {
    root,
    configFile: false,
    logLevel: 'silent',
    publicDir: false,
    css: { postcss: {} },
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
    plugins: [await pluginFor(contender)],
  }
}
