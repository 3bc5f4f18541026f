// Builds with webpack and Rspack, under Vuelo's loader or under vue-loader.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { promisify } from 'node:util'
import { rspack } from '@rspack/core'
import MiniCssExtractPlugin from 'mini-css-extract-plugin'
import webpack from 'webpack'
import { emptyFolder, repository, write } from '../../plugin/support/project.js'

const require = createRequire(import.meta.url)

export const BUNDLERS = {
  webpack: { create: webpack, Extract: MiniCssExtractPlugin, devServer: () => require('webpack-dev-server') },
  Rspack: {
    create: rspack,
    Extract: rspack.CssExtractRspackPlugin,
    devServer: async () => (await import('@rspack/dev-server')).RspackDevServer,
  },
}

export const PAGE = '<!doctype html><meta charset="utf-8"><div id="app"></div><script src="/main.js"></script>'

/** A project's config. `css` is the loaders that take plain CSS, and `rules` are added. */
export function config(
  bundler,
  root,
  { loader = 'vuelo/webpack', options, css, rules = [], plugins = [], ...rest } = {},
) {
  const use = css ?? ['style-loader', 'css-loader']
  const flags = {
    __VUE_OPTIONS_API__: true,
    __VUE_PROD_DEVTOOLS__: false,
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: false,
  }
  const isOfficial = loader === 'vue-loader'
  const needsMatchResource = isOfficial && bundler === BUNDLERS.Rspack
  return {
    mode: 'production',
    context: root,
    entry: './main.js',
    devtool: false,
    output: { path: emptyFolder(), publicPath: '/' },
    optimization: { minimize: false },
    performance: false,
    infrastructureLogging: { level: 'none' },
    resolve: { extensions: ['.js', '.ts'] },
    resolveLoader: { modules: [`${repository}/node_modules`] },
    module: {
      rules: [
        {
          test: /\.vue$/,
          loader: require.resolve(loader),
          options: { ...options, ...(needsMatchResource && { experimentalInlineMatchResource: true }) },
        },
        { test: /\.css$/, ...(use.length ? { use, type: 'javascript/auto' } : { type: 'css/auto' }) },
        { test: /\.scss$/, use: [...use, 'sass-loader'], type: use.length ? 'javascript/auto' : 'css/auto' },
        { test: /\.svg$/, type: 'asset/resource' },
        ...rules,
      ],
    },
    plugins: [new (require(loader).VueLoaderPlugin)(), new bundler.create.DefinePlugin(flags), ...plugins],
    ...rest,
  }
}

/** Gives the output folder, which has a page, and the messages. */
export async function run(bundler, root, settings = {}) {
  const options = config(bundler, root, settings)
  process.env.NODE_ENV = options.mode
  const compiler = bundler.create(options)
  const stats = await promisify(compiler.run.bind(compiler))()
  await promisify(compiler.close.bind(compiler))()
  const { errors, warnings, assets } = stats.toJson({ all: false, errors: true, warnings: true, assets: true })
  const sheet = assets.some(({ name }) => name === 'main.css') ? '<link rel="stylesheet" href="/main.css">' : ''
  write(options.output.path, { 'index.html': PAGE + sheet })
  const text = (problems) => problems.map(({ message }) => message)
  return { folder: options.output.path, errors: text(errors), warnings: text(warnings) }
}

export async function build(bundler, root, settings) {
  const { folder, errors, warnings } = await run(bundler, root, settings)
  assert.deepEqual([...errors, ...warnings], [])
  return folder
}

/** A dev server on loopback, closed when the test `t` ends. Gives its URL. */
export async function serve(t, bundler, root, settings) {
  process.env.NODE_ENV = 'development'
  write(root, { 'public/index.html': PAGE })
  const compiler = bundler.create(config(bundler, root, { mode: 'development', stats: 'none', ...settings }))
  const options = { host: '127.0.0.1', port: 0, hot: true, static: { directory: `${root}/public`, watch: false } }
  const server = new (await bundler.devServer())({ ...options, client: { logging: 'none' } }, compiler)
  t.after(() => server.stop())
  await server.start()
  return `http://127.0.0.1:${(server.server ?? server.httpServer).address().port}/`
}

/** A rule's loader, from the text of a function. */
export function loaderFrom(code) {
  const folder = emptyFolder()
  write(folder, { 'loader.cjs': `module.exports = ${code}` })
  return `${folder}/loader.cjs`
}

export const typeScriptRule = {
  test: /\.ts$/,
  loader: loaderFrom(`(code) => require(${JSON.stringify(require.resolve('typescript'))})
    .transpile(code, { target: 'esnext', module: 'esnext', verbatimModuleSyntax: true })`),
}
