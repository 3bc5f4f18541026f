// The hot-reload tests again, on the oldest Vite.
process.env.TEST_VITE = 'vite5'
await import('../plugin/hot-reload.test.js')
await import('../e2e/plugin/hot-reload-pipeline.test.js')
await import('../e2e/plugin/hot-reload-pages.test.js')
await import('../e2e/plugin/unused-styles.test.js')
